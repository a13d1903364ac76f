// `unitsNeeded` against a plain count upwards, where a further unit changes more than the dice.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { battle, campaign, unitsNeeded } from "oddsmith";
import { AXIS, army, check } from "../support/battles.js";
import { between, randomEclipse, randomFactions } from "../support/random.js";
import { randomCampaigns } from "../support/random-campaigns.js";
import { randomHouseEffects, ruleWithUnits } from "../support/random-effects.js";

/** The side's chance with 0 to `most` in its first group. */
const chancesOf = (input, side, most) =>
  Array.from({ length: most + 1 }, (_, count) => {
    const { units } = input[side];
    const sized = { ...input, [side]: { ...input[side], units: units.with(0, { ...units[0], count }) } };
    const held = input.then ? campaign(sized).held : battle(sized).success;
    return side === "attacker" ? held : 1 - held;
  });

function assertFewest(input, side, chances, target) {
  assert.equal(
    unitsNeeded(input, { unit: 0, side, target }),
    chances.findIndex((chance) => chance >= target),
  );
}

const campaigns = randomCampaigns();
for (const [kind, battles] of Object.entries({
  fleets: randomFactions("space"),
  troops: randomFactions("ground"),
  "effects of units": randomHouseEffects(ruleWithUnits),
  eclipse: randomEclipse(),
  campaigns: fc.oneof(
    campaigns.land,
    campaigns.carriers,
    campaigns.spoils,
    campaigns.landing,
    campaigns["cargo on board"],
  ),
})) {
  test(`the units needed are the fewest that are enough: ${kind}`, () => {
    check(30, battles, fc.constantFrom("attacker", "defender"), between(0, 3), (input, side, count) => {
      const chances = chancesOf(input, side, 3);
      fc.pre(chances[count] > 1e-3);
      assertFewest(input, side, chances, chances[count] - 1e-7);
    });
  });
}

test("the fewest are found where a larger first wave holds less often", () => {
  // A first wave that just wins keeps the strong second one away, and is too weak for the counter-attack.
  const input = {
    game: AXIS,
    theatre: "land",
    attacker: army({ infantry: 1 }),
    defender: army({ infantry: 6 }),
    then: [
      { kind: "wave", attacker: army({ tank: 5, infantry: 4 }) },
      { kind: "counter", attacker: army({ tank: 6 }) },
    ],
  };
  const chances = chancesOf(input, "attacker", 22);
  assert.ok(chances.some((chance, count) => chance < chances[count - 1] - 0.01));
  for (const chance of chances) assertFewest(input, "attacker", chances, chance - 1e-7);
});
