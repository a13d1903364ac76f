// "When should I retreat?": what to do now, rules for later, and exactly what following them earns.
import { html, nothing } from "lit";
import type { BattleResult, RetreatAdvice } from "../../../../js/battles/guarded.ts";
import { retreatRules, type Span } from "../../../../js/retreat-rules.ts";
import { advice, reply } from "../../advice/advice.ts";
import { field } from "../../controls/field.ts";
import { type Board, money, surveyOf } from "../model/board.ts";

/** Less than this does not show in two decimals. */
const NEGLIGIBLE = 0.005;

export function prizeField(board: Board, { captures }: BattleResult): unknown {
  const { input, view, say, look } = board;
  return field(board, {
    kind: "amount",
    label: say(
      input.then?.length
        ? "prize.hold"
        : captures === undefined || view.side === "defender"
          ? "prize.win"
          : "prize.capture",
    ),
    value: view.prize,
    slider: { min: 0, max: 100, step: 1 },
    set: (prize) => look({ prize }),
  });
}

/** Maps count hit points, which are simply units unless some have several. */
export function countedIn(
  { rows, columns }: { rows: number; columns: number },
  { attacker, defender }: BattleResult,
): "units" | "hitPoints" {
  return rows === attacker.survivors.length && columns === defender.survivors.length ? "units" : "hitPoints";
}

export function retreatAdvice(board: Board, result: BattleResult): unknown {
  const { input, view, say } = board;
  return advice(board, "retreat", say("whenRetreat"), () => [
    prizeField(board, result),
    reply(board, { name: "retreat", args: [input, { prize: view.prize, side: view.side }] }, (plan) =>
      inWords(board, plan, result),
    ),
  ]);
}

function inWords(board: Board, plan: RetreatAdvice, result: BattleResult): unknown {
  const { input, game, view, say, format } = board;
  const { profit, profitToTheEnd, bestProfit } = plan;
  const amount = (value: number) => money(board, format.signed(value, 2));
  const isWorthRules = profit - profitToTheEnd >= NEGLIGIBLE;
  const earned = isWorthRules ? profit : profitToTheEnd;
  const isUnderWay = input.options?.underWay;
  const announces = game.announcesRetreats && isWorthRules && plan.retreats.at(-1);
  const hasLanded =
    view.side === "attacker" &&
    (surveyOf(input).remarks.some(({ kind }) => kind === "allLanded") ||
      input.attacker.units.some(({ count, seaborne }) => count && seaborne));
  // Where a retreat is announced, a battle under way cannot simply be left. Nor can it with seaborne units, who fight on.
  const stops = isUnderWay && hasLanded ? plan.retreats.at(-1) : earned < 0 && !(isUnderWay && game.announcesRetreats);
  const strafes = isWorthRules && plan.leaves > 0.5 && (plan.heldToTheEnd ?? 1) < 0.5;
  const move = () => {
    if (view.side === "defender") return say(announces ? "move.announce" : "move.stand");
    if (stops) return say(`move.stop.${isUnderWay ? "underWay" : "ahead"}`);
    if (strafes) return say(plan.rounds < 1.25 ? "move.strafe.once" : "move.strafe");
    return say(announces ? "move.announce" : `move.go.${isUnderWay ? "underWay" : "ahead"}`);
  };
  const rules = () => html`<p>${say("rulesEarn", { profit: amount(profit), toTheEnd: amount(profitToTheEnd) })}</p>
    <p>${say(game.announcesRetreats ? "countBefore" : "countAfter", { counted: say(countedIn(plan, result)) })}</p>
    <div class="scroll" role="group" aria-label=${say("whenRetreat")} tabindex="0">
      <ul class="rules">${[...rulesInWords(board, plan), say("otherwiseFight")].map((rule) => html`<li>${rule}</li>`)}</ul>
    </div>`;
  return html`<p><strong>${move()}</strong></p>
    ${input.then?.length ? html`<p class="hint">${say("countsSteps")}</p>` : nothing}
    ${isWorthRules ? rules() : html`<p>${say("toTheEndEarns", { profit: amount(profitToTheEnd) })}</p>`}
    ${hasLanded ? html`<p class="hint">${say("landedStay")}</p>` : nothing}
    ${bestProfit - earned >= 2 * NEGLIGIBLE ? html`<p class="hint">${say("perfectEarns", { profit: amount(bestProfit) })}</p>` : nothing}`;
}

function rulesInWords({ view, say }: Board, plan: RetreatAdvice): string[] {
  const most = (view.side === "attacker" ? plan.columns : plan.rows) - 1;
  const span = ([first, last]: Span) => (first === last ? say("exactly", { first }) : say("span", { first, last }));
  const against = ([first, last]: Span) =>
    last === most && first < last ? say("orMore", { first }) : span([first, last]);
  return retreatRules(plan, view.side).map(({ own, enemies }) =>
    say("retreatRule", { own: span(own), enemy: enemies.map(against).join(say("or")) }),
  );
}
