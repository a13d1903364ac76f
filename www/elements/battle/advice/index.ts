// The questions that a player asks beyond the odds. One that has no meaning in this battle is not offered.
import { html, nothing } from "lit";
import type { BattleResult, BattleRound, Survey } from "../../../../js/battles/guarded.ts";
import { advice, reply } from "../../advice/advice.ts";
import { heatMap } from "../../charts/heat-map.ts";
import { timelineChart } from "../../charts/plots.ts";
import { aimOf, endingsOf } from "../answer/answer.ts";
import type { Odds } from "../engine/odds.ts";
import type { Board } from "../model/board.ts";
import { ROLES } from "../model/document.ts";
import { buyAdvice } from "./buy.ts";
import { neededAdvice } from "./needed.ts";
import { partsAdvice } from "./parts.ts";
import { playOutAdvice } from "./play-out.ts";
import { raidAdvice } from "./raid.ts";
import { countedIn, prizeField, retreatAdvice } from "./retreat.ts";
import { tipsCard } from "./tips.ts";
import { turnAdvice } from "./turn.ts";

export function battleAdvice(board: Board, survey: Survey, result: Odds): unknown {
  const { game, view } = board;
  const mayRetreat = game[view.side].retreats && game.weapons.length === 0;
  return [
    tipsCard(board),
    result.campaign ? nothing : playOutAdvice(board, result),
    game.weapons.length > 0 ? partsAdvice(board, result) : nothing,
    neededAdvice(board, result),
    buyAdvice(board, result),
    mayRetreat ? retreatAdvice(board, result) : nothing,
    // These are about one battle.
    result.campaign
      ? nothing
      : [
          survey.hasMap ? mapAdvice(board, survey, result, mayRetreat && view.side === "attacker") : nothing,
          lengthAdvice(board, result),
        ],
    game.id === undefined ? nothing : turnAdvice(board),
    game.raids ? raidAdvice(board) : nothing,
  ];
}

function mapAdvice(board: Board, { opensFire }: Survey, result: BattleResult, mayRetreat: boolean): unknown {
  const { input, view, say, explain } = board;
  const measure = aimOf(result, view.side);
  const hint = (text: string) => html`<p class="hint">${text}</p>`;
  return advice(board, "map", say("whatIf"), () => [
    mayRetreat && !view.open.includes("retreat") ? prizeField(board, result) : nothing,
    reply(board, { name: "map", args: [input, mayRetreat ? view.prize : undefined] }, ({ map, policy }) => [
      heatMap({
        map,
        policy: policy?.value,
        counted: countedIn(map, result),
        measure: measure === "clear" ? "attacker" : measure,
        words: board,
      }),
      opensFire ? hint(say("mapSkipsOpening")) : nothing,
      ROLES.some((role) => input[role].retreat) ? hint(say("mapSkipsRetreat")) : nothing,
      policy?.problem ? hint(`${say("noBoundary")} ${explain(policy.problem)}`) : nothing,
    ]),
  ]);
}

function lengthAdvice(board: Board, result: BattleResult): unknown {
  const { input, say } = board;
  const ongoing = { label: say("ongoing"), tone: "faint", share: (row: BattleRound) => row.ongoing } as const;
  return advice(board, "timeline", say("howLong"), () =>
    reply(board, { name: "battleLength", args: [input] }, (length) => {
      const endings = endingsOf(board, result);
      return timelineChart<BattleRound>(board, length, [...endings.slice(0, 1), ongoing, ...endings.slice(1)]);
    }),
  );
}
