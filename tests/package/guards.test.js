// Rule sets at the edge of what the engine can do get the right answer or an error, never a wrong one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { battle } from "oddsmith";
import { army, assertClose } from "../support/battles.js";
import { GAMES } from "../support/random.js";

const withRules = (game, rules) => ({ ...game, effects: [{ id: "edge", name: "Edge", rules }] });
const guards = (sides, figures, rules) =>
  withRules(
    {
      formatVersion: 2,
      id: "house",
      name: "House rules",
      dice: { sides, hit: "atMost" },
      units: [{ type: "guard", ...figures }],
      theatres: [{ id: "field", attacker: ["guard"], defender: ["guard"] }],
    },
    rules,
  );
const EDGE = { effects: ["edge"] };

test("pruning keeps the only way out of a state, however unlikely", () => {
  // Only eleven hits of eleven dice get past, once in 1e22 rounds.
  const ward = [{ when: "hit", do: "cancel", amount: 10 }];
  const fight = (figures, attacker, defender) => battle({ game: guards(100, figures, ward), attacker, defender });
  assertClose(fight({ attack: 1 }, army({ guard: 11 }), army({ guard: 1 }, EDGE)), { attackerWins: 1, errorBound: 0 });
  const both = army({ guard: 11 }, EDGE);
  assertClose(fight({ attack: 1, defence: 1 }, both, both), { attackerWins: 0.5, defenderWins: 0.5, errorBound: 0 });
});

test("dice that effects add count towards the limit on a side's dice", () => {
  const game = guards(6, { attack: 1, defence: 1 }, Array(8).fill({ when: "roll", do: "diceEach", amount: 100 }));
  assert.throws(() => battle({ game, attacker: army({ guard: 900 }, EDGE), defender: army({ guard: 900 }) }), {
    code: "too-large",
    message: /dice/,
  });
});

test("where groups fire in turn, an effect that cannot act is refused", () => {
  for (const rule of [
    { when: "roll", do: "bonus" },
    { when: "rolled", do: "lift", uses: 1 },
    { when: "hit", do: "cancel", uses: 1 },
    { when: "sustain", do: "destroyIt" },
    { when: "loss", do: "hit" },
    { when: "start", do: "lend", extraDice: 1 },
    { when: "roundEnd", do: "repair", rested: true },
  ]) {
    const [game, cruiser] = [withRules(GAMES["eclipse-2"], [rule]), army({ cruiser: 1 })];
    for (const role of ["attacker", "defender"])
      assert.throws(() => battle({ game, attacker: cruiser, defender: cruiser, [role]: { ...cruiser, ...EDGE } }), {
        field: `${role}.effects`,
        messageId: "effect-in-turn",
      });
  }
});

test("under low luck, an effect that looks at single dice is refused", () => {
  const game = guards(6, { attack: 2, defence: 2 }, [{ when: "rolled", do: "rollAgain", uses: 1 }]);
  const sides = { attacker: army({ guard: 2 }, EDGE), defender: army({ guard: 2 }) };
  assert.throws(() => battle({ game, ...sides, options: { lowLuck: true } }), { messageId: "effect-low-luck" });
});

test("a reroll has no amount", () => {
  const game = guards(6, { attack: 2, defence: 2 }, [{ when: "roll", do: "reroll", amount: 2 }]);
  assert.throws(() => battle({ game, attacker: army({ guard: 1 }, EDGE), defender: army({ guard: 1 }) }), {
    field: "game.effects[0].rules[0].amount",
  });
});
