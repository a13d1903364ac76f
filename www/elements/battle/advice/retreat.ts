// "When should I retreat?": what to do now, rules for later, and exactly what following them earns.
import { html, nothing } from "lit";
import { advice, reply } from "../../advice/advice.ts";
import { field } from "../../controls/field.ts";
import type { BattleResult, RetreatAdvice } from "../../engine/core.ts";
import { type Board, money, surveyOf } from "../model/board.ts";

type Span = [first: number, last: number];

/** Less than this does not show in two decimals. */
const NEGLIGIBLE = 0.005;

export function prizeField(board: Board, { captures }: BattleResult): unknown {
  const { view, say, look } = board;
  return field(board, {
    kind: "amount",
    label: say(captures === undefined ? "prize.win" : "prize.capture"),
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
    reply(board, { name: "retreat", args: [input, { prize: view.prize }] }, (plan) => inWords(board, plan, result)),
  ]);
}

function inWords(board: Board, plan: RetreatAdvice, result: BattleResult): unknown {
  const { input, game, say, format } = board;
  const { profit, profitToTheEnd, bestProfit } = plan;
  const amount = (value: number) => money(board, format.signed(value, 2));
  const isWorthRules = profit - profitToTheEnd >= NEGLIGIBLE;
  const earned = isWorthRules ? profit : profitToTheEnd;
  const isUnderWay = input.options?.underWay;
  const announces = game.announcesRetreats && isWorthRules && plan.retreats.at(-1);
  const hasLanded =
    surveyOf(input).remarks.some(({ kind }) => kind === "allLanded") ||
    input.attacker.units.some(({ count, seaborne }) => count && seaborne);
  // Where a retreat is announced, a battle under way cannot simply be left. Nor can it with seaborne units, who fight on.
  const stops = isUnderWay && hasLanded ? plan.retreats.at(-1) : earned < 0 && !(isUnderWay && game.announcesRetreats);
  const move = say(
    stops
      ? `move.stop.${isUnderWay ? "underWay" : "ahead"}`
      : announces
        ? "move.announce"
        : `move.go.${isUnderWay ? "underWay" : "ahead"}`,
  );
  const rules = () => html`<p>${say("rulesEarn", { profit: amount(profit), toTheEnd: amount(profitToTheEnd) })}</p>
    <p>${say(game.announcesRetreats ? "countBefore" : "countAfter", { counted: say(countedIn(plan, result)) })}</p>
    <div class="scroll" role="group" aria-label=${say("whenRetreat")} tabindex="0">
      <ul class="rules">${[...retreatRules(board, plan), say("otherwiseFight")].map((rule) => html`<li>${rule}</li>`)}</ul>
    </div>`;
  return html`<p><strong>${move}</strong></p>
    ${isWorthRules ? rules() : html`<p>${say("toTheEndEarns", { profit: amount(profitToTheEnd) })}</p>`}
    ${hasLanded ? html`<p class="hint">${say("landedStay")}</p>` : nothing}
    ${bestProfit - earned >= 2 * NEGLIGIBLE ? html`<p class="hint">${say("perfectEarns", { profit: amount(bestProfit) })}</p>` : nothing}`;
}

/** One rule for each run of the attacker's strengths that retreats from the same defenders. */
function retreatRules({ say }: Board, { rows, columns, retreats }: RetreatAdvice): string[] {
  const span = ([first, last]: Span) => (first === last ? say("exactly", { first }) : say("span", { first, last }));
  const against = ([first, last]: Span) =>
    last === columns - 1 && first < last ? say("orMore", { first }) : span([first, last]);
  const runs: { own: Span; enemies: Span[] }[] = [];
  for (let own = rows - 1; own > 0; own--) {
    const enemies = retreatSpans(retreats.subarray(own * columns, (own + 1) * columns));
    const run = runs.at(-1);
    if (run?.enemies.join() === enemies.join()) run.own[0] = own;
    else runs.push({ own: [own, own], enemies });
  }
  return runs
    .filter(({ enemies }) => enemies.length > 0)
    .map(({ own, enemies }) => say("retreatRule", { own: span(own), enemy: enemies.map(against).join(say("or")) }));
}

function retreatSpans(retreats: Uint8Array): Span[] {
  const spans: Span[] = [];
  for (let first = retreats.indexOf(1, 1); first > 0; ) {
    const after = retreats.indexOf(0, first);
    spans.push([first, (after < 0 ? retreats.length : after) - 1]);
    first = after < 0 ? -1 : retreats.indexOf(1, after);
  }
  return spans;
}
