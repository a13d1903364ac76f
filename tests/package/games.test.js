import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { battle, games } from "oddsmith";
import { AXIS, army, assertClose, TWILIGHT } from "../support/battles.js";

const axis = (attacker, defender, more) => battle({ game: AXIS, attacker, defender, ...more });
const percent = (chance) => (100 * chance).toFixed(1);
const axisRules = () => games().find(({ id }) => id === AXIS);

describe("faults of other calculators", () => {
  test("a bomber against a submarine is a stalemate in 0 rounds", () => {
    assertClose(axis(army({ bomber: 1 }), army({ submarine: 1 })), { stalemate: 1, expectedRounds: 0 }, 0);
  });

  test("retreating after N rounds fights exactly N", () => {
    for (const afterRound of [1, 2, 7]) {
      const result = axis(army({ infantry: 1 }, { retreat: { afterRound } }), army({ infantry: 1 }));
      assertClose(result.attackerRetreats, (5 / 9) ** afterRound);
    }
    assert.equal(axis(army({ infantry: 1 }), army({ infantry: 1 })).attackerRetreats, 0);
    assert.throws(() => axis(army({ tank: 1 }, { retreat: { afterRound: 0 } }), army({ tank: 1 })), {
      field: "attacker.retreat.afterRound",
    });
  });

  test("two kinds of hit at once lose none, on every run", () => {
    const run = () =>
      axis(army({ carrier: 1, fighter: 2, destroyer: 1 }), army({ carrier: 1, fighter: 2, cruiser: 1 }));
    assert.equal(percent(run().attackerWins), "21.9");
    assert.deepEqual(run(), run());
  });

  test("infantry loses its support when the artillery dies first", () => {
    assert.equal(
      percent(axis(army({ artillery: 2, infantry: 3 }, { order: "listed" }), army({ infantry: 4 })).attackerWins),
      "56.1",
    );
  });

  test("submerging submarines do not end the battle for the ships beside them", () => {
    const result = axis(army({ cruiser: 1 }), army({ submarine: 2, cruiser: 1 }, { submerge: true }));
    assertClose(result, {
      attackerWins: 1 / 3,
      defenderWins: 1 / 3,
      stalemate: 1 / 3,
      defender: { expectedSurvivors: [2, 1 / 3] },
    });
    // These never get to submerge, so sinking the destroyer is a win.
    assertClose(axis(army({ submarine: 1 }, { submerge: true }), army({ destroyer: 1 })).attackerWins, 0.4);
  });
});

describe("overrides", () => {
  const one = (unit) => ({ units: [{ count: 1, ...unit }] });
  const same = (game, unit, twin, defender, theatre) => {
    const [result, expected] = [unit, twin].map((own) => battle({ game, theatre, attacker: one(own), defender }));
    assert.equal(result.attackerWins, expected.attackerWins);
  };

  test("a positive modifier is better, whichever way the die is read", () => {
    same(AXIS, { type: "infantry", modifier: 2 }, { type: "tank" }, army({ infantry: 1 }));
    same(TWILIGHT, { type: "carrier", modifier: 2 }, { type: "cruiser" }, army({ cruiser: 1 }));
  });

  test("a flagship needs its value", () => {
    same(TWILIGHT, { type: "flagship", hitsOn: 3, dice: 3 }, { type: "war-sun" }, army({ cruiser: 3 }));
    assert.throws(() => battle({ game: TWILIGHT, attacker: army({ flagship: 1 }), defender: army({}) }), {
      field: "attacker.units[0].hitsOn",
    });
  });

  test("a damaged battleship has one hit point", () => {
    same(AXIS, { type: "battleship", damage: 1 }, { type: "cruiser", hitsOn: 4 }, army({ cruiser: 1 }));
  });

  test("a unit that only fires a volley takes them there, and one that fights does not", () => {
    const fighter = (defender) => axis(army({ fighter: 1 }), defender).attacker.survivors[0];
    assertClose(
      [fighter(one({ type: "antiaircraft" })), fighter(one({ type: "antiaircraft", hitsOn: 2 }))],
      [1 / 6, 2 / 6],
    );
    const barrage = battle({
      game: TWILIGHT,
      attacker: { ...one({ type: "destroyer", modifier: -9 }), retreat: { afterRound: 1 } },
      defender: army({ fighter: 1 }),
    });
    assertClose(barrage.attackerWins, 1 - 0.8 ** 2);
  });
});

describe("theatres", () => {
  test("are inferred from the units", () => {
    assert.equal(axis(army({ tank: 1, cruiser: 1 }), army({ fighter: 1 })).attacker.survivors.length, 2);
    assert.equal(axis(army({ fighter: 1, cruiser: 1 }), army({ fighter: 1 })).captures, undefined);
    assert.throws(() => axis(army({ fighter: 1 }), army({ fighter: 1 })), { field: "theatre", message: /land, sea/ });
  });

  test("refuse a unit that does not belong", () => {
    assert.throws(() => axis(army({ cruiser: 1 }), army({ destroyer: 1, bomber: 1 })), {
      field: "defender.units[1].type",
      message: /"bomber" does not belong/,
    });
    assert.throws(() => axis(army({ tank: 1 }), army({ carrier: 1 }), { theatre: "land" }), {
      field: "defender.units[0].type",
    });
  });

  test("take names in any case, with stray spaces", () => {
    const typed = battle({
      game: " Twilight Imperium 4",
      theatre: "SPACE ",
      attacker: army({ " War Sun": 1 }),
      defender: army({ Cruiser: 2 }),
    });
    assert.deepEqual(
      typed,
      battle({ game: TWILIGHT, attacker: army({ "war-sun": 1 }), defender: army({ cruiser: 2 }) }),
    );
  });
});

describe("rule sets", () => {
  const isValid = new Ajv().compile(JSON.parse(readFileSync("rule-set.schema.json", "utf8")));
  const sides = {
    attacker: army({ infantry: 3, artillery: 1, fighter: 1 }),
    defender: army({ infantry: 3, antiaircraft: 1 }),
  };

  test("the built-in ones and the docs' own fit the schema, and a misspelt one does not", () => {
    for (const game of [
      ...games(),
      ...["castles", "dungeon"].map((name) => JSON.parse(readFileSync(`docs/examples/${name}.json`, "utf8"))),
    ])
      assert.ok(isValid(game), JSON.stringify(isValid.errors));
    for (const change of [{ theaters: [] }, { formatVersion: 3 }, { attackerNote: null }])
      assert.ok(!isValid({ ...axisRules(), ...change }));
  });

  test("no solver knows a name", () => {
    const renamed = (value) =>
      JSON.parse(
        JSON.stringify(value).replace(
          /infantry|artillery|antiaircraft|aircraft|land|axis/g,
          (name) => `x${name.length}${name[1]}`,
        ),
      );
    const input = { game: axisRules(), ...sides };
    assert.deepEqual(battle(renamed(input)), battle({ ...input, game: AXIS }));
  });

  test("a mistake in one names its place", () => {
    const mistakes = {
      "game.formatVersion": (game) => Object.assign(game, { formatVersion: 3 }),
      "game.units[0].attack": (game) => Object.assign(game.units[0], { attack: 7 }),
      "game.units[0].defense": (game) => Object.assign(game.units[0], { defense: 1 }),
      "game.units[1]": (game) => Object.assign(game.units[1], { type: "Infantry" }),
      "game.units[3].abilities[0].name": (game) => Object.assign(game.units[3].abilities[0], { name: "flak" }),
      "game.theatres[0].attacker[5]": (game) => game.theatres[0].attacker.push("horse"),
      "game.theatres[1].detectors[0]": (game) => Object.assign(game.theatres[1], { detectors: ["sonar"] }),
      "game.theatres[0].volleys[0].joinsRoundOne": (game) =>
        Object.assign(game.theatres[0].volleys[0], { joinsRoundOne: true }),
      "game.dice.attackerDice": (game) => Object.assign(game.dice, { hit: "compare" }),
    };
    for (const [field, spoil] of Object.entries(mistakes)) {
      const game = axisRules();
      spoil(game);
      assert.throws(() => battle({ game, ...sides }), { field, code: "invalid-input" });
    }
  });
});
