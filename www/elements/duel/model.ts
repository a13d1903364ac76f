import type { Duel } from "../../../js/duels/guarded.ts";
import type { DuelInput } from "../api/types.ts";
import { chanceOf, numberOf } from "../engine/typed.ts";

export function asDuel(input: DuelInput): Duel {
  return { ...input, n: numberOf(input.n, "n"), m: numberOf(input.m, "m") };
}

/** How much of a chance a float may have lost. Where either player can win, neither chance is truly 0. */
export function underflow(input: DuelInput): number {
  const { n, m, p, q } = asDuel(input);
  return n > 0 && m > 0 && [p, q].map(chanceOf).every((chance) => chance > 0 && chance < 1) ? 1e-300 : 0;
}
