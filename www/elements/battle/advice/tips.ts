// Said unasked: a choice that costs nothing, and gains more than a point.
import { html, nothing } from "lit";
import { SEARCH_ERROR_BOUND } from "../../../../js/outcomes.ts";
import { liveReply } from "../../advice/advice.ts";
import { type Suggestion, suggestionList } from "../../advice/suggestions.ts";
import type { JobResult } from "../../engine/jobs.ts";
import { type Board, unitName } from "../model/board.ts";
import { fights, kindOf } from "../model/cells.ts";
import { withOptions, withOrder } from "../model/edits.ts";

const LEAST_GAIN = 0.01;

export function tipsCard(board: Board): unknown {
  const { input, game, view } = board;
  const mayKeep =
    view.side === "attacker" && !input.options?.keepLandUnit && game.variants.some(({ key }) => key === "keepLandUnit");
  const mayOrder =
    (game.ordersLosses || game.id === undefined) && input[view.side].units.filter(({ count }) => count).length > 1;
  if (!mayKeep && !mayOrder) return nothing;
  return liveReply(board, { name: "tips", args: [input, view.side, mayKeep, mayOrder] }, (found) => {
    const tips = found ? tipsOf(board, found).slice(-1) : [];
    // The card is there with or without a tip, so that nothing below it moves when one comes.
    return html`<div class="card tips ${tips.length > 0 ? "found" : ""}" part="tips">
      ${tips.length > 0 ? suggestionList(board, tips) : html`<p class="hint">${board.say(found ? "noTip" : "seekingTip")}</p>`}
    </div>`;
  });
}

function tipsOf(board: Board, { now, kept, ordered }: JobResult<"tips">): Suggestion[] {
  const { doc, input, game, view, say, format, edit } = board;
  const { units } = input[view.side];
  const detail = (chance: number) =>
    say("insteadOf", {
      chance: format.chance(chance, SEARCH_ERROR_BOUND),
      now: format.chance(now, SEARCH_ERROR_BOUND),
    });
  const tips: Suggestion[] = [];
  if (kept > now + LEAST_GAIN)
    tips.push({
      text: say("keepTip"),
      detail: detail(kept),
      apply: () => edit(withOptions(doc, 0, { ...input.options, keepLandUnit: true })),
    });
  if (ordered && ordered.chance > Math.max(now + LEAST_GAIN, kept)) {
    const listed = ordered.order.flatMap((index) => units[index] ?? []);
    const lost = listed.filter((unit) => unit.count && fights(kindOf(game, view.side, unit.type)));
    tips.push({
      text: say("orderTip", {
        units: lost.map((unit) => unitName(board, view.side, unit, units.indexOf(unit))).join(", "),
      }),
      detail: detail(ordered.chance),
      apply: () => edit(withOrder(doc, { stage: 0, role: view.side }, ordered.order)),
    });
  }
  return tips;
}
