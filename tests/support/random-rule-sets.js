// Small games of the kind that the plain minimax knows, with a battle in each.
import fc from "fast-check";
import { between, flag, some, sometimes } from "./random.js";

export const TYPES = ["a", "b", "c", "d"];
const CARDS = [
  { id: "boost", name: "Boost", rules: [{ when: "roll", do: "bonus", uses: 1 }] },
  { id: "shield", name: "Shield", rules: [{ when: "hit", do: "cancel", uses: 1 }] },
];

const names = fc.subarray(TYPES, { minLength: 1, maxLength: 2 });
const unit = fc.record({
  attack: between(1, 4),
  defence: between(1, 4),
  cost: between(1, 9),
  hp: fc.constantFrom(1, 1, 1, 2),
  dice: fc.constantFrom(1, 1, 1, 1, 2),
});

/** Cards are left to games without first strikes or restricted hits, where the rules leave no doubt about them. */
const atSea = fc.record({
  targeting: fc.tuple(names, names).map(([cannotHit, needsDetectorToHit]) => [
    { units: ["a"], cannotHit },
    { units: ["b"], needsDetectorToHit },
  ]),
  firstStrike: sometimes(fc.constant(["a"])),
  detectors: fc.constant(["c"]),
});

export const randomGames = fc
  .record({
    units: fc.tuple(...TYPES.map(() => unit)),
    sea: fc.oneof(fc.constant(undefined), atSea),
    captures: fc.oneof(fc.constant(undefined), names),
    supports: sometimes(between(2, 4).map((hitsOn) => [{ from: ["b"], to: ["d"], hitsOn }])),
    attackerRollsFirst: fc.boolean(),
  })
  .map(({ units, sea, ...keys }) => ({
    formatVersion: 2,
    id: "random",
    name: "Random",
    dice: { sides: 6, hit: "atMost" },
    repairs: true,
    units: units.map((figures, place) => ({ type: TYPES[place], ...figures })),
    theatres: [
      { id: "field", attacker: TYPES, defender: TYPES, retreat: { sides: ["attacker", "defender"] }, ...sea, ...keys },
    ],
    effects: sea ? [] : CARDS,
  }));

export const armyOf = (types) => ({
  units: [...new Set(types)].map((type) => ({ type, count: types.filter((own) => own === type).length })),
});
export const randomArmies = (most) => some(fc.constantFrom(...TYPES), most).map(armyOf);

export function randomGameBattles(most) {
  const side = fc.tuple(randomArmies(most), flag, flag);
  return fc.tuple(randomGames, side, side).map(([game, ...sides]) => {
    const [attacker, defender] = sides.map(([army, ...has]) => ({
      ...army,
      effects: game.effects.filter((_, card) => has[card]).map(({ id }) => id),
    }));
    return { game, attacker, defender };
  });
}
