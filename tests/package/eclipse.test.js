import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { battle, bestArmy, campaign, unitsNeeded } from "oddsmith";
import { battleWithin, initSync } from "../../build/wasm/oddsmith.js";
import { army, assertClose, check, OUTCOMES, sum } from "../support/battles.js";
import { simulateFleets } from "../support/fleet-simulation.js";
import { minimax } from "../support/minimax.js";
import { randomEclipse } from "../support/random.js";

const eclipse = (attacker, defender, more) => ({ game: "eclipse-2", attacker, defender, ...more });
const one = (type, blueprint) => ({ units: [{ type, count: 1, ...blueprint }] });
const interceptor = (blueprint) => one("interceptor", blueprint);

initSync({ module: readFileSync("build/wasm/oddsmith_bg.wasm") });

/**
 * Too large for minimax, so the script that the search starts from is played with seeded dice. Each mean must be within
 * four standard errors.
 */
function assertMatchesSimulation(input) {
  const [searched, result] = [battle(input), battleWithin(input, 1e10, true)];
  assert.equal(searched.targeting, "rule");
  assertClose(sum(OUTCOMES.map((key) => searched[key])), 1, 1e-9);
  const trials = simulateFleets(input, 10_000, 1942);
  const assertMean = (exact, measure, name) => {
    const values = trials.map(measure);
    const mean = sum(values) / values.length;
    const error = Math.sqrt(sum(values.map((value) => (value - mean) ** 2))) / values.length;
    // An event that never came up has no spread, but may still have a small chance.
    assert.ok(Math.abs(exact - mean) <= 4 * error + 1e-3, `${name} is ${exact}, but ${mean} when simulated`);
  };
  assertMean(result.attackerWins, (left) => Number(sum(left.attacker) > 0 && sum(left.defender) === 0), "attackerWins");
  for (const role of ["attacker", "defender"])
    for (const [group, exact] of result[role].expectedSurvivors.entries())
      assertMean(exact, (left) => left[role][group], `${role}.expectedSurvivors[${group}]`);
}

test("random fleets match a plain minimax over every roll and assignment", () => {
  check(50, randomEclipse(), (input) => {
    const result = battle(input);
    assert.equal(result.targeting, "best");
    assertClose([result.attackerWins, sum(OUTCOMES.map((key) => result[key]))], [minimax(input), 1]);
  });
});

test("the defender fires first on a tie, and missiles before any cannon", () => {
  assertClose(battle(eclipse(interceptor(), interceptor())).attackerWins, 5 / 11);
  assertClose(battle(eclipse(interceptor({ initiative: 4 }), interceptor())).attackerWins, 6 / 11);
  const missiles = interceptor({ initiative: 0, computer: 2, cannons: {}, missiles: { ion: 2 } });
  assertClose(battle(eclipse(missiles, interceptor())).attackerWins, 3 / 4);
  assertClose(battle(eclipse(missiles, interceptor({ cannons: {} }))).stalemate, 1 / 4);
});

test("a 6 hits through any shield, and a 1 misses with any computer", () => {
  assertClose(battle(eclipse(interceptor({ computer: 9 }), interceptor({ cannons: {} }))).expectedRounds, 6 / 5);
  assertClose(battle(eclipse(interceptor(), interceptor({ cannons: {}, shield: 9 }))).expectedRounds, 6);
});

test("a rift cannon can destroy its own ship", () => {
  // Of the four faces that do anything, two win, one destroys both, and one only the shooter.
  assertClose(battle(eclipse(interceptor({ cannons: { rift: 1 } }), interceptor({ cannons: {} }))), {
    attackerWins: 1 / 2,
    bothDestroyed: 1 / 4,
    defenderWins: 1 / 4,
  });
});

test("the largest fleets are answered, where exact play is too much work", () => {
  const fitted = { hull: 3, shield: 1, cannons: { plasma: 2, ion: 1 }, missiles: { plasma: 2 } };
  // The computers differ, since the rule does not say which of two equal kinds of ship is hit.
  const fleet = (counts) => ({
    units: army(counts).units.map((unit, place) => ({ ...unit, ...fitted, computer: 1 + place })),
  });
  const ships = { interceptor: 8, cruiser: 4, dreadnought: 2 };
  assertMatchesSimulation(eclipse(fleet(ships), fleet({ ...ships, starbase: 4 })));
});

test("so are those with rift cannons on both sides, whose rolls do not all fit in memory", () => {
  const attackers = [
    { type: "interceptor", count: 8, computer: 2, initiative: 0 },
    { type: "cruiser", count: 4, hull: 0, computer: 4, initiative: 0, cannons: { antimatter: 1, rift: 1 } },
    {
      type: "dreadnought",
      count: 2,
      hull: 2,
      computer: 3,
      initiative: 1,
      cannons: { rift: 2, ion: 1 },
      missiles: { ion: 2 },
    },
  ];
  const [rift, missiles] = [{ rift: 1 }, { plasma: 2 }];
  const defenders = [
    { type: "interceptor", count: 8, hull: 1, initiative: 4, cannons: { soliton: 1 } },
    { type: "cruiser", count: 4, hull: 1, computer: 0, shield: 1, initiative: 0, cannons: rift, missiles },
    {
      type: "dreadnought",
      count: 2,
      hull: 2,
      computer: 4,
      shield: 2,
      initiative: 3,
      cannons: rift,
      missiles: { ion: 2 },
    },
    {
      type: "starbase",
      count: 4,
      hull: 0,
      computer: 0,
      shield: 2,
      initiative: 2,
      cannons: { ion: 1, antimatter: 1, ...rift },
      missiles,
    },
  ];
  assertMatchesSimulation(eclipse({ units: attackers }, { units: defenders }));
});

test("advice and campaigns work, and damage stays only where a step keeps it", () => {
  const ancient = army({ ancient: 1 });
  const wins = (interceptor, cruiser) => minimax(eclipse(army({ interceptor, cruiser }), ancient));
  const needed = unitsNeeded(eclipse(army({ interceptor: 1 }), ancient), { unit: 0, target: 0.6 });
  assert.ok(wins(needed, 0) >= 0.6 && wins(needed - 1, 0) < 0.6);
  const best = bestArmy(eclipse(army({}), ancient), {
    from: [{ type: "interceptor" }, { type: "cruiser" }],
    budget: 11,
  });
  assertClose(best.chance, Math.max(wins(3, 0), wins(2, 1), wins(0, 2)));
  // One missile that always finds its mark, but for a 1, leaves the ancient with one hit point.
  const scout = interceptor({ computer: 9, cannons: {}, missiles: { ion: 1 } });
  const second = (damage) => minimax(eclipse(one("cruiser"), one("ancient", { damage })));
  const held = (keepDamage) =>
    campaign(eclipse(scout, ancient, { then: [{ kind: "wave", attacker: one("cruiser"), keepDamage }] })).held;
  assertClose([held(true), held(undefined)], [(5 * second(1) + second(0)) / 6, second(0)]);
});

test("ships that repair match the minimax, and do not repair after missiles", () => {
  const mender = (repair) => one("dreadnought", { repair, shield: 1 });
  const raiders = { units: [{ type: "cruiser", count: 2, missiles: { plasma: 1 }, cannons: { plasma: 1 } }] };
  const inputs = [0, 1, 2].map((repair) => eclipse(mender(repair), raiders));
  const wins = inputs.map((input) => battle(input).attackerWins);
  assertClose(
    wins,
    inputs.map((input) => minimax(input)),
  );
  assert.ok(wins[0] < wins[1] && wins[1] < wins[2]);
});

test("a negative figure, an unknown weapon and an attacking starbase are refused", () => {
  for (const [field, attacker] of [
    ["shield", interceptor({ shield: -1 })],
    ["cannons", interceptor({ cannons: { laser: 1 } })],
    ["type", one("starbase")],
  ])
    assert.throws(() => battle(eclipse(attacker, interceptor())), { field: `attacker.units[0].${field}` });
});
