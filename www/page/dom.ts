import type { OddsmithElement } from "../elements/api/types.ts";
import type { Tab } from "./link.ts";

export function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function calculator(tab: Tab): OddsmithElement<object, unknown> {
  return byId(`${tab}-panel`).firstElementChild as OddsmithElement<object, unknown>;
}
