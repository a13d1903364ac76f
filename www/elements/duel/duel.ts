import { html } from "lit";
import { type DuelResult, duel } from "../../../js/duels/guarded.ts";
import type { DuelInput } from "../api/types.ts";
import { type Answer, lengthSentence, oddsSentence } from "../calculator/answer.ts";
import { Calculator } from "../calculator/calculator.ts";
import type { Context } from "../controls/context.ts";
import { CHANCE_SLIDER, field } from "../controls/field.ts";
import { writeField } from "../controls/field-text.ts";
import { undoButton } from "../controls/widgets.ts";
import { attempt, type Outcome } from "../engine/problem.ts";
import { duelAdvice } from "./advice.ts";
import { duelCharts } from "./charts.ts";
import { asDuel, underflow } from "./model.ts";
import { duels } from "./module.ts";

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
export class DuelCalculator extends Calculator<DuelInput, DuelInput, DuelResult> {
  static {
    Calculator.defineSingles(DuelCalculator, Object.keys(EXAMPLE));
  }

  protected readonly module = duels;

  protected open(given: Partial<DuelInput>): DuelInput {
    return { ...EXAMPLE, ...given };
  }

  protected inputOf(doc: DuelInput): DuelInput {
    return doc;
  }

  protected solve(input: DuelInput, done: (outcome: Outcome<DuelResult>) => void): void {
    done(attempt(() => duel(asDuel(input))));
  }

  protected question({ input, format, say }: Context<DuelInput>): string {
    const { n, m, p, q } = asDuel(input);
    return say("duel.question", {
      count: n,
      m,
      p: writeField({ kind: "chance" }, p, format),
      q: writeField({ kind: "chance" }, q, format),
    });
  }

  protected answer(context: Context<DuelInput>, { win, lose, endless, expectedRounds }: DuelResult): Answer {
    const { input, format, say } = context;
    const errorBound = underflow(input);
    const figure = format.chance(win, errorBound, lose + endless);
    const label = say("you.label");
    if (endless) {
      const shares: Answer["shares"] = [
        { label: say("duel.endless"), tone: "neutral", share: 1, text: format.chance(1) },
      ];
      return { label, figure, sentence: say("duel.allTies"), shares };
    }
    return {
      label,
      figure,
      sentence: `${oddsSentence(context, "you", { chance: win, rest: lose, errorBound })} ${lengthSentence(context, expectedRounds)}`,
      shares: [
        { label: say("duel.win"), tone: "first", share: win, text: figure },
        { label: say("duel.lose"), tone: "second", share: lose, text: format.chance(lose, errorBound, win) },
      ],
    };
  }

  protected controls(context: Context<DuelInput>): unknown {
    const { input, edit, say } = context;
    const player = (heading: string, tone: string, stake: "n" | "m", chance: "p" | "q", tool?: unknown) => {
      const common = (key: keyof DuelInput) => ({
        name: say(`duel.${key}`),
        path: key,
        value: input[key],
        set: (value: unknown) => edit({ [key]: value }),
      });
      return html`<div class="card side ${tone}" part="side" role="group" aria-label=${heading}>
        <div class="tools"><p class="heading">${heading}</p>${tool}</div>
        ${field(context, { ...common(stake), kind: "count", label: say("duel.stake", { letter: stake }), slider: STAKE_SLIDER })}
        ${field(context, { ...common(chance), kind: "chance", label: say("duel.chance", { letter: chance }), slider: CHANCE_SLIDER })}
      </div>`;
    };
    return html`<p class="card hint purpose">${say("duel.purpose")}</p> ${player(say("duel.you"), "first", "n", "p", undoButton(context))} ${player(say("duel.opponent"), "second", "m", "q")}
      <p class="card hint">${say("duel.rules")}</p>`;
  }

  protected charts = duelCharts;
  protected advice = duelAdvice;
}
