import { html } from "lit";
import type { Answer } from "../answer.ts";
import type { WagerInput, WagerOutput } from "../api.ts";
import { Calculator } from "../calculator.ts";
import type { Context } from "../context.ts";
import { CHANCE_SLIDER, field } from "../controls/field.ts";
import { attempt, type Outcome } from "../engine/jobs.ts";
import { numberOf } from "../typed.ts";
import { ledgerTable, wagerCharts } from "./charts.ts";
import { MOST_ROUNDS, minimumOf, payingRounds, solveWager } from "./model.ts";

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
export class WagerCalculator extends Calculator<WagerInput, WagerOutput> {
  static {
    Calculator.defineSingles(WagerCalculator, [...Object.keys(EXAMPLE), "bet", "declarationStake"]);
  }

  protected complete(given: Partial<WagerInput>): WagerInput {
    return { ...EXAMPLE, ...given };
  }

  protected solve(input: WagerInput, done: (outcome: Outcome<WagerOutput>) => void): void {
    done(attempt(() => solveWager(input)));
  }

  protected answer({ format }: Context<WagerInput>, output: WagerOutput): Answer {
    const { ledger, play } = output;
    const paying = payingRounds(output);
    const pays = ledger.filter(({ net }) => net > 0).length;
    const share = (count: number) => ({ share: count / ledger.length, text: format.number(count) });
    return {
      label: "setter's mean net",
      figure: format.signed(play.setterValue, Math.abs(play.setterValue) < 1000 ? 2 : 0),
      sentence: `That is with best play. Surrender ${paying ? `pays in ${paying}` : "never pays"}.`,
      shares: [
        { label: "Rounds where surrender pays:", tone: "first", ...share(pays) },
        { label: "Where it does not:", tone: "second", ...share(ledger.length - pays) },
      ],
    };
  }

  protected controls(context: Context<WagerInput>): unknown {
    const { input, edit } = context;
    const round = (label: string, path: "declaredRounds" | "solveFrom") =>
      field(context, {
        kind: "count",
        label,
        path,
        value: input[path],
        slider: ROUND_SLIDER,
        set: (value) => edit({ [path]: value }),
      });
    return html`<p class="hint">
        A setter writes down a number, and a guesser makes one guess at it each round, with a bet.
        The setter either follows the bet, winning it unless the guess is right, or surrenders and pays a penalty.
        They also have a side bet, the declaration, which the guesser wins if the game ends within so many rounds.
      </p>
      <div class="card side second" role="group" aria-label="Guesser">
        <p class="heading">Guesser</p>
        ${purse(context, "Guesser's", "guesserFunds", "Bet", "bet")} ${round("May know from round", "solveFrom")}
        ${field(context, { kind: "chance", label: "Chance each round", path: "solveChance", value: input.solveChance, slider: CHANCE_SLIDER, set: (solveChance) => edit({ solveChance }) })}
        ${round("Declared rounds", "declaredRounds")}
      </div>
      <div class="card side first" role="group" aria-label="Setter">
        <p class="heading">Setter</p>
        ${purse(context, "Setter's", "setterFunds", "Declaration stake", "declarationStake")}
      </div>`;
  }

  protected charts = wagerCharts;
  protected override advice = ledgerTable;
}

/** A player's funds, and the amount that must be from 1% to all of them. */
function purse(
  context: Context<WagerInput>,
  owner: string,
  fundsKey: "guesserFunds" | "setterFunds",
  label: string,
  key: "bet" | "declarationStake",
): unknown {
  const { input, edit } = context;
  const funds = attempt(() => numberOf(input[fundsKey], fundsKey)).value;
  const least = typeof funds === "number" ? minimumOf(funds) : 0;
  const setFunds = (funds: number) => {
    const amount = Number(input[key]);
    // An amount that the new funds would make wrong falls back to the minimum, which follows them.
    edit({ [fundsKey]: funds, [key]: amount >= minimumOf(funds) && amount <= funds ? input[key] : undefined });
  };
  const slider = { min: least, max: 25 * least, step: least / 2 };
  return [
    field(context, {
      kind: "amount",
      label: "Funds",
      owner,
      path: fundsKey,
      value: input[fundsKey],
      slider: FUNDS_SLIDER,
      set: setFunds,
    }),
    field(context, {
      kind: "amount",
      label,
      path: key,
      value: input[key] ?? least,
      slider,
      set: (amount) => edit({ [key]: amount }),
    }),
  ];
}
