import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import { battle, battleTimeline, bestRetreat, games, winMap } from "oddsmith";
import { army, assertClose, check, scripted, TWILIGHT } from "../support/battles.js";
import { bestProfit, bruteForce } from "../support/oracle.js";
import { randomFactions } from "../support/random.js";
import { assertIsRefereed } from "../support/refereed.js";

const inTheatre = (theatre) => (attacker, defender) => ({ game: TWILIGHT, theatre, attacker, defender });
const [space, ground] = [inTheatre("space"), inTheatre("ground")];
const ONE_ROUND = { retreat: { afterRound: 1 } };
/** They never hit, or always do. */
const harmless = (type, count = 1, more = {}) => ({ units: [{ type, count, modifier: -20 }], ...more });
const deadly = (type, count = 1, more = {}) => ({ units: [{ type, count, modifier: 20 }], ...more });
const using = (...effects) => ({ ...ONE_ROUND, effects });

for (const theatre of ["space", "ground"]) {
  describe(`random factions and effects, ${theatre}`, () => {
    test("match the referee", () => {
      check(200, randomFactions(theatre), assertIsRefereed);
    });

    test("have a best retreat and a timeline", () => {
      check(30, randomFactions(theatre), fc.nat(9), (given, prize) => {
        const input = { ...given, defender: { ...given.defender, retreat: undefined } };
        assertClose(bestRetreat(input, { prize }).expectedProfit, bestProfit(input, prize), 1e-8);
        assertClose(battleTimeline(input, [2000])[0].attackerWins, battle(input).attackerWins, 1e-8);
      });
    });
  });
}

describe("by hand", () => {
  const hitsOnce = (attacker) => battle(space(attacker, harmless("cruiser"))).attackerWins;
  const cruiser = (more) => army({ cruiser: 1 }, { ...ONE_ROUND, ...more });

  test("bonuses, rerolls and extra dice", () => {
    assertClose(hitsOnce(cruiser({ faction: "sardakk", effects: ["morale-boost"] })), 0.6);
    assertClose(hitsOnce(cruiser({ faction: "jol-nar" })), 0.3);
    assertClose(hitsOnce(cruiser({ faction: "letnev", effects: ["munitions-reserves"] })), 1 - 0.6 ** 2);
    assertClose(hitsOnce(army({ fighter: 1, cruiser: 1 }, using("letnev-agent"))), 1 - 0.8 * 0.6 ** 2);
  });

  test("two copies of a card are two rounds of it, not twice in one", () => {
    assertClose(
      hitsOnce(cruiser({ effects: ["morale-boost", "morale-boost"], retreat: { afterRound: 3 } })),
      1 - 0.5 * 0.5 * 0.6,
    );
  });

  test("the Jol-Nar flagship's 9s and 10s score three hits", () => {
    const result = battle(space(army({ flagship: 1 }, { ...ONE_ROUND, faction: "jol-nar" }), harmless("cruiser", 6)));
    assertClose([result.defender.survivors[0], result.defender.survivors[6]], [0.2 ** 2, 0.6 ** 2]);
  });

  test("Direct Hit destroys a ship that sustains, but not an upgraded dreadnought", () => {
    const wins = (type) => battle(space(deadly("cruiser", 1, using("direct-hit")), harmless(type))).attackerWins;
    assert.deepEqual([wins("dreadnought"), wins("dreadnought-2")], [1, 0]);
  });

  test("Duranium Armor repairs only what was not hit in that round", () => {
    // Whole, it is hit with chance p. Damaged, it dies with chance p, or else is whole again.
    const mended = battle(space(army({ cruiser: 1 }), harmless("dreadnought", 1, { effects: ["duranium-armor"] })));
    assertClose(mended.expectedRounds, 1.4 / 0.4 ** 2);
    const fleet = army({ dreadnought: 2 });
    // ti4calc by pgsandstrom samples 64.7% with this choice between two damaged units, and 59.3% without.
    assertClose(battle(space({ ...fleet, effects: ["duranium-armor"] }, fleet)).attackerWins, 0.647, 3e-3);
  });

  test("which damaged unit is lost does not depend on how they are listed", () => {
    const wins = (units) =>
      battle(space({ units, effects: ["duranium-armor"] }, army({ dreadnought: 3 }))).attackerWins;
    assertClose(wins(Array(3).fill({ type: "dreadnought", count: 1 })), wins([{ type: "dreadnought", count: 3 }]));
  });

  test("Non-Euclidean Shielding stops two hits, and the Yin flagship takes every ship with it", () => {
    const shielded = harmless("dreadnought", 1, { faction: "letnev", effects: ["non-euclidean-shielding"] });
    assert.equal(battle(space(deadly("cruiser", 2, ONE_ROUND), shielded)).attackerRetreats, 1);
    assertClose(battle(space(deadly("cruiser", 5), harmless("flagship", 1, { faction: "yin" }))).bothDestroyed, 1);
  });

  test("a shield blocks the bombardment, unless it is disabled", () => {
    const bombed = (...effects) =>
      battleTimeline(ground(army({ infantry: 5, dreadnought: 1 }, { effects }), army({ infantry: 1, pds: 1 })), [0])[0]
        .captures;
    assertClose([bombed(), bombed("disable"), bombed("disable", "plasma-scoring")], [0, 0.6, 0.84]);
  });
});

test("every effect makes a difference in some battle", () => {
  const { effects } = games().find(({ id }) => id === TWILIGHT);
  const fleet = { fighter: 2, destroyer: 1, cruiser: 1, dreadnought: 1, "dreadnought-2": 1, flagship: 1, pds: 1 };
  const battles = [
    [space, fleet, { fighter: 1, destroyer: 1, cruiser: 1, "war-sun": 1, pds: 1 }],
    [space, { destroyer: 1, fighter: 1 }, { cruiser: 1, dreadnought: 1 }],
    [ground, { infantry: 2, mech: 1, dreadnought: 1, cruiser: 1 }, { infantry: 2, mech: 1 }],
    [ground, { infantry: 2, mech: 1, dreadnought: 1 }, { infantry: 2, mech: 1, pds: 1 }],
  ];
  for (const { id, faction = "xxcha" } of effects) {
    const matters = ([where, attacker, defender], role) => {
      const wins = (effects) =>
        battle(
          where(
            army(attacker, { faction, ...(role === 0 && { effects }) }),
            army(defender, { faction, ...(role === 1 && { effects }) }),
          ),
        ).attackerWins;
      return Math.abs(wins([id]) - wins([])) > 1e-6;
    };
    assert.ok(
      battles.some((one) => matters(one, 0) || matters(one, 1)),
      id,
    );
  }
});

test("a rule set of one's own has factions and effects", () => {
  const game = JSON.parse(readFileSync("docs/examples/dungeon.json", "utf8"));
  const input = { game, attacker: army({ knight: 1 }, { effects: ["potion"] }), defender: army({ ogre: 1 }) };
  // The knight's d8 hits half the time, so it fells the ogre's 2 hit points in round 2 with chance 1/4 and in
  // round 3 with 1/4. The ogre hits on 1 in 3 and, with the potion, needs two hits. Time is up after round 3.
  const fewerThanTwo = (rounds) => (2 / 3) ** rounds + rounds * (1 / 3) * (2 / 3) ** (rounds - 1);
  assertClose(battle(input).attackerWins, (fewerThanTwo(2) + fewerThanTwo(3)) / 4);
  const { swings: _, ...expected } = bruteForce({
    ...input,
    attacker: army({ knight: 2, mage: 1 }, { faction: "elves", effects: ["potion"] }),
  });
  assertClose(
    battle(scripted({ ...input, attacker: army({ knight: 2, mage: 1 }, { faction: "elves", effects: ["potion"] }) })),
    expected,
  );
});

test("what is unknown, foreign or meaningless is refused with the nearest names", () => {
  const fleet = (more) => space(army({ dreadnought: 1 }, more), army({ cruiser: 1 }));
  assert.throws(() => battle(fleet({ faction: "sardak" })), { field: "attacker.faction", message: /sardakk/ });
  assert.throws(() => battle(fleet({ effects: ["morale-bost"] })), {
    field: "attacker.effects[0]",
    message: /morale-boost/,
  });
  assert.throws(() => battle(fleet({ faction: "sol", effects: ["supercharge"] })), {
    messageId: "foreign-effect",
    message: /naaz-rokha/,
  });
  assert.ok(battle(fleet({ faction: "nekro", effects: ["supercharge", "bunker"] })).attackerWins > 0);
  assert.throws(() => winMap(fleet({ effects: ["duranium-armor"] })), { messageId: "no-map" });
});
