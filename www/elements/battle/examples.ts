// What each kind of battle opens on.
import type { Battle, RuleSet, Side, Theatre } from "../engine/core.ts";

export const PLAIN_EXAMPLE: Battle = {
  attacker: {
    units: [
      { name: "Infantry", count: 6, hit: "1/6", cost: 3 },
      { name: "Tanks", count: 2, hit: "1/2", cost: 6 },
    ],
  },
  defender: { units: [{ name: "Infantry", count: 6, hit: "1/3", cost: 3 }] },
};

type Counts = Record<string, number>;

const EXAMPLES: Record<string, [attacker: Counts, defender: Counts]> = {
  "risk/land": [{ army: 10 }, { army: 8 }],
  "axis-allies-1942/land": [
    { infantry: 5, artillery: 2, tank: 2, fighter: 1 },
    { infantry: 7, tank: 1, fighter: 1 },
  ],
  "axis-allies-1942/sea": [
    { submarine: 2, destroyer: 1, fighter: 2, battleship: 1 },
    { destroyer: 1, carrier: 1, cruiser: 1, fighter: 2, transport: 1 },
  ],
  "twilight-imperium-4/space": [
    { fighter: 3, carrier: 1, dreadnought: 2 },
    { destroyer: 2, cruiser: 2, dreadnought: 1, pds: 1 },
  ],
  "twilight-imperium-4/ground": [
    { infantry: 3, mech: 1 },
    { infantry: 4, pds: 1 },
  ],
};

/** A game of the host's own opens on a few of each side's first unit. */
export function armiesFor(rules: RuleSet, theatre: Theatre, isBuiltIn: boolean): Pick<Battle, "attacker" | "defender"> {
  const few = ([type]: string[], count: number): Counts => (type === undefined ? {} : { [type]: count });
  const known = isBuiltIn ? EXAMPLES[`${rules.id}/${theatre.id}`] : undefined;
  const [attacker, defender] = known ?? [few(theatre.attacker, 3), few(theatre.defender, 2)];
  const side = (counts: Counts): Side => ({ units: Object.entries(counts).map(([type, count]) => ({ type, count })) });
  return { attacker: side(attacker), defender: side(defender) };
}
