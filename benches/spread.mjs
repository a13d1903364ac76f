// How far the rule is from best play, on close battles just past the limit on work. Each is solved again with a larger
// budget than a call has.
import { readFileSync } from "node:fs";
import { battleWithin, initSync } from "../build/wasm/oddsmith.js";
import { LATE_BATTLES, seeded } from "./late-battles.mjs";

const [WORK, RAISED, BATTLES] = [1e10, 6e10, 20];
/** The units a side at which most battles pass the limit. @type {Record<string, number>} */
const SIZES = { sea: 13, space: 13, eclipse: 7 };

export function measureSpread() {
  initSync({ module: readFileSync("build/wasm/oddsmith_bg.wasm") });
  return Object.entries(LATE_BATTLES).map(([name, draw]) => {
    const [random, size] = [seeded(1), SIZES[name] ?? 0];
    /** @type {number[]} */
    const points = [];
    while (points.length < BATTLES) {
      const battle = draw(random, size);
      const rough = battleWithin(battle, WORK / 50)?.success ?? 0.5;
      const byRule = rough > 0.1 && rough < 0.9 ? battleWithin(battle, WORK) : undefined;
      const exact = byRule?.targeting === "rule" ? battleWithin(battle, RAISED) : undefined;
      if (byRule && exact?.targeting === "best") points.push(100 * Math.abs(byRule.success - exact.success));
    }
    points.sort((one, other) => one - other);
    return { name, size, points: [0.5, 0.9, 1].map((share) => points[Math.ceil(share * BATTLES) - 1] ?? 0) };
  });
}
