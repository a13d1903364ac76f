// Battles for the tests: written in short, and the means to check them.
import assert from "node:assert/strict";
import fc from "fast-check";

export const AXIS = "axis-allies-1942";
export const TWILIGHT = "twilight-imperium-4";
export const OUTCOMES = [
  "attackerWins",
  "defenderWins",
  "bothDestroyed",
  "attackerRetreats",
  "defenderRetreats",
  "stalemate",
];

export const army = (counts, orders) => ({
  units: Object.entries(counts).map(([type, count]) => ({ type, count })),
  ...orders,
});
export const plain = (count, hit, more) => ({ units: [{ count, hit, ...more }] });
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Compares every number that `expected` has, however deep. */
export function assertClose(actual, expected, tolerance = 1e-10, path = "result") {
  if (typeof expected === "number") {
    assert.ok(
      Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)),
      `${path} is ${actual}, not ${expected}`,
    );
    return;
  }
  if (typeof expected === "string") return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `the length of ${path}`);
  for (const [key, value] of Object.entries(expected)) assertClose(actual[key], value, tolerance, `${path}.${key}`);
}

/** Seeded, so that a run in CI can be repeated. `npm run fuzz` asks for another seed and more runs. */
export function check(runs, ...property) {
  const { FUZZ_SEED = 1942, FUZZ_SCALE = 1 } = process.env;
  fc.assert(fc.property(...property), { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_SCALE) });
}

/** With the usual script for each side that does not say how it plays. */
export const scripted = (battle) => ({
  ...battle,
  attacker: { order: "usual", ...battle.attacker },
  defender: { order: "usual", ...battle.defender },
});

export const atBest = (battle) => ({
  ...battle,
  attacker: { ...battle.attacker, order: "best" },
  defender: { ...battle.defender, order: "best" },
});

export const toTheEnd = (battle) => ({
  ...withRetreat(battle, undefined),
  defender: { ...battle.defender, retreat: undefined },
});

export const withRetreat = (battle, retreat) => ({ ...battle, attacker: { ...battle.attacker, retreat } });
