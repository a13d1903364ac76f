// Battles for the tests: written in short, or drawn at random.
import assert from "node:assert/strict";
import fc from "fast-check";
import { ORDERS } from "./referee.js";

export const AXIS = "axis-allies-1942";
export const TWILIGHT = "twilight-imperium-4";
export const OUTCOMES = ["attackerWins", "defenderWins", "bothDestroyed", "attackerRetreats", "stalemate"];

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
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `the length of ${path}`);
  for (const [key, value] of Object.entries(expected)) assertClose(actual[key], value, tolerance, `${path}.${key}`);
}

/** Seeded, so that a run in CI can be repeated. `npm run fuzz` asks for another seed and more runs. */
export function check(runs, ...property) {
  const { FUZZ_SEED = 1942, FUZZ_SCALE = 1 } = process.env;
  fc.assert(fc.property(...property), { seed: Number(FUZZ_SEED), numRuns: runs * Number(FUZZ_SCALE) });
}

const between = (min, max) => fc.integer({ min, max });
const sometimes = (values) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, values);
const flag = sometimes(fc.constant(true));

function sides(units, more = {}) {
  const retreat = sometimes(
    fc.record({
      afterRound: sometimes(between(1, 4)),
      atUnitsLeft: fc.option(between(1, 3), { nil: undefined, freq: 2 }),
    }),
  );
  const side = (index, extra) =>
    fc.record({ units: fc.array(units[index], { minLength: 1, maxLength: 4 }), ...more, ...extra });
  return { attacker: side(0, { retreat }), defender: side(1) };
}

function inGame(game, theatre, most, { outside = ["", ""], options, orders }) {
  const units = [0, 1].map((side) => {
    const types = ORDERS[theatre][side].split(" ");
    const fighting = fc.record({
      type: fc.constantFrom(...types),
      count: between(0, most),
      modifier: sometimes(between(0, 1)),
      hp: sometimes(sometimes(between(1, 2))),
    });
    const valued = fighting.map((unit) => (unit.type === "flagship" ? { ...unit, hitsOn: 7, dice: 2 } : unit));
    if (!outside[side]) return valued;
    return fc.oneof(
      { weight: 4, arbitrary: valued },
      fc.record({ type: fc.constantFrom(...outside[side].split(" ")), count: between(1, 2) }),
    );
  });
  return fc.record({
    game: fc.constant(game),
    theatre: fc.constant(theatre),
    ...sides(units, { order: fc.constantFrom("usual", "listed"), ...orders }),
    options: fc.record({ lowLuck: flag, underWay: flag, ...options }),
  });
}

/** Random battles of every kind, with up to `most` units in a group. */
export function randomBattles(most) {
  const hit = between(0, 6).map((sixths) => sixths / 6);
  const unit = fc.record({
    count: between(0, most),
    hit,
    dice: sometimes(between(1, 3)),
    hp: sometimes(between(1, 3)),
    cost: between(0, 9),
    firstStrike: sometimes(flag),
  });
  const armies = fc.record({ type: fc.constant("army"), count: between(0, most) });
  const bonus = sometimes(between(-1, 2));
  return {
    plain: fc.record({ ...sides([unit, unit]), options: fc.record({ lowLuck: flag }) }),
    risk: fc.record({
      game: fc.constant("risk"),
      ...sides([armies, armies]),
      options: fc.record({ defenderDice: sometimes(between(1, 3)), attackerBonus: bonus, defenderBonus: bonus }),
    }),
    land: inGame(AXIS, "land", most, { outside: ["cruiser battleship", ""], options: { keepLandUnit: flag } }),
    sea: inGame(AXIS, "sea", most, { orders: { submerge: flag } }),
    space: inGame(TWILIGHT, "space", most, { outside: ["pds pds-2", "pds pds-2"] }),
    ground: inGame(TWILIGHT, "ground", most, { outside: ["dreadnought war-sun", "pds pds-2"] }),
  };
}

export const withRetreat = (battle, retreat) => ({ ...battle, attacker: { ...battle.attacker, retreat } });
