import { byId } from "./dom.ts";
import { TABS, type Tab } from "./link.ts";

export function showTab(chosen: Tab): void {
  byId("games").hidden = chosen !== "duel";
  for (const name of TABS) {
    byId(`${name}-panel`).hidden = name !== chosen;
    byId(`${name}-tab`).setAttribute("aria-selected", String(name === chosen));
    byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
  }
}

export function onTab(choose: (tab: Tab) => void): void {
  for (const [index, name] of TABS.entries()) {
    byId(`${name}-tab`).addEventListener("click", () => choose(name));
    byId(`${name}-tab`).addEventListener("keydown", (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: (index + 1) % TABS.length, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      const next = byId(`${TABS.at(place)}-tab`);
      next.focus();
      next.click();
    });
  }
}
