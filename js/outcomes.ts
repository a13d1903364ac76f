// The five outcomes of a battle, as the page and the command name them.
import type { Outcomes } from "../build/wasm/oddsmith.js";

export const OUTCOMES = [
  { key: "attackerWins", label: "Attacker wins" },
  { key: "bothDestroyed", label: "Both destroyed" },
  { key: "stalemate", label: "Stalemate" },
  { key: "attackerRetreats", label: "Attacker retreats" },
  { key: "defenderWins", label: "Defender wins" },
] as const;

export type OutcomeKey = (typeof OUTCOMES)[number]["key"];

/** The chance of every outcome but one. Unlike 1 less that one, it does not round to 0. */
export function chanceOfOthers(outcomes: Outcomes, except: OutcomeKey): number {
  return OUTCOMES.reduce((sum, { key }) => (key === except ? sum : sum + outcomes[key]), 0);
}

/** The attacker's aim, which is the capture where there is one: its chance, and that of anything else. */
export function aim(outcomes: Outcomes): { chance: number; rest: number } {
  const chance = outcomes.captures ?? outcomes.attackerWins;
  return { chance, rest: chanceOfOthers(outcomes, "attackerWins") + (outcomes.attackerWins - chance) };
}
