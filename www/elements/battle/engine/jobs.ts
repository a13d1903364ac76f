// The work on battles that may take long.
import type { Battle, Role } from "../../../../js/battles/guarded.ts";
import * as core from "../../../../js/battles/guarded.ts";
import { lengthOf } from "../../engine/length.ts";
import { attempt, type Outcome, type Report } from "../../engine/problem.ts";
import { chanceOf, firstBattle, liveOdds } from "./odds.ts";

/** Each item's outcome, which is reported as soon as it is there. */
function inTurn<Item, Value>(
  items: Item[],
  work: (item: Item) => Value,
  report: Report<Outcome<Value>[]>,
): Outcome<Value>[] {
  const outcomes: Outcome<Value>[] = [];
  for (const item of items) {
    if (outcomes.length > 0) report(outcomes);
    outcomes.push(attempt(() => work(item)));
  }
  return outcomes;
}

/** How many more of a group it takes, and whether they have room on board. */
function moreNeeded(
  battle: Battle,
  side: Role,
  target: core.Chance,
  place: number,
): { more: number | null; hasRoom: boolean } {
  const { units } = battle[side];
  const [count, group] = [core.unitsNeeded(battle, { side, target, unit: place }), units[place] as core.Unit];
  const withoutRoom = (units: core.Unit[]) =>
    core.survey(firstBattle({ ...battle, [side]: { ...battle[side], units } })).withoutRoom[
      side === "attacker" ? 0 : 1
    ];
  return {
    more: count === null ? null : count - group.count,
    hasRoom: count === null || withoutRoom(units.with(place, { ...group, count })) <= withoutRoom(units),
  };
}

export const JOBS = {
  battle: liveOdds,
  usualPlay: core.usualPlay,
  playOut: core.playOut,
  bestPurchase: core.bestPurchase,
  bestSplit: core.bestSplit,
  raid: core.raid,
  retreat: core.retreatAdvice,

  battleLength: (battle: Battle) => lengthOf<core.BattleRound>((rounds) => core.battleTimeline(battle, rounds)),

  moreNeeded(this: Report<unknown>, battle: Battle, side: Role, target: core.Chance, places: number[]) {
    return inTurn(places, (place) => moreNeeded(battle, side, target, place), this);
  },
  /** What each change to a battle adds to a side's chance. */
  gains(this: Report<unknown>, battle: Battle, changed: [Battle, Role][]) {
    const before = chanceOf(battle, "attacker");
    const gain = ([after, role]: [Battle, Role]) =>
      (chanceOf(after, "attacker") - before) * (role === "attacker" ? 1 : -1);
    return inTurn(changed, gain, this);
  },

  /** What a side would gain by its best play, or else by its best order of loss. */
  tips: (battle: Battle, side: Role, best: Battle | undefined) => ({
    now: chanceOf(battle, side),
    ...(best ? { chance: chanceOf(best, side), order: undefined } : core.bestOrder(battle, { side })),
  }),
  map: (battle: Battle, prize: number | undefined) => ({
    map: core.winMap(battle),
    policy: prize === undefined ? undefined : attempt(() => core.bestRetreat(battle, { prize })),
  }),
};
