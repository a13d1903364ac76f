// A battle's result, together with that of its campaign.

import {
  type Battle,
  battle,
  battleWithin,
  campaign,
  campaignWithin,
  type Role,
} from "../../../../js/battles/guarded.ts";
import { aim } from "../../../../js/outcomes.ts";
import type { BattleOutput } from "../../api/types.ts";

export type Odds = BattleOutput;

export function firstBattle({ then, ...first }: Battle): Battle {
  return first;
}

export function oddsOf(input: Battle): Odds {
  return { ...battle(firstBattle(input)), ...(input.then?.length && { campaign: campaign(input) }) };
}

/** The same, unless that takes more than so many steps of work. */
export function oddsWithin(input: Battle, work: number): Odds | undefined {
  const first = battleWithin(firstBattle(input), work);
  if (!first || !input.then?.length) return first;
  const whole = campaignWithin(input, work);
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

export function isByRule({ targeting, campaign }: Odds): boolean {
  return targeting === "rule" || (campaign?.steps.some((step) => step.targeting === "rule") ?? false);
}
