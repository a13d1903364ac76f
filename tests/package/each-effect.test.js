// Every built-in effect by itself, and the actions in mixes that no game has, against the referee.
import { describe, test } from "node:test";
import { games } from "oddsmith";
import { army, check, TWILIGHT } from "../support/battles.js";
import { battlesWith, randomHouseEffects } from "../support/random-effects.js";
import { assertIsRefereed } from "../support/refereed.js";

for (const game of games().filter(({ effects, theatres }) => effects?.length > 0 && !theatres[0].initiative)) {
  describe(game.id, () => {
    for (const effect of game.effects)
      test(`${effect.id} matches the referee`, () => check(12, battlesWith(game.id, effect), assertIsRefereed));
  });
}

test("random effects of one's own match the referee", () => {
  check(300, randomHouseEffects(), assertIsRefereed);
});

test("a barrage that also destroys infantry matches the referee, under low luck too", () => {
  const attacker = army({ infantry: 3, flagship: 1 }, { faction: "nekro" });
  const defender = army({ "destroyer-2": 2 }, { faction: "argent" });
  for (const lowLuck of [false, true])
    assertIsRefereed({ game: TWILIGHT, theatre: "space", attacker, defender, options: { lowLuck } });
});
