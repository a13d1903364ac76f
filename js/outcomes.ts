// The outcomes of a battle, as the command names them, and what each side is fighting for.
import type { FrontResult, Outcomes, Role } from "../build/wasm/oddsmith.js";

export const OUTCOMES = [
  { key: "attackerWins", label: "Attacker wins" },
  { key: "defenderRetreats", label: "Defender retreats" },
  { key: "bothDestroyed", label: "Both destroyed" },
  { key: "stalemate", label: "Stalemate" },
  { key: "attackerRetreats", label: "Attacker retreats" },
  { key: "defenderWins", label: "Defender wins" },
] as const;

/** A map or a search gives no error bound, but its chances are never short by more than this. */
export const SEARCH_ERROR_BOUND = 1e-9;

export type OutcomeKey = (typeof OUTCOMES)[number]["key"];

/** The chance of every outcome but one. Unlike 1 less that one, it does not round to 0. */
export function chanceOfOthers(outcomes: Outcomes, except: OutcomeKey): number {
  return OUTCOMES.reduce((sum, { key }) => (key === except ? sum : sum + outcomes[key]), 0);
}

/** The chance of what a side is fighting for, and that of anything else. Neither is 1 less the other, which could round to 0. */
export function aim(outcomes: Outcomes, role: Role = "attacker"): { chance: number; rest: number } {
  const { attackerWins, defenderRetreats, success, bothDestroyed, stalemate, attackerRetreats, defenderWins } =
    outcomes;
  const unclaimed = outcomes.captures === undefined ? 0 : Math.max(0, attackerWins + defenderRetreats - success);
  const failure = bothDestroyed + stalemate + attackerRetreats + defenderWins + unclaimed;
  return role === "attacker" ? { chance: success, rest: failure } : { chance: failure, rest: success };
}

/** The attacker's chance in a battle or a campaign. */
export function heldIn(result: FrontResult): number {
  return "held" in result ? result.held : result.success;
}

/** How far at most a chance is from that of perfect play, in points and rounded up to a tenth, if that has been proved. */
export function distanceFromPerfect(chance: number, range: readonly number[] | undefined): number | undefined {
  return range && Math.max(1, ...range.map((end) => Math.ceil(1000 * Math.abs(end - chance)))) / 10;
}
