// Seeded random battles of the sizes that a game ends with.

/** @typedef {import("../js/battles/core.ts").Battle} Battle */
/** @typedef {(count: number) => number} Random A whole number under `count`. */

/** @param {number} seed @returns {Random} */
export function seeded(seed) {
  let state = seed;
  return (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
}

/** So many of the pieces in a player's box. @param {Random} random @param {number} size @param {Record<string, number>} box */
function draw(random, size, box) {
  const pieces = Object.entries(box).flatMap(([type, count]) => Array(count).fill(type));
  const drawn = Array.from({ length: size }, () => pieces.splice(random(pieces.length), 1)[0]);
  const units = Object.keys(box).map((type) => ({ type, count: drawn.filter((own) => own === type).length }));
  return units.filter(({ count }) => count > 0);
}

const AT_SEA = { submarine: 8, destroyer: 7, cruiser: 3, carrier: 3, fighter: 7, battleship: 2 };
const IN_SPACE = { fighter: 10, destroyer: 4, cruiser: 4, carrier: 3, dreadnought: 5, "war-sun": 1 };
const CARDS = [
  "direct-hit",
  "shields-holding",
  "morale-boost",
  "duranium-armor",
  "emergency-repairs",
  "assault-cannon",
];

/** @type {Record<string, (random: Random, size: number) => Battle>} */
export const LATE_BATTLES = {
  sea: (random, size) => ({
    game: "axis-allies-1942",
    theatre: "sea",
    attacker: { units: draw(random, size, AT_SEA) },
    defender: { units: draw(random, size, AT_SEA) },
  }),
  space(random, size) {
    const side = () => ({ units: draw(random, size, IN_SPACE), effects: CARDS.filter(() => random(4) === 0) });
    return { game: "twilight-imperium-4", theatre: "space", attacker: side(), defender: side() };
  },
  eclipse(random, size) {
    /** @param {Record<string, number>} box */
    const side = (box) => ({
      units: draw(random, size, box).map((ship) => {
        const slots = ship.type === "interceptor" ? 0 : ship.type === "dreadnought" ? 2 : 1;
        const cannons = {
          [["ion", "plasma", "plasma", "soliton", "antimatter"][random(5)] ?? ""]: 1 + random(1 + slots),
        };
        const figures = {
          initiative: 1 + random(5),
          hull: slots + random(3),
          computer: random(4),
          shield: random(2 + slots) >> 1,
        };
        return { ...ship, ...figures, cannons };
      }),
    });
    const ships = { interceptor: 8, cruiser: 4, dreadnought: 2 };
    return { game: "eclipse-2", attacker: side(ships), defender: side({ ...ships, starbase: 4 }) };
  },
};
