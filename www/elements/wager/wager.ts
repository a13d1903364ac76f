import { html } from "lit";
import { wagerMinimum } from "../../../js/duels/guarded.ts";
import type { WagerInput, WagerOutput } from "../api/types.ts";
import { Calculator } from "../calculator/calculator.ts";
import type { Context } from "../controls/context.ts";
import { CHANCE_SLIDER, field } from "../controls/field.ts";
import { numberIn } from "../controls/field-text.ts";
import { undoButton } from "../controls/widgets.ts";
import { duels } from "../duel/module.ts";
import { attempt, type Outcome } from "../engine/problem.ts";
import { ledgerChart, ledgerTable } from "./ledger.ts";
import { asBets, MOST_ROUNDS, solveWager } from "./model.ts";
import { bestPlay, playChart, wagerAnswer } from "./play.ts";

const EXAMPLE: WagerInput = {
  guesserFunds: 100_000,
  setterFunds: 100_000,
  declaredRounds: 100,
  solveFrom: 1,
  solveChance: 0.05,
};
const FUNDS_SLIDER = { min: 10_000, max: 500_000, step: 10_000 };
const ROUND_SLIDER = { min: 1, max: MOST_ROUNDS, step: 1 };

/**
 * `<oddsmith-wager>`: the number-guessing wager, from the setter's side.
 *
 * @attr guesser-funds, setter-funds - What each starts with.
 * @attr bet - The bet of every round in the ledger.
 * @attr declared-rounds, declaration-stake - The declaration.
 * @attr solve-from, solve-chance - The first round in which the guesser may know the answer, and the chance each round.
 */
export class WagerCalculator extends Calculator<WagerInput, WagerInput, WagerOutput> {
  static {
    Calculator.defineSingles(WagerCalculator, [...Object.keys(EXAMPLE), "bet", "declarationStake"]);
  }

  protected readonly module = duels;

  protected open(given: Partial<WagerInput>): WagerInput {
    return { ...EXAMPLE, ...given };
  }

  protected inputOf(doc: WagerInput): WagerInput {
    return doc;
  }

  protected solve(input: WagerInput, done: (outcome: Outcome<WagerOutput>) => void): void {
    done(attempt(() => solveWager(input)));
  }

  protected question({ input, say }: Context<WagerInput>): string {
    const { guesserFunds, setterFunds } = asBets(input);
    return say("wager.question", { guesserFunds, setterFunds });
  }

  protected controls(context: Context<WagerInput>): unknown {
    const { input, edit, say, format } = context;
    const common = (key: keyof WagerInput) => ({
      label: say(`wager.${key}`),
      path: key,
      value: input[key],
      set: (value: unknown) => edit({ [key]: value }),
    });
    const round = (key: "declaredRounds" | "solveFrom") =>
      field(context, { ...common(key), kind: "count", slider: ROUND_SLIDER });
    /** A player's funds, and the amount that is their minimum while its field is empty. */
    const purse = (funds: "guesserFunds" | "setterFunds", key: "bet" | "declarationStake") => {
      const least = wagerMinimum(numberIn({ kind: "amount" }, input[funds])) ?? 0;
      return [
        field(context, {
          ...common(funds),
          kind: "amount",
          label: say("wager.funds"),
          name: say(`wager.${funds}`),
          slider: FUNDS_SLIDER,
        }),
        field(context, {
          ...common(key),
          kind: "amount",
          placeholder: format.number(least, 9),
          slider: { min: least, max: 25 * least, step: least / 2 },
          clear: () => edit({ [key]: undefined }),
        }),
      ];
    };
    return html`<div class="card side second" part="side" role="group" aria-label=${say("wager.guesser")}>
        <div class="tools"><p class="heading">${say("wager.guesser")}</p>${undoButton(context)}</div>
        ${purse("guesserFunds", "bet")} ${round("solveFrom")}
        ${field(context, { ...common("solveChance"), kind: "chance", slider: CHANCE_SLIDER })} ${round("declaredRounds")}
      </div>
      <div class="card side first" part="side" role="group" aria-label=${say("wager.setter")}>
        <div class="tools"><p class="heading">${say("wager.setter")}</p></div>
        ${purse("setterFunds", "declarationStake")}
      </div>
      <p class="card hint">${say("wager.rules")}</p>`;
  }

  protected answer = wagerAnswer;

  protected charts(context: Context<WagerInput>, output: WagerOutput): unknown {
    return [playChart(context, output), ledgerChart(context, output)];
  }

  protected advice(context: Context<WagerInput>, output: WagerOutput): unknown {
    return [bestPlay(context, output), ledgerTable(context, output)];
  }
}
