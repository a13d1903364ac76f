// The answer that comes first: one large figure, a bar of the outcomes, and one plain sentence.
import { html, nothing } from "lit";
import { legend, type Tone } from "../charts/frame.ts";
import type { Words } from "../words/words.ts";

export interface Figure {
  figure: string;
  label: string;
}

export interface Answer extends Figure {
  /** What to do now, where that matters more than the figure. */
  lead?: string;
  /** The side that the figure belongs to. */
  tone?: Tone;
  /** A second figure, beside the first. */
  aside?: Figure | undefined;
  sentence: string;
  shares: { label: string; tone: Tone; share: number; text: string }[];
}

/** With a `note`, the answer is the last good one. With neither, it is still being worked out. */
export function answerCard(
  { say }: Words,
  answer: Answer | undefined,
  note: string | undefined,
  busy: boolean,
  isProvisional: boolean,
): unknown {
  const shares = answer?.shares ?? [];
  const figure = answer?.figure ?? "…";
  const figures = html`${answer?.lead ? html`<p class="lead">${answer.lead}</p>` : nothing}
    <div class="headline ${answer?.tone ?? "first"}">
      <strong part="figure" class=${figure.length > 8 ? "long" : ""}>${figure}</strong>
      <span>${note ? html`<em>${say("outOfDate")}</em>` : (answer?.label ?? say("working"))}</span>
      ${answer?.aside ? html`<p class="aside" part="swing"><b>${answer.aside.figure}</b> ${answer.aside.label}</p>` : nothing}
    </div>
    <div class="bar" part="bar" aria-hidden="true">
      ${shares.map(({ tone, share }) => html`<span class=${tone} .style=${`width:${100 * share}%`}></span>`)}
    </div>`;
  const words = note
    ? html`<p class="problem" part="error">${note}</p>`
    : html`${legend(shares.map(({ label, tone, text }) => ({ label: `${label} ${text}`, tone })))}
        <p class="sentence" part="sentence">${isProvisional ? say("provisional") : answer?.sentence}</p>`;
  return html`<div class="answer card" part="answer" aria-busy=${busy} ?data-provisional=${isProvisional}>
    ${answer || !note ? figures : nothing}
    <div class="caption">${words}</div>
  </div>`;
}

export function answerText({ lead, figure, label, aside, sentence }: Answer): string {
  return `${lead ? `${lead} ` : ""}${figure} ${label}${aside ? `, ${aside.figure} ${aside.label}` : ""}. ${sentence}`;
}

/**
 * "You win 6 times in 10. About 197 rounds." `rest` is the chance of anything else, and either may be
 * `errorBound` higher.
 */
export function oddsSentence(
  { say }: Words,
  subject: "you" | "capture" | "hold" | "end" | "attacker" | "clear" | "destroy" | "meet",
  { chance, rest, errorBound }: { chance: number; rest: number; errorBound: number },
): string {
  if (chance + errorBound === 0) return say(`${subject}.never`);
  if (rest + errorBound === 0) return say(`${subject}.often`, { often: say("everyTime") });
  const outOf = [10, 100].find((outOf) => Math.round(outOf * chance) % outOf > 0);
  if (outOf) return say(`${subject}.often`, { often: say("timesIn", { count: Math.round(outOf * chance), outOf }) });
  return chance < rest ? say(`${subject}.hardly`) : say(`${subject}.often`, { often: say("almostEveryTime") });
}

export function lengthSentence({ say }: Words, rounds: number): string {
  if (rounds < 0.5) return say(rounds === 0 ? "noRound" : "seldomARound");
  return say("aboutRounds", { count: rounds });
}
