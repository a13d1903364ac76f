// Measures one case in a process of its own, so that the peak memory is that case's. Prints JSON.
import { quartic, sampled } from "./baselines.mjs";
import { plain, SERIES } from "./cases.mjs";

const ENOUGH_MS = 700;
const [name = "", size] = process.argv.slice(2);

/** The fastest of as many runs as fit in a moment. @template Result @param {() => Result} run */
function time(run) {
  let [ms, total] = [Infinity, 0];
  for (;;) {
    const start = performance.now();
    const result = run();
    const took = performance.now() - start;
    [ms, total] = [Math.min(ms, took), total + took];
    if (total > ENOUGH_MS) return { ms, result };
  }
}

const started = performance.now();
/** @type {import("./cases.mjs").Api} */
const api = await import(new URL("../dist/package/index.js", import.meta.url).href);
const importMs = performance.now() - started;

let megabytes = 0;
const { ms, result: refused } = time(() => {
  try {
    SERIES[name]?.call(api, Number(size));
    return false;
  } catch (error) {
    if (/** @type {import("../js/error.ts").OddsmithError} */ (error).code !== "too-large") throw error;
    return true;
  } finally {
    megabytes ||= process.resourceUsage().maxRSS / 1024;
  }
});

/** @param {typeof quartic} solve */
function baseline(solve) {
  const battle = plain(Number(size));
  const { ms, result } = time(() => solve(battle));
  return { ms, error: Math.abs(result - api.battle(battle).attackerWins) };
}

// Past 1000 a side, the quartic solver takes too long to wait for.
const baselines =
  name === "plain" ? { quartic: Number(size) <= 1000 ? baseline(quartic) : undefined, sampled: baseline(sampled) } : {};
console.log(JSON.stringify({ ms, megabytes, refused, importMs, ...baselines }));
