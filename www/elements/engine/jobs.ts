// The work that may take long, and so runs in a worker.
import type { Battle, Duel, Role, UnitsQuestion } from "./core.ts";
import * as core from "./core.ts";
import { lengthOf } from "./length.ts";
import { oddsOf, successIn } from "./odds.ts";
import { attempt, type Outcome } from "./problem.ts";

const chanceOf = (battle: Battle, side: Role) => successIn(oddsOf(battle), side).chance;

const JOBS = {
  battle: oddsOf,
  bestArmy: core.bestArmy,
  raid: core.raid,
  retreat: core.retreatAdvice,

  battleLength: (battle: Battle) => lengthOf<core.BattleRound>((rounds) => core.battleTimeline(battle, rounds)),
  duelLength: (duel: Duel) => lengthOf<core.DuelRound>((rounds) => core.duelTimeline(duel, rounds)),

  duelNeeds: ({ n, m, p, q }: Duel, target: core.Chance) => ({
    stake: attempt(() => core.stakeNeeded({ m, p, q }, target)),
    chance: core.chanceNeeded({ n, m, q }, target),
  }),

  unitsNeeded: (battle: Battle, questions: UnitsQuestion[]) =>
    questions.map((question) => attempt(() => core.unitsNeeded(battle, question))),

  /** What each change to a battle adds to a side's chance. */
  gains(battle: Battle, changed: [Battle, Role][]) {
    const before = oddsOf(battle);
    return changed.map(([after, role]) => attempt(() => chanceOf(after, role) - successIn(before, role).chance));
  },

  tips: (battle: Battle, side: Role, mayKeep: boolean, mayOrder: boolean) => ({
    now: chanceOf(battle, side),
    kept: mayKeep ? chanceOf({ ...battle, options: { ...battle.options, keepLandUnit: true } }, side) : 0,
    ordered: mayOrder ? core.bestOrder(battle, { side }) : undefined,
  }),
  map: (battle: Battle, prize: number | undefined) => ({
    map: core.winMap(battle),
    policy: prize === undefined ? undefined : attempt(() => core.bestRetreat(battle, { prize })),
  }),
};

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
export type Job<Name extends JobName = JobName> = { name: Name; args: Parameters<(typeof JOBS)[Name]> };

export function perform({ name, args }: Job): Outcome<unknown> {
  return attempt(() => Reflect.apply(JOBS[name], undefined, args));
}
