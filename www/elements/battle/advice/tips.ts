// Said unasked: a choice that costs nothing, and gains more than a point.
import { html, nothing } from "lit";
import { SEARCH_ERROR_BOUND } from "../../../../js/outcomes.ts";
import { liveReply } from "../../advice/advice.ts";
import { type Suggestion, suggestionList } from "../../advice/suggestions.ts";
import type { JobResult } from "../../engine/jobs.ts";
import { type Board, editSide, fights, unitName } from "../model/board.ts";

const LEAST_GAIN = 0.01;

export function tipsCard(board: Board): unknown {
  const { input, game, view } = board;
  const mayKeep =
    view.side === "attacker" && !input.options?.keepLandUnit && game.variants.some(({ key }) => key === "keepLandUnit");
  const mayOrder =
    (game.ordersLosses || game.id === undefined) && input[view.side].units.filter(({ count }) => count).length > 1;
  if (!mayKeep && !mayOrder) return nothing;
  return liveReply(board, { name: "tips", args: [input, view.side, mayKeep, mayOrder] }, (found) => {
    const tips = found ? tipsOf(board, found) : [];
    return tips.length > 0 ? html`<div class="card tips" part="tips">${suggestionList(board, tips)}</div>` : nothing;
  });
}

function tipsOf(board: Board, { now, kept, ordered }: JobResult<"tips">): Suggestion[] {
  const { input, game, view, say, format, edit } = board;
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
      apply: () => edit({ options: { ...input.options, keepLandUnit: true } }),
    });
  if (ordered && ordered.chance > Math.max(now + LEAST_GAIN, kept)) {
    const listed = ordered.order.flatMap((index) => units[index] ?? []);
    const lost = listed.filter((unit) => unit.count && fights(game, view.side, unit));
    tips.push({
      text: say("orderTip", {
        units: lost.map((unit) => unitName(board, view.side, unit, units.indexOf(unit))).join(", "),
      }),
      detail: detail(ordered.chance),
      apply: () => editSide(board, view.side, { units: listed, order: game.id === undefined ? undefined : "listed" }),
    });
  }
  return tips;
}
