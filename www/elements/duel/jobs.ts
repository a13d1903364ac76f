// The work on duels that may take long.
import {
  type Chance,
  chanceNeeded,
  type Duel,
  type DuelRound,
  duelTimeline,
  stakeNeeded,
} from "../../../js/duels/guarded.ts";
import { lengthOf } from "../engine/length.ts";
import { attempt } from "../engine/problem.ts";

export const JOBS = {
  duelLength: (duel: Duel) => lengthOf<DuelRound>((rounds) => duelTimeline(duel, rounds)),
  duelNeeds: ({ n, m, p, q }: Duel, target: Chance) => ({
    stake: attempt(() => stakeNeeded({ m, p, q }, target)),
    chance: chanceNeeded({ n, m, q }, target),
  }),
};
