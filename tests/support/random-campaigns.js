// Campaigns drawn at random, in kinds that each lean on one seam between battles.
import fc from "fast-check";
import { AXIS, TWILIGHT } from "./battles.js";
import { armies, between, flag, plainUnit, players, sideIn, some, sometimes } from "./random.js";

const ANNIVERSARY = "axis-allies-anniversary";
const GLOBAL = "axis-allies-1940";

/** `side(index)` draws a side that can attack, at 0, or defend. `more` are further keys of every step. */
function stepsOf(side, more = {}, most = 3) {
  const extra = (index) =>
    sometimes(fc.tuple(side(index), flag).map(([{ units, order }, says]) => ({ units, order: says && order })));
  const attack = (kind) => fc.record({ kind: fc.constant(kind), attacker: side(0), reinforcements: extra(1), ...more });
  const advance = fc.record({
    kind: fc.constant("advance"),
    defender: side(1),
    reinforcements: extra(0),
    leave: sometimes(between(0, 2)),
    retreat: sometimes(fc.constant({ afterRound: 1 })),
    ...more,
  });
  return some(fc.oneof(attack("wave"), attack("counter"), advance), most);
}

function campaignOf(setting, side, then = stepsOf(side)) {
  return fc.record({ attacker: side(0), defender: side(1), then }).map((battle) => ({ ...setting, ...battle }));
}

const typed =
  (game, theatre, groups = 2) =>
  (index) =>
    sideIn(game, theatre, index, 2, groups);
const inTheatre = (game, theatre, options) => campaignOf({ game, theatre, options }, typed(game, theatre));

/** The sides of `side`, with the keys of `extra(index)` and its units beside their own. */
const along = (side, extra) => (index) =>
  fc
    .tuple(side(index), extra(index))
    .map(([own, more]) => ({ ...own, ...more, units: [...own.units, ...(more.units ?? [])] }));
const withUnits = (counts) => ({ units: Object.entries(counts).map(([type, count]) => ({ type, count })) });
const player = (faction, effects, counts = {}) => ({ faction, effects, ...withUnits(counts) });

/** `fleets` meet, perhaps once more, and then the first lands its `troops`. */
function invasion(game, from, theatre, fleets, troops) {
  const cargo = fc.record({ units: some(fc.record({ type: fc.constantFrom(...troops), count: between(1, 3) }), 2) });
  const landing = fc.record({
    kind: fc.constant("advance"),
    theatre: fc.constant(theatre),
    cargo,
    defender: typed(game, theatre)(1),
  });
  const before = sometimes(stepsOf(typed(game, from, 1), {}, 1));
  const then = fc.tuple(before, landing).map(([steps = [], last]) => [...steps, last]);
  return campaignOf({ game, theatre: from }, fleets, then);
}

export function randomCampaigns() {
  const ours = (extra) => (index) => (index === 0 ? extra : fc.constant({}));
  const carriers = players.map((one) => ({ ...one, ...withUnits({ carrier: 2 }) }));
  const transports = ours(fc.constant(withUnits({ transport: 2 })));
  const shortly = (game, theatre, extra, more) => {
    const side = along(typed(game, theatre, 1), extra);
    return campaignOf({ game, theatre }, side, stepsOf(side, more, 2));
  };
  const anyOf =
    (...sides) =>
    () =>
      fc.constantFrom(...sides);
  const air = anyOf(withUnits({ carrier: 1, fighter: 3 }), withUnits({ fighter: 1 }), {});
  const guns = (index) => fc.constant(withUnits(index === 0 ? { tank: 1, fighter: 1 } : { antiaircraft: 1 }));
  const boarders = (index) =>
    index === 0
      ? fc.constantFrom(
          player("nekro", [], { flagship: 1 }),
          player("naaz-rokha", [], { carrier: 1 }),
          player("argent", [], { destroyer: 1 }),
          player("nomad", [], { carrier: 1, fighter: 2 }),
          player("xxcha", [], { dreadnought: 1, carrier: 1 }),
        )
      : fc.constantFrom(
          player("argent", [], { "destroyer-2": 1 }),
          player("sol", ["graviton-laser-system", "direct-hit"], { pds: 1 }),
          {},
        );
  return {
    plain: campaignOf({}, () => fc.record({ units: some(plainUnit(2), 2) })),
    risk: campaignOf({ game: "risk" }, () => fc.record({ units: some(armies(5), 1) })),
    land: fc.oneof(inTheatre(AXIS, "land"), inTheatre(ANNIVERSARY, "land", { lowLuck: true, keepLandUnit: true })),
    sea: fc.oneof(inTheatre(AXIS, "sea"), inTheatre(GLOBAL, "sea", { stranded: true })),
    carriers: fc.oneof(shortly(AXIS, "sea", air), shortly(GLOBAL, "sea", air)),
    spoils: shortly(ANNIVERSARY, "land", guns),
    repairs: shortly(AXIS, "sea", anyOf(withUnits({ battleship: 1 })), { keepDamage: sometimes(fc.boolean()) }),
    cards: campaignOf(
      { game: TWILIGHT, theatre: "space" },
      along(typed(TWILIGHT, "space"), () => players),
    ),
    "gained units": fc.oneof(
      shortly(
        TWILIGHT,
        "ground",
        anyOf(
          player("yin", ["indoctrination", "yin-agent"]),
          player("yin", ["moyins-ashes"], { infantry: 1 }),
          player("letnev", ["dunlain-reaper", "dunlain-reaper"], { infantry: 1 }),
          player("sol", ["sol-commander", "galvanized"], { "infantry-2": 1 }),
          {},
        ),
      ),
      shortly(
        TWILIGHT,
        "space",
        anyOf(player("keleres", ["overwing-zeta"]), player("sol", ["yin-agent", "cavalry"], { carrier: 1 }), {}, {}),
      ),
    ),
    landing: fc.oneof(
      ...[AXIS, GLOBAL].map((game) =>
        invasion(game, "sea", "land", along(typed(game, "sea"), transports), ["infantry", "artillery", "tank"]),
      ),
    ),
    invasion: invasion(TWILIGHT, "space", "ground", along(typed(TWILIGHT, "space"), ours(carriers)), [
      "infantry",
      "mech",
    ]),
    "cargo on board": invasion(TWILIGHT, "space", "ground", along(typed(TWILIGHT, "space", 1), boarders), [
      "infantry",
      "mech",
    ]),
  };
}
