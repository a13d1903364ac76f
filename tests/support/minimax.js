// Where groups fire in turn: every face of every die, every assignment, and worths that are iterated until they settle.

import { everyWay } from "./referee/dice.js";
import { ROLES, ruleSetOf } from "./referee/muster.js";

const compare = (one, other) => one.map((part, index) => part - other[index]).find(Boolean) ?? 0;

/** The attacker's chance to win with best play by both. */
export function minimax(battle) {
  const game = ruleSetOf(battle);
  const [theatre] = game.theatres;
  const groups = ROLES.flatMap((role, side) =>
    battle[role].units.map((unit) => {
      const row = game.units.find(({ type }) => type === unit.type);
      const splits = battle[role].effects?.includes("antimatter-splitter");
      const whole = unit.hull === undefined ? (row.hp ?? 1) : unit.hull + 1;
      return {
        computer: 0,
        shield: 0,
        ...row,
        ...JSON.parse(JSON.stringify(unit)),
        side,
        splits,
        whole,
        size: theatre[role].indexOf(unit.type),
      };
    }),
  );
  const ships = groups.flatMap((group) => Array(group.count).fill(group));
  const inTurn = groups.toSorted((one, other) => other.initiative - one.initiative || other.side - one.side);
  const turns = ["missiles", "cannons"].flatMap((battery) => inTurn.map((group) => ({ group, battery })));
  const alive = (points, test) => [...ships.keys()].filter((ship) => points[ship] > 0 && test(ships[ship]));
  const weaponsOf = (group, battery) =>
    Object.entries(group[battery] ?? {}).flatMap(([name, count]) =>
      Array(count).fill(game.weapons.find((weapon) => weapon.name === name)),
    );

  /** Every way to put each wound on a ship that it can hit. */
  const assignments = (points, wounds, side) =>
    wounds.reduce(
      (all, { damage, reaches }) => {
        const targets = alive(points, (ship) => ship.side === side && reaches(ship));
        const next =
          targets.length === 0
            ? all
            : all.flatMap((before) => targets.map((ship) => before.with(ship, Math.max(0, before[ship] - damage))));
        return [...new Map(next.map((one) => [String(one), one])).values()];
      },
      [points],
    );
  /** A neutral destroys the largest ships that it can, and puts the rest on the largest and most damaged. */
  const asNeutral = (points, options) => {
    const order = [...ships.keys()].sort(
      (one, other) => ships[other].size - ships[one].size || points[one] - points[other],
    );
    const sizes = [...new Set(order.map((ship) => ships[ship].size))];
    const score = (after) => [
      ...sizes.map((size) => -alive(after, (ship) => ship.size === size).length),
      ...order.map((ship) => -after[ship]),
    ];
    return options.reduce((best, next) => (compare(score(next), score(best)) > 0 ? next : best));
  };

  const fire = (points, { group, battery }) => {
    const dice = alive(points, (ship) => ship === group).flatMap(() => weaponsOf(group, battery));
    const rolls = new Map();
    for (const [faces, chance] of everyWay((pick) => dice.map(({ name }) => [name, 1 + pick(Array(6).fill(1 / 6))]))) {
      const key = String(faces.sort());
      rolls.set(key, [faces, (rolls.get(key)?.[1] ?? 0) + chance]);
    }
    return [...rolls.values()].map(([faces, chance]) => {
      const [wounds, backlash] = [[], []];
      for (const [name, face] of faces) {
        const weapon = game.weapons.find((weapon) => weapon.name === name);
        const special = weapon.faces?.[face - 1];
        const reaches = ({ shield }) =>
          special || face === 6 || (face > 1 && face + group.computer - shield >= theatre.initiative.hitsOn);
        const damage = special ? (special.damage ?? 0) : (weapon.damage ?? 1);
        const splits = group.splits && name === "antimatter" && battery === "cannons";
        wounds.push(...(splits ? Array(damage).fill({ damage: 1, reaches }) : damage ? [{ damage, reaches }] : []));
        if (special?.backlash) backlash.push({ damage: special.backlash, reaches: ({ cannons }) => cannons?.rift });
      }
      const own = asNeutral(points, assignments(points, backlash, group.side));

      const options = assignments(own, wounds, 1 - group.side);
      return [group.neutral ? [asNeutral(own, options)] : options, chance];
    });
  };

  const nodes = new Map();
  const nodeOf = (points, turn) => {
    const [attackers, defenders] = [0, 1].map((side) => alive(points, (ship) => ship.side === side).length);
    if (attackers === 0 || defenders === 0) return { worth: Number(attackers > 0) };
    const key = `${turn} ${points}`;
    if (!nodes.has(key)) nodes.set(key, { points, turn, worth: 0 });
    return nodes.get(key);
  };
  const root = nodeOf(
    ships.map(({ whole, damage = 0 }) => whole - damage),
    0,
  );
  for (const node of nodes.values()) {
    const next = node.turn + 1 < turns.length ? node.turn + 1 : groups.length;
    const repaired = (points) =>
      points.map((left, ship) => left && Math.min(ships[ship].whole, left + (ships[ship].repair ?? 0)));
    node.rolls = fire(node.points, turns[node.turn]).map(([options, chance]) => [
      options.map((points) => nodeOf(node.turn + 1 === turns.length ? repaired(points) : points, next)),
      chance,
    ]);
  }
  for (let change = 1; change > 1e-14; ) {
    change = 0;
    for (const node of [...nodes.values()].reverse()) {
      const best = turns[node.turn].group.side === 0 ? Math.max : Math.min;
      const worth = node.rolls.reduce(
        (sum, [options, chance]) => sum + chance * best(...options.map(({ worth }) => worth)),
        0,
      );
      [change, node.worth] = [Math.max(change, Math.abs(worth - node.worth)), worth];
    }
  }
  return root.worth;
}
