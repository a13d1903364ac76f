import { LitElement } from "lit";

/** An internal element. It renders into its calculator's shadow root, where the styles and `::part` reach it. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

export type Properties = typeof LitElement.properties;

/** Declares reactive properties that have no attribute. */
export function properties(...names: string[]): Properties {
  return Object.fromEntries(names.map((name) => [name, { attribute: false }]));
}

/** A boolean attribute. Vue writes `false` into it where it means to remove it. */
export function flag(attribute: string): Properties[string] {
  return { attribute, converter: (value) => value !== null && value !== "false" };
}
