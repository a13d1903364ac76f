// Plays Eclipse's fleets with sampled dice, by the script in src/engine/policy/script.rs. It knows no neutrals or effects.
import { sum } from "./battles.js";
import { sampled } from "./referee/dice.js";
import { ROLES, ruleSetOf } from "./referee/muster.js";

const D6 = Array(6).fill(1 / 6);
const isAlive = ({ points }) => points > 0;
const strength = ({ faces, damage = 1 }) => (faces ? Math.max(...faces.map(({ damage = 0 }) => damage)) : damage);

/** For each trial, the ships left in each group, as `{attacker, defender}`. */
export function simulateFleets(battle, trials, seed) {
  const groups = groupsOf(battle);
  const ways = sampled(seed);
  return Array.from({ length: trials }, () => ways((pick) => fight(groups, () => 1 + pick(D6)))[0][0]);
}

function groupsOf(battle) {
  const game = ruleSetOf(battle);
  const diceOf = (counts = {}) =>
    Object.entries(counts)
      .flatMap(([name, count]) => Array(count).fill(game.weapons.find((weapon) => weapon.name === name)))
      .sort((one, other) => strength(other) - strength(one));
  return ROLES.flatMap((role) =>
    battle[role].units.map((unit) => {
      const row = game.units.find(({ type }) => type === unit.type);
      const { count, initiative, computer = 0, shield = 0, cannons, missiles } = { ...row, ...unit };
      const whole = unit.hull === undefined ? (row.hp ?? 1) : unit.hull + 1;
      const size = game.theatres[0][role].indexOf(unit.type);
      const threat = (sum(diceOf(cannons).map(strength)) * (1 + computer)) / whole;
      const weapons = { cannons: diceOf(cannons), missiles: diceOf(missiles) };
      return { role, count, initiative, computer, shield, whole, size, threat, hasRift: !!cannons?.rift, ...weapons };
    }),
  );
}

/** Orders kinds of ship as targets. */
function byRule(one, other) {
  if (one.hasRift || other.hasRift) return other.hasRift - one.hasRift || other.size - one.size;
  return one.shield - other.shield || other.threat - one.threat;
}

function fight(groups, roll) {
  // A group's first living ship is its most damaged, since that is the one that is hit.
  const ships = groups
    .toSorted(byRule)
    .flatMap((group) => Array.from({ length: group.count }, () => ({ group, points: group.whole })));
  const fleet = (role) => ships.filter((ship) => ship.group.role === role && isAlive(ship));
  const left = (group) => ships.filter((ship) => ship.group === group && isAlive(ship)).length;
  const goesOn = () => ROLES.every((role) => fleet(role).length > 0);
  const inTurn = groups.toSorted(
    (one, other) => other.initiative - one.initiative || ROLES.indexOf(other.role) - ROLES.indexOf(one.role),
  );
  for (let weapons = "missiles"; goesOn(); weapons = "cannons") {
    for (const group of inTurn) {
      if (!goesOn()) break;
      const dice = group[weapons].flatMap((weapon) => Array(left(group)).fill(weapon));
      const enemies = fleet(ROLES.find((role) => role !== group.role));
      const backlash = sum(dice.map((weapon) => shoot(weapon, roll(), group.computer, enemies)));
      takeBacklash(fleet(group.role), backlash);
    }
  }
  return Object.fromEntries(ROLES.map((role) => [role, groups.filter((group) => group.role === role).map(left)]));
}

/** Assigns one die, and returns the damage that it does to its own side. */
function shoot(weapon, face, computer, enemies) {
  const special = weapon.faces?.[face - 1];
  const reaches = ({ shield }) => special || face === 6 || (face > 1 && face + computer - shield >= 6);
  const target = enemies.find((ship) => isAlive(ship) && reaches(ship.group));
  if (target) target.points -= special ? (special.damage ?? 0) : (weapon.damage ?? 1);
  return special?.backlash ?? 0;
}

/** Destroys the largest rift ships that it can, and puts the rest on the largest that is left. */
function takeBacklash(fleet, damage) {
  const ships = fleet.filter(({ group }) => group.hasRift);
  let rest = damage;
  for (const ship of ships) {
    if (ship.points > rest) continue;
    rest -= ship.points;
    ship.points = 0;
  }
  const largest = ships.find(isAlive);
  if (largest) largest.points -= rest;
}
