// What is in play, or is not, without anything on the table showing it.
import { html, nothing } from "lit";
import type { Survey } from "../../../../js/battles/guarded.ts";
import { isByRule, type Odds } from "../engine/odds.ts";
import type { Board } from "../model/board.ts";

export function remarksCard({ say, named, list }: Board, { remarks }: Survey, odds: Odds): unknown {
  const lines = remarks.map(({ kind, side, units, others }) =>
    say(`remark.${kind}`, { side: say(side), units: list(units.map(named)), others: list(others.map(named)) }),
  );
  if (isByRule(odds)) lines.push(say("byRule"));
  return lines.length > 0
    ? html`<ul class="card remarks" part="remarks">${lines.map((line) => html`<li>${line}</li>`)}</ul>`
    : nothing;
}
