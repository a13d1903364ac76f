// How sure the default answer is, on close battles of the sizes that a game ends with. Each that is not exact is solved
// again with a larger budget than a call has.
import { readFileSync } from "node:fs";
import { battleWithin, initSync, battle as solve } from "../build/wasm/oddsmith.js";
import { LATE_BATTLES, seeded } from "./late-battles.mjs";

const [RAISED, BATTLES] = [4e10, 12];
/** @type {Record<string, number>} */
const SIZES = { sea: 14, space: 12, eclipse: 7 };

export function measureSpread() {
  initSync({ module: readFileSync("build/wasm/oddsmith_bg.wasm") });
  return Object.entries(LATE_BATTLES).map(([name, draw]) => {
    const [random, size] = [seeded(1), SIZES[name] ?? 0];
    const results = [];
    while (results.length < BATTLES) {
      const battle = draw(random, size);
      if (Math.abs((battleWithin(battle, RAISED, true)?.success ?? 0) - 0.5) > 0.4) continue;
      const start = performance.now();
      const { success, targeting, playRange: [least, most] = [0, 1] } = solve(battle);
      const ms = performance.now() - start;
      const better = targeting === "best" ? success : (battleWithin(battle, RAISED)?.success ?? Number.NaN);
      results.push({
        ms,
        isExact: targeting === "best",
        isProved: most - least < 0.01,
        error: Math.abs(better - success),
      });
    }
    const times = results.map(({ ms }) => ms).sort((one, other) => one - other);
    return {
      name,
      size,
      counts: [results.filter(({ isExact }) => isExact).length, results.filter(({ isProved }) => isProved).length],
      points: 100 * Math.max(...results.map(({ error }) => error)),
      times: [times[BATTLES / 2] ?? 0, times.at(-1) ?? 0],
    };
  });
}
