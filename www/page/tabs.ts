import { byId, calculator } from "./dom.ts";
import { TABS, type Tab } from "./link.ts";

const BUTTONS = ["duel", "battle", "wager"] as const;

export function showTab(chosen: Tab): void {
  byId("games").hidden = chosen !== "duel";
  for (const name of TABS) byId(`${name}-panel`).hidden = name !== chosen;
  // Most visits never see it, so its form is not built until then.
  if (chosen === "attack") calculator(chosen).removeAttribute("result-only");
  for (const name of BUTTONS) {
    const isChosen = name === (chosen === "attack" ? "battle" : chosen);
    byId(`${name}-tab`).setAttribute("aria-selected", String(isChosen));
    byId(`${name}-tab`).tabIndex = isChosen ? 0 : -1;
  }
}

export function onTab(choose: (tab: Tab) => void): void {
  for (const [index, name] of BUTTONS.entries()) {
    byId(`${name}-tab`).addEventListener("click", () => choose(name));
    byId(`${name}-tab`).addEventListener("keydown", (event) => {
      const place = { ArrowLeft: index - 1, ArrowRight: (index + 1) % BUTTONS.length, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      const next = byId(`${BUTTONS.at(place)}-tab`);
      next.focus();
      next.click();
    });
  }
}
