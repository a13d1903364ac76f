// What is in play, or is not, without anything on the table showing it.
import { html, nothing } from "lit";
import type { Survey } from "../../../../js/battles/guarded.ts";
import { distanceFromPerfect } from "../../../../js/outcomes.ts";
import { type Odds, successIn } from "../engine/odds.ts";
import type { Board } from "../model/board.ts";

export function remarksCard(board: Board, { remarks }: Survey, odds: Odds): unknown {
  const { say, named, list } = board;
  const lines = remarks.map(({ kind, side, units, others }) =>
    say(`remark.${kind}`, { side: say(side), units: list(units.map(named)), others: list(others.map(named)) }),
  );
  if (odds.estimate === undefined) lines.push(...certainty(board, odds));
  return lines.length > 0
    ? html`<ul class="card remarks" part="remarks">${lines.map((line) => html`<li>${line}</li>`)}</ul>`
    : nothing;
}

/** Says nothing where play is exact. */
function certainty({ say, format }: Board, odds: Odds): string[] {
  if ((odds.campaign?.steps ?? [odds]).every(({ targeting }) => targeting !== "rule")) return [];
  const points = distanceFromPerfect(successIn(odds, "attacker").chance, (odds.campaign ?? odds).playRange);
  return [points === undefined ? say("unproved") : say("nearPerfect", { points: format.number(points, 1) })];
}
