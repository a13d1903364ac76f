import { html } from "lit";
import { type Answer, howLong, howOften } from "../answer.ts";
import type { DuelInput } from "../api.ts";
import { Calculator } from "../calculator.ts";
import type { Context } from "../context.ts";
import { CHANCE_SLIDER, field } from "../controls/field.ts";
import { type DuelResult, duel } from "../engine/core.ts";
import { attempt, type Outcome } from "../engine/jobs.ts";
import { duelAdvice } from "./advice.ts";
import { duelCharts } from "./charts.ts";
import { asDuel, underflow } from "./model.ts";

const EXAMPLE: DuelInput = { n: 10, m: 10, p: 0.51, q: 0.5 };
const STAKE_SLIDER = { min: 0, max: 100, step: 1 };

/**
 * `<oddsmith-duel>`: gambler's ruin with ties.
 *
 * @attr n - Your candies.
 * @attr m - Your opponent's candies.
 * @attr p - Your chance to succeed in a round.
 * @attr q - Your opponent's chance.
 */
export class DuelCalculator extends Calculator<DuelInput, DuelResult> {
  static {
    Calculator.defineSingles(DuelCalculator, Object.keys(EXAMPLE));
  }

  protected complete(given: Partial<DuelInput>): DuelInput {
    return { ...EXAMPLE, ...given };
  }

  protected solve(input: DuelInput, done: (outcome: Outcome<DuelResult>) => void): void {
    done(attempt(() => duel(asDuel(input))));
  }

  protected answer({ input, format }: Context<DuelInput>, { win, lose, endless, expectedRounds }: DuelResult): Answer {
    const bound = underflow(input);
    const figure = format.chance(win, bound, lose + endless);
    const decided: Answer["shares"] = [
      { label: "You win", tone: "first", share: win, text: figure },
      { label: "You lose", tone: "second", share: lose, text: format.chance(lose, bound, win + endless) },
    ];
    return {
      label: "chance to win",
      figure,
      sentence: endless
        ? "Every round is a tie, so the duel never ends."
        : `You win ${howOften(format, win, lose, bound)}, ${howLong(format, expectedRounds)}.`,
      shares: endless ? [{ label: "Never ends", tone: "neutral", share: 1, text: format.chance(1) }] : decided,
    };
  }

  protected controls(context: Context<DuelInput>): unknown {
    const { input, edit } = context;
    const player = (heading: string, owner: string, tone: string, stake: "n" | "m", chance: "p" | "q") =>
      html`<div class="card side ${tone}" role="group" aria-label=${heading}>
        <p class="heading">${heading}</p>
        ${field(context, { kind: "count", label: `Candies (${stake})`, owner, path: stake, value: input[stake], slider: STAKE_SLIDER, set: (value) => edit({ [stake]: value }) })}
        ${field(context, { kind: "chance", label: `Chance (${chance})`, owner, path: chance, value: input[chance], slider: CHANCE_SLIDER, set: (value) => edit({ [chance]: value }) })}
      </div>`;
    return html`${player("You", "Your", "first", "n", "p")} ${player("Your opponent", "Opponent's", "second", "m", "q")}
      <p class="hint">Each round you both try, each with your own chance. Whoever alone succeeds takes a candy from the other, and whoever runs out loses.</p>`;
  }

  protected charts = duelCharts;
  protected override advice = duelAdvice;
}
