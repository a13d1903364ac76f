// What the benchmark runs. Each series is one kind of call at growing sizes.

/** @typedef {import("../js/battles/core.ts").Battle} Battle */
/** @typedef {typeof import("../js/index.ts")} Api */
/** @typedef {{ sizes: number[], call(api: Api, size: number): unknown }} Series */

/** @param {number} size @param {Record<string, number>} shares */
const typed = (size, shares) => ({
  units: Object.entries(shares).map(([type, share]) => ({ type, count: Math.round(size * share) })),
});

/** @param {string} game @param {Record<string, number>} attacker @returns {(size: number) => Battle} */
const inGame =
  (game, attacker, defender = attacker) =>
  (size) => ({ game, attacker: typed(size, attacker), defender: typed(size, defender) });

/** Mixed armies, with the defender nine tenths as many. @param {number} size */
export function plain(size) {
  /** @param {[share: number, sixths: number][]} groups */
  const side = (groups) => ({
    units: groups.map(([share, sixths]) => ({ count: Math.round(size * share), hit: sixths / 6, cost: 2 * sixths })),
  });
  return {
    attacker: side([
      [0.6, 1],
      [0.4, 3],
    ]),
    defender: side([
      [0.7, 2],
      [0.2, 3],
    ]),
  };
}

const AXIS = "axis-allies-1942";
export const GAMES = {
  risk: inGame("risk", { army: 1 }),
  land: inGame(
    AXIS,
    { infantry: 0.6, artillery: 0.1, tank: 0.2, fighter: 0.1 },
    { infantry: 0.8, fighter: 0.1, antiaircraft: 0.02 },
  ),
  sea: inGame(AXIS, { submarine: 0.27, destroyer: 0.23, cruiser: 0.1, carrier: 0.1, fighter: 0.2, battleship: 0.1 }),
  "sea, no destroyers": inGame(AXIS, { submarine: 0.33, fighter: 0.33, cruiser: 0.34 }),
  space: inGame("twilight-imperium-4", { fighter: 0.4, destroyer: 0.2, cruiser: 0.2, dreadnought: 0.2 }),
};

/** Two late-game fleets, with a repair and cards. @param {number} size @returns {Battle} */
export function factions(size) {
  const fleet = typed(size, { "fighter-2": 0.5, destroyer: 0.1, cruiser: 0.1, carrier: 0.1, dreadnought: 0.2 });
  return {
    game: "twilight-imperium-4",
    attacker: { ...fleet, faction: "sardakk", effects: ["duranium-armor", "morale-boost"] },
    defender: { ...fleet, faction: "letnev", effects: ["assault-cannon", "non-euclidean-shielding"] },
  };
}

export const eclipse = inGame("eclipse-2", { interceptor: 0.57, cruiser: 0.29, dreadnought: 0.14 });

/** Two waves, and then a counter-attack. @param {number} size @returns {Battle} */
const waves = (size) => ({
  ...GAMES.land(size),
  then: [
    { kind: "wave", attacker: typed(size, { tank: 0.3, fighter: 0.1 }) },
    { kind: "counter", attacker: typed(size, { infantry: 0.3, tank: 0.1 }) },
  ],
});

/** @param {number} size @returns {Battle} */
const strafe = (size) => ({
  game: AXIS,
  attacker: typed(size, { infantry: 0.56, artillery: 0.11, tank: 0.33 }),
  defender: typed(size, { infantry: 0.45 }),
  then: [{ kind: "counter", attacker: typed(size, { infantry: 0.8, artillery: 0.17, tank: 0.5, fighter: 0.2 }) }],
});

/** @param {number} size @returns {Battle} */
const invasion = (size) => ({
  ...inGame("twilight-imperium-4", { fighter: 0.25, destroyer: 0.13, cruiser: 0.13, carrier: 0.25, dreadnought: 0.25 })(
    size,
  ),
  then: [
    {
      kind: "advance",
      theatre: "ground",
      cargo: typed(size, { infantry: 0.75 }),
      defender: typed(size, { infantry: 0.6 }),
    },
  ],
});

/** @param {number} size */
const threeFronts = (size) => ({
  game: AXIS,
  pool: typed(size, { infantry: 0.5, artillery: 0.15, tank: 0.25, fighter: 0.1 }).units,
  fronts: [0.3, 0.2, 0.15].map((infantry) => ({ defender: typed(size, { infantry, tank: 0.05 }) })),
});

/** @param {number} size @returns {Battle} */
const chain = (size) => ({
  ...GAMES.risk(3),
  attacker: typed(4 * size, { army: 1 }),
  then: Array.from({ length: size - 1 }, () => ({ kind: "advance", defender: typed(3, { army: 1 }) })),
});

/** @param {Api} api @param {number} budget */
function buy(api, budget) {
  const battle = { game: AXIS, attacker: { units: [] }, defender: typed(budget / 4, { infantry: 0.9, fighter: 0.1 }) };
  return api.bestArmy(battle, { budget, from: ["infantry", "artillery", "tank", "fighter"].map((type) => ({ type })) });
}

/** @param {number} count @param {number} hit @param {object} [more] @param {number} [afterRound] @returns {Battle} */
const mirror = (count, hit, more, afterRound) => ({
  attacker: { units: [{ count, hit, ...more }], retreat: { afterRound } },
  defender: { units: [{ count, hit, ...more }] },
});

/** An order of loss that mixes the kinds leaves very many different armies. @param {number} size @returns {Battle} */
function shuffledFleets(size) {
  const types = ["submarine", "fighter", "cruiser", "submarine", "battleship", "carrier", "destroyer"];
  const units = Array.from({ length: 40 }, (_, index) => ({ type: types[index % types.length], count: size / 40 }));
  return { game: AXIS, attacker: { units, order: "listed" }, defender: { units, order: "listed" } };
}

/** @param {number[]} sizes @param {(size: number) => Battle} build @returns {Series} */
const battles = (sizes, build) => ({ sizes, call: (api, size) => api.battle(build(size)) });

/** With both sides following the usual script, as other calculators do. @param {(size: number) => Battle} build @returns {(size: number) => Battle} */
const scripted = (build) => (size) => {
  const { attacker, defender, ...rest } = build(size);
  return { ...rest, attacker: { ...attacker, order: "usual" }, defender: { ...defender, order: "usual" } };
};

/** @param {number} size @returns {Battle} */
const withCards = (size) => ({
  game: "twilight-imperium-4",
  attacker: { ...typed(size, { fighter: 0.6, dreadnought: 0.2, "war-sun": 0.15 }), effects: ["direct-hit"] },
  defender: {
    ...typed(size, { destroyer: 0.2, cruiser: 0.3, dreadnought: 0.3 }),
    effects: ["direct-hit", "shields-holding"],
  },
});

/** @param {number} size @returns {Battle} */
function withRerolls(size) {
  const { attacker, defender, ...rest } = GAMES.space(size);
  return {
    ...rest,
    attacker: { ...attacker, effects: ["war-funding"] },
    defender: { ...defender, effects: ["thundarian"] },
  };
}

/** @param {number} shots @param {number} [profiles] @returns {import("../js/attacks/core.ts").Attack} */
const volley = (shots, profiles = 1) => ({
  game: "warhammer-40k-10",
  weapons: Array.from({ length: profiles }, (_, place) => ({
    count: shots / 3 / profiles,
    attacks: 3,
    skill: 4,
    strength: 4,
    damage: `D3+${place}`,
    rerollHits: "failed",
    lethalHits: true,
    sustainedHits: 1,
    devastatingWounds: profiles > 1,
  })),
  target: { models: Math.min(1000, shots / 3), toughness: 5, save: 5, wounds: profiles > 1 ? 10 : 2, feelNoPain: 6 },
});

/** Two squads that fish for criticals. @param {number} shots @returns {import("../js/attacks/core.ts").Attack} */
const mob = (shots) => ({
  game: "warhammer-40k-11",
  weapons: [
    {
      count: shots / 3,
      attacks: 2,
      skill: 3,
      strength: 8,
      ap: -3,
      damage: 2,
      rerollHits: "any",
      sustainedHits: 1,
      lethalHits: true,
      commandReroll: true,
    },
    {
      count: shots / 6,
      attacks: 2,
      skill: 3,
      strength: 4,
      ap: -1,
      damage: 1,
      rerollWounds: "any",
      devastatingWounds: true,
    },
  ],
  target: {
    toughness: 5,
    cover: true,
    groups: [
      { models: (19 * shots) / 30, wounds: 1, save: 5 },
      { models: shots / 30, wounds: 2, save: 4 },
      { character: true, wounds: 6, save: 4, invulnerable: 5 },
    ],
  },
});

/** @param {number} attacks @returns {import("../js/attacks/core.ts").Attack} */
const fight = (attacks) => {
  const [weapon, wounds] = [{ attacks, skill: 3, damage: 4, criticalDamage: 5 }, 3 * attacks];
  return {
    game: "kill-team",
    weapons: [{ ...weapon, lethal: 5, balanced: true, wounds }],
    target: { wounds, weapon: { ...weapon, ceaseless: true } },
  };
};

/** @param {number} dice @param {number} aim @param {number} [precise] */
const legion = (dice, aim, precise = 0) => ({
  game: "star-wars-legion",
  weapons: [
    {
      dice: { red: Math.ceil(dice / 4), black: Math.floor((5 * dice) / 12), white: Math.floor(dice / 3) },
      aim,
      precise,
      critical: 1,
      pierce: 1,
    },
  ],
  target: { models: dice, die: "red", cover: "heavy", dodge: 1 },
});

/** @param {number[]} sizes @param {(size: number) => import("../js/attacks/core.ts").Attack} build @returns {Series} */
const attacks = (sizes, build) => ({ sizes, call: (api, size) => api.attack(build(size)) });

/** @param {number} size @returns {Battle} */
const siege = (size) => ({
  ...inGame(
    "war-of-the-ring",
    { regular: 0.5, elite: 0.5, leader: 0.5 },
    { regular: 0.2, elite: 0.3, leader: 0.2 },
  )(size),
  theatre: "siege",
});

const hugeFleets = GAMES["sea, no destroyers"];

/** One for each call that takes a battle. @type {Record<string, (api: Api, battle: Battle) => unknown>} */
const QUESTIONS = {
  battleTimeline: (api, battle) => api.battleTimeline(battle),
  playOut: (api, battle) => api.playOut(battle, [0]),
  bestRetreat: (api, battle) => api.bestRetreat(battle, { prize: 5 }),
  unitsNeeded: (api, battle) => api.unitsNeeded(battle, { unit: 0, target: 0.99 }),
  bestOrder: (api, battle) => api.bestOrder(battle),
  bestArmy: (api, battle) =>
    api.bestArmy(battle, { budget: 500, from: battle.attacker.units.map(({ count, ...unit }) => unit) }),
  campaign: (api, battle) =>
    api.campaign({ ...battle, then: Array(20).fill({ kind: "wave", attacker: battle.attacker }) }),
  bestSplit: (api, { game, attacker, defender }) =>
    api.bestSplit({ game, pool: attacker.units, fronts: Array(5).fill({ defender }) }),
};

/** Each of those calls on battles that are hard in different ways. @type {[string, Series][]} */
const AWKWARD_QUESTIONS = Object.entries(QUESTIONS).flatMap(([name, ask]) =>
  /** @type {const} */ ([
    ["fleets", hugeFleets, [100, 900]],
    ["armies", GAMES.land, [1000, 4000]],
    ["cards", factions, [100, 600]],
    ["Eclipse", eclipse, [30, 300]],
  ]).map(
    ([kind, build, sizes]) =>
      /** @type {[string, Series]} */ ([
        `awkward: ${name}, ${kind}`,
        { sizes: [...sizes], call: (api, size) => ask(api, build(size)) },
      ]),
  ),
);

/** @type {Record<string, Series>} */
export const SERIES = {
  plain: battles([10, 50, 200, 500, 1000, 5000], plain),
  risk: battles([100, 1000, 5000], GAMES.risk),
  land: battles([50, 300], scripted(GAMES.land)),
  sea: battles([10, 30, 60, 100], scripted(GAMES.sea)),
  "sea, no destroyers": battles([30, 100], scripted(GAMES["sea, no destroyers"])),
  space: battles([10, 100], scripted(GAMES.space)),
  factions: battles([10, 30, 100], scripted(factions)),
  "best play: land": battles([20, 200, 2000], GAMES.land),
  "best play: sea": battles([9, 14, 30, 90], GAMES.sea),
  "best play: cards": battles([6, 12, 60], withCards),
  "best play: factions": battles([10, 16, 100], factions),
  "best play: rerolls": battles([10, 24, 100], withRerolls),
  "best play: invasion": { sizes: [8, 80], call: (api, size) => api.campaign(invasion(size)) },
  "best play: units needed": {
    sizes: [9, 90],
    call: (api, size) => api.unitsNeeded(GAMES.sea(size), { unit: 4, target: 0.9 }),
  },
  "best play: buying": {
    sizes: [6, 60],
    call: (api, size) =>
      api.bestArmy(withCards(size), { from: [{ type: "cruiser" }, { type: "dreadnought" }], budget: 8 }),
  },
  // Another battle comes between, since the last one is kept.
  playOut: {
    sizes: [6, 30, 60],
    call: (api, size) => api.playOut(GAMES.land(1)) && api.playOut(GAMES.land(size), [0, 2, 1]),
  },
  eclipse: battles([4, 14, 40], eclipse),
  siege: battles([10, 100], siege),
  "design: three upgrades, from so many parts": {
    sizes: [8, 38],
    call(api, offered) {
      const parts = api
        .games()
        .flatMap(({ parts = [] }) => parts.filter(({ kind }) => kind !== "basic").map(({ id }) => id));
      const from = parts.filter((_, place) => offered === parts.length || place % 3 === 0).slice(0, offered);
      const battle =
        offered === parts.length
          ? inGame(
              "eclipse-2",
              { cruiser: 4, interceptor: 4, dreadnought: 2 },
              { interceptor: 3, cruiser: 3, dreadnought: 2, starbase: 2 },
            )
          : inGame("eclipse-2", { cruiser: 3, interceptor: 2 }, { interceptor: 1, cruiser: 2, dreadnought: 1 });
      return api.bestDesign(battle(1), { unit: 0, from, upgrades: 3 });
    },
  },
  "attack: shots with rerolls": attacks([60, 600], volley),
  "attack: two squads on a mixed unit": attacks([30, 300], mob),
  "attack: a fight with rerolls": attacks([5, 20], fight),
  "attack: dice with three aims": attacks([18, 180], (dice) => legion(dice, 3)),
  "attack: dice without aims": attacks([12, 120], (dice) => legion(dice, 0)),
  "attack: bestDice": {
    sizes: [6, 18],
    call: (api, dice) =>
      api.bestDice(
        {
          game: "arcs",
          target: { freshShips: 2 },
          goal: { hits: { atLeast: 4 }, keys: { atLeast: 1 }, selfHits: { atMost: 3 } },
        },
        { dice },
      ),
  },
  "campaign, three battles": { sizes: [20, 200], call: (api, size) => api.campaign(waves(size)) },
  "campaign, territories in Risk": { sizes: [4, 42], call: (api, size) => api.campaign(chain(size)) },
  "turn: a strafe before a counter": {
    sizes: [18, 180],
    call: (api, size) => api.bestRetreat(strafe(size), { prize: 2 }),
  },
  "turn: a pool over three fronts": { sizes: [20, 200], call: (api, size) => api.bestSplit(threeFronts(size)) },
  "bestArmy, budget": { sizes: [30, 300], call: buy },
  bestOrder: { sizes: [10, 100], call: (api, size) => api.bestOrder(GAMES.land(size)) },
  winMap: { sizes: [200, 1000], call: (api, size) => api.winMap(plain(size)) },
  bestRetreat: { sizes: [200, 1000], call: (api, size) => api.bestRetreat(plain(size), { prize: 10 }) },
  battleTimeline: { sizes: [200, 1000], call: (api, size) => api.battleTimeline(plain(size)) },
  unitsNeeded: { sizes: [20, 200], call: (api, size) => api.unitsNeeded(plain(size), { unit: 0, target: 0.99 }) },
  duelTimeline: { sizes: [50, 500], call: (api, size) => api.duelTimeline({ n: size, m: size, p: 0.5, q: 0.5 }) },
  "stakeNeeded + chanceNeeded": {
    sizes: [1e6],
    call: (api, m) => [api.stakeNeeded({ m, p: 0.5, q: 0.5 }, 0.9), api.chanceNeeded({ n: m, m, q: 0.5 }, 0.9)],
  },
  "duelText, lines": { sizes: [1e6], call: (api, size) => api.duelText("10 10 0.51 0.5\n".repeat(size)) },
  "awkward: an even fight at 1/6": battles([5000], (size) => mirror(size, 1 / 6)),
  "awkward: hits of 1e-9": battles([5000], (size) => mirror(size, 1e-9)),
  "awkward: those, for a million rounds": battles([5, 5000], (size) => mirror(size, 1e-9, {}, 1e6)),
  "awkward: hits of 1e-6, for as many": battles([5000], (size) => mirror(size, 1e-6, {}, 1e6)),
  "awkward: four dice each": battles([5000], (size) => mirror(size, 0.1, { dice: 4 })),
  "awkward: first strikers": battles([1000, 5000], (size) => mirror(size, 0.2, { firstStrike: true })),
  "awkward: their win map": {
    sizes: [1000],
    call: (api, size) => api.winMap(mirror(size, 0.2, { firstStrike: true })),
  },
  "awkward: a win map at 1/2": { sizes: [2000], call: (api, size) => api.winMap(mirror(size, 0.5)) },
  "awkward: huge fleets": battles([130, 200, 900], GAMES["sea, no destroyers"]),
  "awkward: a map of fleets in 40 groups": { sizes: [120, 480], call: (api, size) => api.winMap(shuffledFleets(size)) },
  "awkward: five kinds of ship, and no destroyer": battles(
    [100],
    inGame(
      AXIS,
      { submarine: 0.36, fighter: 0.3, cruiser: 0.14, bomber: 0.1, battleship: 0.1 },
      { submarine: 0.4, fighter: 0.3, carrier: 0.15, battleship: 0.15 },
    ),
  ),
  "awkward: huge fleets with cards": battles([300, 700], factions),
  "awkward: huge fleets in Eclipse": battles([100, 500], eclipse),
  "awkward: a huge siege": battles([400, 3000], siege),
  ...Object.fromEntries(AWKWARD_QUESTIONS),
  "awkward: a raid": {
    sizes: [200],
    call: (api, size) =>
      api.raid({
        game: "axis-allies-1940",
        bombers: size,
        escorts: size,
        interceptors: size,
        capacity: 10_000,
        effects: ["heavy-bombers"],
      }),
  },
  "awkward: duelTimeline": {
    sizes: [10_000],
    call: (api, size) =>
      api.duelTimeline(
        { n: 500, m: 500, p: 1e-6, q: 1e-6 },
        Array.from({ length: size }, (_, row) => row * 1e8),
      ),
  },
  "awkward: a wager": {
    sizes: [1e12],
    call: (api, funds) => [
      api.wager({ guesserFunds: funds, setterFunds: funds, solveChance: [1e-9] }),
      api.wagerLedger({ guesserFunds: funds, setterFunds: funds, bets: [funds / 100] }, 10_000),
    ],
  },
  "awkward: attack, shots": attacks([2400, 3000], volley),
  "awkward: attack, five sizes of devastating wound": attacks([30, 60, 600], (shots) => volley(shots, 5)),
  "awkward: attack, aims": attacks([16, 24, 120], (dice) => legion(dice, 6, 2)),
  "awkward: attack, no aims": attacks([240], (dice) => legion(dice, 0)),
  "awkward: bestDice": {
    sizes: [12, 28, 100],
    call: (api, dice) => api.bestDice({ ...legion(12, 2), goal: { slain: { atLeast: 5 } } }, { dice }),
  },
};
