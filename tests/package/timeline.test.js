// A timeline ends where its battle does, also where effects change the armies or keep it from ever ending.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { battle, battleTimeline } from "oddsmith";
import { army, assertClose, check, OUTCOMES, sum } from "../support/battles.js";
import { between, flag, randomEclipse, randomFactions } from "../support/random.js";
import { randomHouseEffects } from "../support/random-effects.js";

const REGROWTH = {
  formatVersion: 2,
  id: "house",
  name: "House rules",
  dice: { sides: 6, hit: "atMost" },
  units: [
    { type: "goblin", attack: 2, defence: 2 },
    { type: "troll", attack: 3, defence: 3, hp: 2 },
  ],
  theatres: [{ id: "field", attacker: ["goblin", "troll"], defender: ["goblin", "troll"] }],
  effects: [{ id: "regrowth", name: "Regrowth", rules: [{ when: "roundEnd", do: "repair" }] }],
};
const trolls = (goblin, holdSustain) => army({ goblin, troll: 1 }, { effects: ["regrowth"], holdSustain });
const horde = fc.tuple(between(0, 2), flag).map((figures) => trolls(...figures));

for (const [kind, battles] of Object.entries({
  endless: fc.record({ game: fc.constant(REGROWTH), attacker: horde, defender: horde }),
  fleets: randomFactions("space"),
  house: randomHouseEffects(),
  eclipse: randomEclipse(),
})) {
  test(`a timeline ends where the battle does: ${kind}`, () => {
    check(50, battles, (input) => {
      const [result, [last]] = [battle(input), battleTimeline(input, [20_000])];
      for (const key of OUTCOMES) assertClose(last[key], result[key], 1e-8, key);
      assertClose(last.ongoing, 0, 1e-8);
      assert.ok(battleTimeline(input).at(-1).ongoing <= 1e-3);
      for (const role of ["attacker", "defender"])
        assertClose(
          last[role].expectedUnits,
          sum(result[role].survivors.map((chance, left) => chance * left)),
          1e-8,
          role,
        );
    });
  });
}

test("a position that can never end is a stalemate from the round that reaches it", () => {
  // The goblin falls half the time, and the troll does if both dice hit, 1 time in 6.
  const [first] = battleTimeline({ game: REGROWTH, attacker: trolls(1, true), defender: trolls(0) }, [1]);
  assertClose(first, { attackerWins: 1 / 6, stalemate: 5 / 12, ongoing: 5 / 12 });
});
