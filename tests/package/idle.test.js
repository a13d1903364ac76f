// What cannot take part in a battle must not change its odds.
import { test } from "node:test";
import fc from "fast-check";
import { battle, campaign } from "oddsmith";
import { assertClose, check, OUTCOMES, TWILIGHT } from "../support/battles.js";
import { GAMES, randomBattles, randomEclipse, randomFactions } from "../support/random.js";
import { randomCampaigns } from "../support/random-campaigns.js";
import { randomHouseEffects, ruleWithUnits } from "../support/random-effects.js";

const roles = fc.constantFrom("attacker", "defender");

function odds(input) {
  if (input.then) {
    const { held, expectedSwing } = campaign(input);
    return [held, expectedSwing];
  }
  const { attacker, defender, ...result } = battle(input);
  return [
    ...[...OUTCOMES, "success", "expectedRounds"].map((key) => result[key]),
    attacker.expectedCostLost,
    defender.expectedCostLost,
  ];
}

const changed = (input, role, keys) => ({ ...input, [role]: { ...input[role], ...keys } });
const assertSame = (one, other) => assertClose(odds(one), odds(other), 1e-8);

const campaigns = randomCampaigns();
for (const [kind, battles] of Object.entries({
  ...randomBattles(3),
  fleets: randomFactions("space"),
  troops: randomFactions("ground"),
  house: randomHouseEffects(),
  eclipse: randomEclipse(),
  campaigns: fc.oneof(campaigns.land, campaigns.landing, campaigns["gained units"], campaigns["cargo on board"]),
})) {
  test(`an empty group changes nothing, whatever its keys: ${kind}`, () => {
    check(80, battles, battles, roles, fc.nat(), fc.nat(), (input, donor, role, which, place) => {
      const isAlike =
        donor.theatre === input.theatre && (donor.game?.id ?? donor.game) === (input.game?.id ?? input.game);
      const { units } = input[role];
      const groups = isAlike && donor[role].faction === input[role].faction ? donor[role].units : units;
      const empty = { ...groups[which % groups.length], count: 0 };
      if (role === "attacker" && input.theatre === "land" && /infantry|artillery|tank/.test(empty.type))
        empty.seaborne = which % 3 > 0;
      assertSame(changed(input, role, { units: units.toSpliced(place % (units.length + 1), 0, empty) }), input);
    });
  });
}

test("an empty group of an upgrade does not upgrade the units that arrive", () => {
  const defender = { units: [{ type: "infantry", count: 1 }], effects: ["sol-commander"] };
  const input = { game: TWILIGHT, theatre: "ground", attacker: { units: [{ type: "mech", count: 1 }] }, defender };
  assertSame(changed(input, "defender", { units: [...defender.units, { type: "infantry-2", count: 0 }] }), input);
});

for (const theatre of ["space", "ground"]) {
  test(`an effect for another theatre, role or enemy changes nothing: ${theatre}`, () => {
    check(80, randomFactions(theatre), roles, (input, role) => {
      const [own, enemy] = [input[role], input[role === "attacker" ? "defender" : "attacker"]];
      const isIdle = (rule) =>
        (rule.theatre ?? theatre) !== theatre || (rule.side ?? role) !== role || rule.notAgainst === enemy.faction;
      const idle = GAMES[TWILIGHT].effects.filter(
        ({ faction = own.faction, rules }) => faction === own.faction && rules.every(isIdle),
      );
      assertSame(changed(input, role, { effects: [...own.effects, ...idle.map(({ id }) => id)] }), input);
    });
  });
}

test("an effect for units that the side has not got changes nothing", () => {
  check(150, randomHouseEffects(ruleWithUnits), (given) => {
    const named = given.game.effects[0].rules.flatMap(({ units }) => units);
    const units = given.attacker.units.filter(({ type }) => !named.includes(type));
    assertSame(
      changed(given, "attacker", { units, effects: ["ours"] }),
      changed(given, "attacker", { units, effects: [] }),
    );
  });
});
