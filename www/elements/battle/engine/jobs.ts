// The work on battles that may take long.
import type { Battle, Role } from "../../../../js/battles/guarded.ts";
import * as core from "../../../../js/battles/guarded.ts";
import { lengthOf } from "../../engine/length.ts";
import { attempt } from "../../engine/problem.ts";
import { firstBattle, oddsOf, oddsWithin, successIn } from "./odds.ts";

const chanceOf = (battle: Battle, side: Role) => successIn(oddsOf(battle), side).chance;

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
  battle: oddsOf,
  firstOdds: oddsWithin,
  usualPlay: core.usualPlay,
  playOut: core.playOut,
  bestPurchase: core.bestPurchase,
  bestSplit: core.bestSplit,
  raid: core.raid,
  retreat: core.retreatAdvice,

  battleLength: (battle: Battle) => lengthOf<core.BattleRound>((rounds) => core.battleTimeline(battle, rounds)),

  moreNeeded: (battle: Battle, side: Role, target: core.Chance, places: number[]) =>
    places.map((place) => attempt(() => moreNeeded(battle, side, target, place))),
  /** What each change to a battle adds to a side's chance. */
  gains(battle: Battle, changed: [Battle, Role][]) {
    const before = oddsOf(battle);
    return changed.map(([after, role]) => attempt(() => chanceOf(after, role) - successIn(before, role).chance));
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
