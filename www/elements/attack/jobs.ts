// `#jobs`, in the embed for attacks.
import { type Attack, attack, bestDice } from "../../../js/attacks/guarded.ts";
import type { AttackInput, AttackOutput } from "../api/types.ts";
import { attempt } from "../engine/problem.ts";

function withBeside({ beside, ...first }: AttackInput): AttackOutput {
  const result = attack(first);
  const { value, problem } = beside ? attempt(() => attack({ ...first, ...beside })) : {};
  if (problem) throw { ...problem, field: `beside.${problem.field}`, message: `beside.${problem.message}` };
  return value ? { ...result, beside: value } : result;
}

export const JOBS = {
  attack: withBeside,
  /** One that is refused has no result. */
  attacks: (all: Attack[]) => all.map((one) => attempt(() => attack(one)).value),
  bestDice,
};
