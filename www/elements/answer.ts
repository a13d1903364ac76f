// The answer that comes first: one large figure, a bar of the outcomes, and one plain sentence.
import { html, nothing } from "lit";
import { type Format, plural } from "../../js/format.ts";
import { legend, type Tone } from "./charts/frame.ts";

export interface Answer {
  label: string;
  figure: string;
  sentence: string;
  shares: { label: string; tone: Tone; share: number; text: string }[];
}

/** With a `note`, the answer is the last good one. With neither, it is still being worked out. */
export function answerCard(answer: Answer | undefined, note: string | undefined, busy: boolean): unknown {
  const shares = answer?.shares ?? [];
  const figures = html`
    <p class="headline">
      <strong part="figure">${answer?.figure ?? "…"}</strong>
      <span>${note ? html`<em>out of date</em>` : (answer?.label ?? "Working it out")}</span>
    </p>
    <div class="bar" part="bar" aria-hidden="true">
      ${shares.map(({ tone, share }) => html`<span class=${tone} .style=${`width:${100 * share}%`}></span>`)}
    </div>
    ${legend(shares.map(({ label, tone, text }) => ({ label: `${label} ${text}`, tone })))}`;
  return html`<div class="answer card" part="answer" aria-busy=${busy}>
    ${answer || !note ? figures : nothing}
    ${note ? html`<p class="problem" part="error">${note}</p>` : html`<p class="sentence" part="sentence">${answer?.sentence}</p>`}
  </div>`;
}

/** "6 times in 10". `rest` is the chance of anything else, and either may be `errorBound` higher. */
export function howOften(format: Format, chance: number, rest: number, errorBound: number): string {
  if (chance + errorBound === 0) return "never";
  if (rest + errorBound === 0) return "every time";
  const outOf = [10, 100].find((outOf) => Math.round(outOf * chance) % outOf > 0);
  if (!outOf) return chance < rest ? "almost never" : "almost every time";
  return `${plural(format.number(outOf * chance), "time")} in ${format.number(outOf)}`;
}

export function howLong(format: Format, rounds: number): string {
  return rounds === 0 ? "with no round played" : `in about ${plural(format.about(rounds), "round")}`;
}
