// Battles and house rules drawn at random.
import fc from "fast-check";
import { games } from "oddsmith";
import { AXIS, TWILIGHT } from "./battles.js";

export const GAMES = Object.fromEntries(games().map((game) => [game.id, game]));
const ROLES = ["attacker", "defender"];

export const between = (min, max) => fc.integer({ min, max });
export const sometimes = (values) => fc.oneof({ weight: 3, arbitrary: fc.constant(undefined) }, values);
export const flag = sometimes(fc.constant(true));
export const some = (values, maxLength, minLength = 1) => fc.array(values, { minLength, maxLength });
const retreats = (more) =>
  sometimes(
    fc.record({
      afterRound: sometimes(between(1, 4)),
      atUnitsLeft: fc.option(between(1, 3), { nil: undefined, freq: 2 }),
      belowChance: sometimes(fc.constantFrom(0.21, 0.47)),
      ...more,
    }),
  );

const THEATRES = {
  land: {
    outside: [["cruiser", "battleship"], ["antiaircraft"]],
    options: { keepLandUnit: flag, lowLuckRounds: flag },
    only: "aircraft",
  },
  sea: { orders: { submerge: flag }, options: { stranded: flag }, only: "aircraft" },
  space: {
    outside: [
      ["pds", "pds-2"],
      ["pds", "pds-2"],
    ],
    options: { stranded: flag },
    only: "fighter",
  },
  ground: {
    outside: [
      ["dreadnought", "war-sun", "flagship", "fighter", "cruiser"],
      ["pds", "pds-2"],
    ],
    only: "mech",
  },
};

export function sideIn(game, theatre, index, most, groups) {
  const { outside, orders, only } = THEATRES[theatre];
  const place = GAMES[game].theatres.find(({ id }) => id === theatre);
  const fighting = fc.record({
    type: fc.constantFrom(...place[ROLES[index]]),
    count: between(0, most),
    modifier: sometimes(between(0, 1)),
    hp: sometimes(sometimes(between(1, 2))),
    seaborne: theatre === "land" && index === 0 ? sometimes(flag) : fc.constant(undefined),
  });
  const others = fc.record({
    type: fc.constantFrom(...(outside?.[index] ?? place[ROLES[index]])),
    count: between(1, 2),
  });
  const unit = fc.oneof({ weight: 4, arbitrary: fighting }, others).map((unit) => ({
    ...unit,
    ...(unit.type.startsWith("flagship") && { hitsOn: 7, dice: 2 }),
    ...(/fighter|bomber/.test(unit.type) && { seaborne: undefined }),
  }));
  const retreat =
    index === 0 || theatre === "space"
      ? retreats({ whenOnly: sometimes(fc.constant([only])) })
      : fc.constant(undefined);
  const technologies = game === TWILIGHT ? [] : (GAMES[game].effects ?? []).map(({ id }) => id);
  return fc.record({
    units: some(unit, groups),
    ...(technologies.length > 0 && { effects: sometimes(some(fc.constantFrom(...technologies), 3)) }),
    order: fc.constantFrom("usual", "listed"),
    holdSustain: flag,
    retreat,
    ...orders,
  });
}

export function inGame(game, theatre, most, groups = 4) {
  return fc.record({
    game: fc.constant(game),
    theatre: fc.constant(theatre),
    attacker: sideIn(game, theatre, 0, most, groups),
    defender: sideIn(game, theatre, 1, most, groups),
    options: fc.record({ lowLuck: flag, underWay: flag, ...THEATRES[theatre].options }),
  });
}

const inAnyEdition = (...args) =>
  fc.oneof(...[AXIS, "axis-allies-1940", "axis-allies-anniversary"].map((game) => inGame(game, ...args)));

export const plainUnit = (most) =>
  fc.record({
    count: between(0, most),
    hit: between(0, 6).map((sixths) => sixths / 6),
    dice: sometimes(between(1, 3)),
    hp: sometimes(between(1, 3)),
    cost: between(0, 9),
    firstStrike: sometimes(flag),
  });
export const armies = (most) => fc.record({ type: fc.constant("army"), count: between(0, most) });

/** Battles of every kind, with up to `most` units in a group. */
export function randomBattles(most) {
  const sides = (unit) => ({
    attacker: fc.record({ units: some(unit, 4), retreat: retreats() }),
    defender: fc.record({ units: some(unit, 4) }),
  });
  const [bonus, dice] = [sometimes(between(-1, 2)), sometimes(between(1, 3))];
  return {
    plain: fc.record({ ...sides(plainUnit(most)), options: fc.record({ lowLuck: flag }) }),
    risk: fc.record({
      game: fc.constant("risk"),
      ...sides(armies(most)),
      options: fc.record({
        attackerDice: dice,
        defenderDice: dice,
        attackerBonus: bonus,
        defenderBonus: bonus,
        attackerWinsTies: flag,
      }),
    }),
    land: inAnyEdition("land", most),
    sea: inAnyEdition("sea", most),
    space: inGame(TWILIGHT, "space", most),
    ground: inGame(TWILIGHT, "ground", most),
  };
}

export const players = fc.constantFrom(...GAMES[TWILIGHT].factions).chain(({ id, borrows }) => {
  const open = GAMES[TWILIGHT].effects.filter(({ faction }) => !faction || faction === id || borrows);
  return fc.record({
    faction: fc.constant(id),
    effects: fc.array(fc.constantFrom(...open.map(({ id }) => id)), { maxLength: 9, size: "max" }),
  });
});

/** Twilight Imperium with any factions and effects. */
export function randomFactions(theatre) {
  return fc
    .tuple(inGame(TWILIGHT, theatre, 2, 3), players, players, fc.nat(5))
    .map(([battle, attacker, defender, extra]) => {
      const special = [[{ type: "flagship", count: 1 }], [{ type: "mech", count: 1 }], []];
      const side = (role, player) => {
        const own = special[extra % 3].filter(
          ({ type }) => theatre === "ground" || type !== "mech" || ["naaz-rokha", "nomad"].includes(player.faction),
        );
        return { ...battle[role], ...player, units: [...battle[role].units, ...own] };
      };
      return { ...battle, attacker: side("attacker", attacker), defender: side("defender", defender), options: {} };
    });
}

/** Axis & Allies under house rules that no built-in game combines. */
export function randomHouseRules() {
  const types = ["submarine", "destroyer", "fighter", "cruiser", "carrier"];
  const names = fc.subarray(types, { maxLength: 2 });
  const rules = fc.record({
    targeting: fc
      .tuple(names, names, names)
      .map((lists) => lists.map((cannotHit, index) => ({ units: [types[index]], cannotHit }))),
    detectors: names,
    mostDice: sometimes(between(1, 3)),
    mostRounds: sometimes(between(1, 3)),
    retreat: sometimes(fc.record({ sides: fc.constant(ROLES), announced: fc.boolean() })),
    supports: fc.constant([{ from: ["cruiser"], to: ["destroyer", "carrier"], hitsOn: 4 }]),
  });
  return fc.tuple(inGame(AXIS, "sea", 2), rules, sometimes(fc.constant(8))).map(([battle, rules, sides]) => {
    const units = GAMES[AXIS].units.map((unit) => (unit.type === "cruiser" ? { ...unit, sides } : unit));
    const theatres = GAMES[AXIS].theatres.map((theatre) => (theatre.id === "sea" ? { ...theatre, ...rules } : theatre));
    // Which dice add up under low luck is not settled where kinds of hit have the same targets.
    return { ...battle, game: { ...GAMES[AXIS], units, theatres }, options: { stranded: battle.options.stranded } };
  });
}

export function randomEclipse() {
  const weapons = (...names) => sometimes(fc.constantFrom({}, ...names.map((name) => ({ [name]: 1 }))));
  const ships = (...types) =>
    fc.record({
      type: fc.constantFrom(...types),
      count: fc.constantFrom(1, 1, 2),
      initiative: sometimes(between(0, 4)),
      hull: sometimes(between(0, 2)),
      computer: sometimes(between(0, 3)),
      shield: sometimes(between(0, 2)),
      cannons: fc.constantFrom(
        { ion: 1 },
        { ion: 1 },
        { plasma: 1 },
        { antimatter: 1 },
        { rift: 1 },
        { ion: 1, soliton: 1 },
        {},
      ),
      missiles: weapons("ion", "plasma"),
      repair: sometimes(between(0, 2)),
    });
  const side = (...types) =>
    fc.record({
      units: fc.uniqueArray(ships(...types), { minLength: 1, maxLength: 2, selector: ({ type }) => type }),
      effects: sometimes(fc.constant(["antimatter-splitter"])),
    });
  const neutral = fc.record({
    units: fc.constantFrom(
      [{ type: "ancient", count: 1 }],
      [{ type: "guardian", count: 1 }],
      [{ type: "ancient-advanced", count: 2 }],
    ),
  });
  const players = ["interceptor", "cruiser", "dreadnought"];
  return fc.record({
    game: fc.constant("eclipse-2"),
    attacker: side(...players),
    defender: fc.oneof({ weight: 3, arbitrary: side(...players, "starbase") }, neutral),
  });
}
