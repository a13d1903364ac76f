import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { battle, battleTimeline } from "oddsmith";
import {
  AXIS,
  army,
  assertClose,
  check,
  OUTCOMES,
  plain,
  scripted,
  sum,
  toTheEnd,
  withRetreat,
} from "../support/battles.js";
import { bruteForce, simulate } from "../support/oracle.js";
import { randomBattles } from "../support/random.js";

const [small, larger] = [randomBattles(3), randomBattles(9)];
const ROUNDING = 2e-14;

for (const kind of Object.keys(small)) {
  describe(`random ${kind} battles`, () => {
    test("match brute force, within the error bound", () => {
      check(kind === "sea" ? 200 : 50, small[kind], (input) => {
        const [result, { swings, ...expected }] = [battle(input), bruteForce(input)];
        assertClose(result, expected);
        assertClose(
          Object.fromEntries(
            Object.keys(swings).map((swing) => [
              swing,
              result.costSwing.find((entry) => entry.swing === Number(swing))?.chance ?? 0,
            ]),
          ),
          swings,
        );
        for (const key of OUTCOMES) assertClose(result[key], expected[key], result.errorBound + ROUNDING, key);
      });
    });

    test("match a simulation with dice", () => {
      const trials = 1500;
      check(3, larger[kind], (input) => {
        const [result, sample] = [battle(input), simulate(input, trials, 7)];
        // Five standard deviations, and a little for chances too small to have any.
        const margin = (chance) => 5 * Math.sqrt((chance * (1 - chance)) / trials) + 3 / trials;
        for (const key of OUTCOMES) assertClose(sample[key], result[key], margin(result[key]), key);
      });
    });

    test("add up", () => {
      check(150, larger[kind], (input) => {
        const result = battle(input);
        const { attacker, defender, costSwing, errorBound } = result;
        assert.ok(errorBound <= (kind === "sea" ? 1e-9 : 1e-12));
        const distributions = [
          OUTCOMES.map((key) => result[key]),
          attacker.survivors,
          defender.survivors,
          costSwing.map(({ chance }) => chance),
        ];
        for (const chances of distributions) assertClose(sum(chances), 1, errorBound + ROUNDING);
        for (const side of [attacker, defender])
          assertClose(sum(side.expectedSurvivors), sum(side.survivors.map((chance, left) => chance * left)));
        assertClose(
          sum(costSwing.map(({ swing, chance }) => swing * chance)),
          defender.expectedCostLost - attacker.expectedCostLost,
        );
      });
    });

    test("do not change when a group is split in two", () => {
      check(60, larger[kind], fc.constantFrom("attacker", "defender"), fc.nat(9), (input, role, part) => {
        const [first, ...rest] = input[role].units;
        const count = Math.min(part, first.count);
        const split = {
          ...input,
          [role]: { ...input[role], units: [{ ...first, count }, { ...first, count: first.count - count }, ...rest] },
        };
        assertClose(summary(battle(split)), summary(battle(input)), 1e-8);
      });
    });
  });
}

function summary({ attacker, defender, ...result }) {
  const sides = [attacker, defender].map(({ survivors, expectedCostLost }) => ({ survivors, expectedCostLost }));
  return { outcomes: OUTCOMES.map((key) => result[key]), rounds: result.expectedRounds, sides };
}

for (const kind of ["plain", "space"]) {
  test(`swapping the sides of a ${kind} battle swaps the results`, () => {
    check(150, larger[kind], (given) => {
      const input = toTheEnd(given);
      const result = battle({ ...input, attacker: input.defender, defender: input.attacker });
      const mirrored = {
        ...result,
        attackerWins: result.defenderWins,
        defenderWins: result.attackerWins,
        attacker: result.defender,
        defender: result.attacker,
      };
      assertClose(summary(mirrored), summary(battle(input)));
    });
  });
}

test("large fleets drop more, and their error bound still covers it", () => {
  const fleet = army({ submarine: 3, destroyer: 20, fighter: 2 });
  const input = { game: AXIS, theatre: "sea", attacker: fleet, defender: fleet };
  const [result, expected] = [battle(input), bruteForce(input)];
  const error = sum(OUTCOMES.map((key) => Math.abs(result[key] - expected[key])));
  assert.ok(
    error > ROUNDING && error <= result.errorBound + ROUNDING && result.errorBound <= 1e-9,
    `${error}, ${result.errorBound}`,
  );
});

test("a million rounds of rare hits match the closed form", () => {
  const [p, q, rounds] = [1e-9, 3e-7, 1e6];
  const change = p + q - p * q;
  const ended = -Math.expm1(rounds * Math.log1p(-change));
  for (const firstStrike of [false, true]) {
    const input = { attacker: plain(1, p, { firstStrike }), defender: plain(1, q) };
    const expected = {
      attackerWins: (ended * p * (firstStrike ? 1 : 1 - q)) / change,
      attackerRetreats: 1 - ended,
      expectedRounds: ended / change,
    };
    assertClose(battle(withRetreat(input, { afterRound: rounds })), expected);
  }
  const huge = battle(withRetreat({ attacker: plain(5000, p), defender: plain(5000, 0) }, { afterRound: rounds }));
  // Hits come all but one at a time, five in all on average.
  assertClose(
    huge.defender.survivors.slice(-3),
    [12.5, 5, 1].map((weight) => weight * Math.exp(-5)),
    1e-8,
  );
});

test("many rounds of rare hits end as they do round by round", () => {
  const rare = fc.record({
    count: fc.integer({ min: 1, max: 3 }),
    hit: fc.constantFrom(0, 1e-9, 1e-4, 1e-3, 0.02),
    hp: fc.integer({ min: 1, max: 2 }),
    firstStrike: fc.constantFrom(false, false, false, true),
  });
  const side = fc.record({ units: fc.array(rare, { minLength: 1, maxLength: 2 }) });
  const retreat = fc.record(
    { afterRound: fc.integer({ min: 1001, max: 1500 }), atUnitsLeft: fc.integer({ min: 1, max: 3 }) },
    { requiredKeys: ["afterRound"] },
  );
  check(40, side, side, retreat, (attacker, defender, retreat) => {
    const input = withRetreat({ attacker, defender }, retreat);
    const [result, rows] = [battle(input), battleTimeline(input, [...Array(retreat.afterRound + 1).keys()])];
    for (const key of OUTCOMES) assertClose(result[key], rows.at(-1)[key], 1e-11, key);
    assertClose(result.expectedRounds, sum(rows.map((row) => row.ongoing)));
  });
});

test("fleets that lose submarines and aircraft apart match brute force", () => {
  const input = {
    game: AXIS,
    theatre: "sea",
    attacker: army({ submarine: 4, fighter: 3, cruiser: 2 }),
    defender: army({ submarine: 3, destroyer: 1, fighter: 3, carrier: 1 }),
  };
  const { swings: _, ...expected } = bruteForce(input);
  assertClose(battle(scripted(input)), expected);
});

test("rare hits keep their precision", () => {
  assertClose(battle({ attacker: plain(1, 1e-101), defender: plain(1, 1e-101) }), {
    attackerWins: 0.5,
    expectedRounds: 5e100,
  });
  const rare = battle({ attacker: plain(1, 1e-9), defender: plain(1, 3e-9) });
  const change = 4e-9 - 3e-18;
  assertClose(rare, { attackerWins: (1e-9 * (1 - 3e-9)) / change, expectedRounds: 1 / change }, 1e-14);
  const many = battle({ attacker: plain(800, 1e-9), defender: plain(800, 1e-9) });
  assertClose(sum(OUTCOMES.map((key) => many[key])), 1, 1e-12);
});
