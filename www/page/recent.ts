// The short list of recent battles. Edits to one battle are one entry.
import type { OddsmithBattleElement } from "../elements/api/types.ts";
import { byId } from "./dom.ts";
import { encodeLink } from "./link.ts";
import { recall, remember } from "./memory.ts";

const MOST = 8;
/** After a pause this long, an edit is for another battle. */
const SAME_BATTLE_MS = 120_000;

let open: { place: string; since: number } | undefined;

/** The next edit starts a new entry. */
export function closeRecent(): void {
  open = undefined;
}

export function noteRecent({ input, view, summary }: OddsmithBattleElement): void {
  if (![input.attacker, input.defender].every((side) => side?.units.some(({ count }) => count > 0))) {
    closeRecent();
    return;
  }
  if (!summary) return;
  const [place, link] = [JSON.stringify([input.game, input.theatre]), encodeLink({ tab: "battle", input, view })];
  const isSame = open?.place === place && Date.now() - open.since < SAME_BATTLE_MS;
  const earlier = recall()
    .recent.slice(isSame ? 1 : 0)
    .filter(({ text }) => text !== summary);
  remember({ recent: [{ text: summary, link }, ...earlier].slice(0, MOST) });
  open = { place, since: Date.now() };
}

export function showRecent(choose: (link: string) => void): void {
  const items = recall().recent.map(({ text, link }) => {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("button"), { textContent: text, onclick: () => choose(link) }));
    return item;
  });
  byId("recent-list").replaceChildren(...items);
  byId("recent").hidden = items.length === 0 || byId("battle-panel").hidden;
}
