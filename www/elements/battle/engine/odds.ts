// A battle's result, together with that of its campaign.

import {
  type Battle,
  battle,
  battleLive,
  battleWithin,
  campaign,
  campaignLive,
  campaignWithin,
  type Role,
} from "../../../../js/battles/guarded.ts";
import { aim } from "../../../../js/outcomes.ts";
import type { BattleOutput } from "../../api/types.ts";
import type { Report } from "../../engine/problem.ts";

/** While best play is sought, these are the odds by the scripts, and `estimate` is what the attacker's chance seems to be. */
export type Odds = BattleOutput & { estimate?: number };

/** A battle that takes more by its scripts is so large that no best play is sought. */
const ROUGH_WORK = 200_000_000;

export function firstBattle({ then, ...first }: Battle): Battle {
  return first;
}

/** Advice starts from the battle on show, and as a rule runs in the worker that has just solved that. */
let last: { key: string; odds: Odds } | undefined;

export function chanceOf(input: Battle, role: Role): number {
  if (last?.key === JSON.stringify(input)) return successIn(last.odds, role).chance;
  if (!input.then?.length) return aim(battle(input), role).chance;
  const { held } = campaign(input);
  return role === "attacker" ? held : 1 - held;
}

/** Reports a first figure at once, and then each better one that the search finds. */
export function liveOdds(this: Report<Odds>, input: Battle): Odds {
  last = { key: JSON.stringify(input), odds: refine(input, this) };
  return last.odds;
}

function refine(input: Battle, report: Report<Odds>): Odds {
  const rough = oddsWithin(input, ROUGH_WORK, true);
  if (rough && !isPlayedBest(rough)) return rough;
  const listener = (estimate: number) => rough && report({ ...rough, estimate });
  if (rough) listener(successIn(rough, "attacker").chance);
  if (!input.then?.length) return battleLive(input, listener);
  const whole = campaignLive(input, listener);
  listener(whole.held);
  return { ...battle(firstBattle(input)), campaign: whole };
}

/** Unless that takes more than so many steps of work. */
export function oddsWithin(input: Battle, work: number, isRough = false): Odds | undefined {
  const first = battleWithin(firstBattle(input), work, isRough);
  if (!first || !input.then?.length) return first;
  const whole = campaignWithin(input, work, isRough);
  return whole && { ...first, campaign: whole };
}

/** The chance of what a side is fighting for, and that of anything else. */
export function successIn(odds: Odds, role: Role): { chance: number; rest: number; errorBound: number } {
  if (!odds.campaign) return { ...aim(odds, role), errorBound: odds.errorBound };
  const { held, errorBound } = odds.campaign;
  return role === "attacker"
    ? { chance: held, rest: 1 - held, errorBound }
    : { chance: 1 - held, rest: held, errorBound };
}

function isPlayedBest({ targeting, campaign }: Odds): boolean {
  return [{ targeting }, ...(campaign?.steps ?? [])].some(({ targeting }) => targeting !== undefined);
}

export function isExact({ targeting, campaign }: Odds): boolean {
  return [{ targeting }, ...(campaign?.steps ?? [])].every(({ targeting }) => targeting !== "rule");
}
