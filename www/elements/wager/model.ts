// From the wager's controls to the two calls that answer them.
import type { WagerInput, WagerOutput } from "../api.ts";
import { wager, wagerLedger } from "../engine/core.ts";
import { problemOf } from "../engine/jobs.ts";
import { numberOf, refusal, tidy } from "../typed.ts";

/** Minimum bets use up the guesser's funds in this many rounds. */
export const MOST_ROUNDS = 100;

let listFormat: Intl.ListFormat | undefined;

export function minimumOf(funds: number): number {
  return tidy(funds / MOST_ROUNDS);
}

export function solveWager({ bet, solveFrom, solveChance, ...given }: WagerInput): WagerOutput {
  const terms = {
    ...given,
    guesserFunds: numberOf(given.guesserFunds, "guesserFunds"),
    setterFunds: numberOf(given.setterFunds, "setterFunds"),
    declaredRounds: numberOf(given.declaredRounds, "declaredRounds"),
    declarationStake: numberOf(given.declarationStake, "declarationStake"),
  };
  const from = numberOf(solveFrom, "solveFrom");
  if (!(Number.isInteger(from) && from >= 1)) throw refusal("solveFrom", `${from} is not a round, 1 or more`);
  try {
    return {
      play: wager({ ...terms, solveChance: [...Array(Math.min(from - 1, MOST_ROUNDS)).fill(0), solveChance] }),
      ledger: wagerLedger({ ...terms, bets: [numberOf(bet, "bet") ?? minimumOf(terms.guesserFunds)] }),
    };
  } catch (error) {
    // The lists are this file's own, so an entry of one stands for a single field.
    const { message, code, field } = problemOf(error);
    const single = field.replace(/s?\[\d+\]$/, "");
    throw Object.assign(new Error(message.replace(field, single)), { code, field: single });
  }
}

/** The runs of rounds in which a surrender pays: "rounds 19, 20, and 25 on". */
export function payingRounds({ ledger }: WagerOutput): string | undefined {
  const pays = (round: number) => (ledger[round - 1]?.net ?? 0) > 0;
  const firsts = ledger.filter(({ round }) => pays(round) && !pays(round - 1));
  const lasts = ledger.filter(({ round }) => pays(round) && !pays(round + 1));
  const runs = firsts.flatMap(({ round: first }, index) => {
    const last = lasts[index]?.round ?? first;
    if (last - first < 2) return last === first ? [`${first}`] : [`${first}`, `${last}`];
    return last === ledger.length ? `${first} on` : `${first} to ${last}`;
  });
  if (runs.length === 0) return undefined;
  listFormat ??= new Intl.ListFormat("en");
  return `${ledger.filter(({ net }) => net > 0).length > 1 ? "rounds" : "round"} ${listFormat.format(runs)}`;
}
