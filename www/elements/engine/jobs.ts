// The work that may take long, and so runs in a worker.
import { aim } from "../../../js/outcomes.ts";
import type { OddsmithEventMap } from "../api.ts";
import type { Battle, Duel, UnitsQuestion } from "./core.ts";
import * as core from "./core.ts";

const JOBS = {
  battle: core.battle,
  battleTimeline: core.battleTimeline,
  duelTimeline: core.duelTimeline,

  duelNeeds: ({ n, m, p, q }: Duel, target: core.Chance) => ({
    stake: attempt(() => core.stakeNeeded({ m, p, q }, target)),
    chance: core.chanceNeeded({ n, m, q }, target),
  }),

  unitsNeeded: (battle: Battle, questions: UnitsQuestion[]) =>
    questions.map((question) => attempt(() => core.unitsNeeded(battle, question))),

  retreat(battle: Battle, prize: number) {
    const best = core.bestRetreat(battle, { prize });
    const toTheEnd = core.battle({ ...battle, attacker: { ...battle.attacker, retreat: undefined } });
    const swing = toTheEnd.defender.expectedCostLost - toTheEnd.attacker.expectedCostLost;
    return { best, profitToTheEnd: swing + prize * aim(toTheEnd).chance };
  },

  map: (battle: Battle, prize: number) => ({
    map: core.winMap(battle),
    policy: attempt(() => core.bestRetreat(battle, { prize })),
  }),
};

export type JobName = keyof typeof JOBS;
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
export type Job<Name extends JobName = JobName> = { name: Name; args: Parameters<(typeof JOBS)[Name]> };

/** An error as plain data, since its own fields would not survive the trip from a worker. */
export type Problem = OddsmithEventMap<unknown, unknown>["oddsmith-error"]["detail"];

export type Outcome<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export function problemOf(error: unknown): Problem {
  const { message = String(error), code = "unavailable", field = "" } = error as Partial<Problem>;
  return { message, code, field };
}

export function attempt<Value>(work: () => Value): Outcome<Value> {
  try {
    return { value: work() };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

export function perform({ name, args }: Job): Outcome<unknown> {
  return attempt(() => Reflect.apply(JOBS[name], undefined, args));
}
