// From the wager's controls to the calls that answer them.

import { type WagerBets, wager, wagerLedger, wagerMinimum } from "../../../js/duels/guarded.ts";
import type { WagerInput, WagerOutput } from "../api/types.ts";
import { problemOf, refusal } from "../engine/problem.ts";
import { numberOf } from "../engine/typed.ts";

/** Minimum bets use up the guesser's funds in this many rounds. */
export const MOST_ROUNDS = 100;

export function asBets({ bet, solveFrom, solveChance, ...given }: WagerInput): WagerBets {
  const guesserFunds = numberOf(given.guesserFunds, "guesserFunds");
  return {
    ...given,
    guesserFunds,
    setterFunds: numberOf(given.setterFunds, "setterFunds"),
    declaredRounds: numberOf(given.declaredRounds, "declaredRounds"),
    declarationStake: numberOf(given.declarationStake, "declarationStake"),
    bets: [numberOf(bet, "bet") ?? wagerMinimum(guesserFunds) ?? 0],
  };
}

export function solveWager(input: WagerInput): WagerOutput {
  const { bets, ...terms } = asBets(input);
  const from = numberOf(input.solveFrom, "solveFrom");
  if (!(Number.isInteger(from) && from >= 1))
    throw refusal("solveFrom", { message: `${from} is not a round, 1 or more`, messageId: "not-a-round" });
  try {
    return {
      play: wager({ ...terms, solveChance: [...Array(Math.min(from - 1, MOST_ROUNDS)).fill(0), input.solveChance] }),
      ledger: wagerLedger({ ...terms, bets }),
    };
  } catch (error) {
    // The lists are this file's own, so an entry of one stands for a single field.
    const problem = problemOf(error);
    const field = problem.field.replace(/s?\[\d+\]$/, "");
    throw { ...problem, message: problem.message.replace(problem.field, field), field };
  }
}
