// "When should I retreat?": the best policy, in words.
import { html } from "lit";
import type { Format } from "../../../../js/format.ts";
import type { Context } from "../../context.ts";
import type { Battle, BestRetreat } from "../../engine/core.ts";
import type { JobResult } from "../../engine/jobs.ts";

type Span = [first: number, last: number];

export function retreatReply(
  { format }: Context<Battle>,
  { best, profitToTheEnd }: JobResult<"retreat">,
  counted: string,
): unknown {
  const profit = `${format.signed(best.expectedProfit, 2)} on average`;
  const warning = best.expectedProfit < 0 ? " Even so, this attack costs more than it gains." : "";
  if (best.attackerRetreats === 0)
    return html`<p><strong>Fight to the end.</strong> Retreating never pays, and you make ${profit}.${warning}</p>`;
  const gain = best.expectedProfit - profitToTheEnd;
  const gained = gain < 0.005 ? "hardly anything" : format.number(gain, 2);
  return html`<p>Retreating well gains <strong>${gained}</strong> over fighting to the end, and you make ${profit}.${warning}</p>
    <p>After each round, count the ${counted} on both sides:</p>
    <div class="scroll" role="group" aria-label="When to retreat" tabindex="0">
      <ul class="rules">${retreatRules(format, best).map((rule) => html`<li>${rule}</li>`)}<li>Otherwise, fight on.</li></ul>
    </div>`;
}

/** One rule for each run of the attacker's strengths that retreats from the same defenders. */
function retreatRules(format: Format, { rows, columns, retreats }: BestRetreat): string[] {
  const span = ([first, last]: Span) =>
    first === last ? format.number(first) : `${format.number(first)} to ${format.number(last)}`;
  const runs: { own: Span; against: string }[] = [];
  for (let own = rows - 1; own > 0; own--) {
    const spans = retreatSpans(retreats.subarray(own * columns, (own + 1) * columns));
    const open = ([first, last]: Span) =>
      last === columns - 1 && first < last ? `${format.number(first)} or more` : span([first, last]);
    const against = spans
      .map(open)
      .join(", or ")
      .replace(/^1 or more$/, "any");
    const run = runs.at(-1);
    if (run?.against === against) run.own[0] = own;
    else runs.push({ own: [own, own], against });
  }
  return runs
    .filter(({ against }) => against)
    .map(({ own, against }) => `With ${span(own)} left, retreat if the defender has ${against}.`);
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
