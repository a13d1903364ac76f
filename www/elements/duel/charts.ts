// How the odds change with your stake and with your chance.

import { type Duel, type DuelResult, duel } from "../../../js/duels/guarded.ts";
import type { DuelInput } from "../api/types.ts";
import { chanceAxis, countAxis, lineChart, type Point } from "../charts/plots.ts";
import type { Context } from "../controls/context.ts";
import { attempt } from "../engine/problem.ts";
import { chanceOf } from "../engine/typed.ts";
import { asDuel, underflow } from "./model.ts";

const SAMPLES = 24;
const EVENLY = Array.from({ length: SAMPLES + 1 }, (_, index) => index / SAMPLES);

export function duelCharts({ input, format, say }: Context<DuelInput>, { win }: DuelResult): unknown {
  const now = asDuel(input);
  const [p, q] = [chanceOf(now.p), chanceOf(now.q)];
  /** A stake past the limit has no point on the curve. */
  const curve = (key: keyof Duel, values: number[]) =>
    [...new Set(values)]
      .sort((one, other) => one - other)
      .flatMap((value): Point[] => attempt((): Point[] => [[value, duel({ ...now, [key]: value }).win]]).value ?? []);
  const odds = (changes: Partial<Duel>) => {
    const { win, lose, endless } = duel({ ...now, ...changes });
    return format.chance(win, underflow({ ...now, ...changes }), lose + endless);
  };
  const y = chanceAxis(format, say("duel.winAxis"));

  // Each curve is steep at one place, so its samples crowd there.
  const most = Math.max(10, 2 * Math.max(now.n, now.m));
  const byStake = curve("n", [now.n, ...EVENLY.map((share) => Math.round(most * share ** 2))]);
  const byChance = curve("p", [
    p,
    ...EVENLY.map((share) => 2 * share - 1).map((side) => q + side ** 3 * (side < 0 ? q : 1 - q)),
  ]);
  const richest = byStake.at(-1)?.[0] ?? now.n;
  const [lower, higher] = [Math.max(0, p - 0.01), Math.min(1, p + 0.01)];
  return [
    lineChart(
      { title: say("duel.byStake"), x: countAxis(format, say("duel.n"), 0, richest), y },
      [{ label: y.label, tone: "first", points: byStake }],
      say("duel.stakeRange", { poorest: odds({ n: 1 }), most: richest, richest: odds({ n: richest }) }),
      [now.n, win],
    ),
    lineChart(
      { title: say("duel.byChance"), x: chanceAxis(format, say("duel.p")), y },
      [{ label: y.label, tone: "first", points: byChance }],
      say("duel.chanceRange", { worse: odds({ p: lower }), better: odds({ p: higher }) }),
      [p, win],
    ),
  ];
}
