// The two usual ways to work out a plain battle. Each returns the attacker's chance to win.

/** @typedef {{ units: { count: number, hit: number }[] }} Side */
/** @typedef {{ attacker: Side, defender: Side }} PlainBattle */

const NEGLIGIBLE = 1e-18;

/** Each unit's chance, in the order of loss. @param {Side} side */
const chancesOf = ({ units }) => Float64Array.from(units.flatMap(({ count, hit }) => Array(count).fill(hit)));

/** By losses taken: the fewest hits worth counting, and the chances from there on. @param {Float64Array} chances */
function volleys(chances) {
  let all = [1];
  return Array.from(chances.toReversed(), (hit) => {
    all = [...all, 0].map((chance, hits) => chance * (1 - hit) + (all[hits - 1] ?? 0) * hit);
    const fewest = all.findIndex((chance) => chance > NEGLIGIBLE);
    return {
      fewest,
      miss: all[0] ?? 0,
      chances: Float64Array.from(all.slice(fewest).filter((chance) => chance > NEGLIGIBLE)),
    };
  }).reverse();
}

/** Exact, in quartic time: each state spreads over every pair of hit counts. @param {PlainBattle} battle */
export function quartic({ attacker, defender }) {
  const [attacks, defences] = [volleys(chancesOf(attacker)), volleys(chancesOf(defender))];
  const last = defences.length;
  const rows = attacks.map(() => new Float64Array(last + 1));
  rows[0]?.set([1]);
  attacks.forEach((attack, lost) => {
    defences.forEach((defence, killed) => {
      const rounds = (rows[lost]?.[killed] ?? 0) / (1 - attack.miss * defence.miss);
      if (rounds < NEGLIGIBLE) return;
      defence.chances.forEach((chance, offset) => {
        const [row, weight] = [rows[lost + defence.fewest + offset], rounds * chance];
        if (!row || weight < NEGLIGIBLE) return;
        for (let hits = 0; hits < attack.chances.length; hits++) {
          const column = Math.min(last, killed + attack.fewest + hits);
          row[column] = /** @type {number} */ (row[column]) + weight * /** @type {number} */ (attack.chances[hits]);
        }
      });
    });
  });
  return rows.reduce((wins, row) => wins + (row[last] ?? 0), 0);
}

/** Rolls 20,000 battles, as most calculators do. @param {PlainBattle} battle */
export function sampled({ attacker, defender }) {
  const trials = 20_000;
  const [attackers, defenders] = [chancesOf(attacker), chancesOf(defender)];
  /** @param {Float64Array} chances @param {number} lost */
  const roll = (chances, lost) => {
    let hits = 0;
    for (let unit = lost; unit < chances.length; unit++)
      hits += Number(Math.random() < /** @type {number} */ (chances[unit]));
    return hits;
  };
  let wins = 0;
  for (let trial = 0; trial < trials; trial++) {
    let [lost, killed] = [0, 0];
    while (lost < attackers.length && killed < defenders.length) {
      const hits = roll(attackers, lost);
      lost += roll(defenders, killed);
      killed += hits;
    }
    if (lost < attackers.length) wins++;
  }
  return wins / trials;
}
