// The rules of each game, written out by name and unit by unit. It shares nothing with the engine: not its
// code, its rule sets, or its way of keeping state. `dice` decides how a roll is played: every way, or once.

// attack, defence, cost
const AXIS = {
  infantry: [1, 2, 3],
  artillery: [2, 2, 4],
  tank: [3, 3, 6],
  antiaircraft: [0, 0, 5],
  fighter: [3, 4, 10],
  bomber: [4, 1, 12],
  submarine: [2, 1, 6],
  destroyer: [2, 2, 8],
  cruiser: [3, 3, 12],
  carrier: [1, 2, 14],
  battleship: [4, 4, 20],
  transport: [0, 0, 7],
};
// combat, cost
const TWILIGHT = {
  fighter: [9, 0.5],
  "fighter-2": [8, 0.5],
  destroyer: [9, 1],
  "destroyer-2": [8, 1],
  cruiser: [7, 2],
  "cruiser-2": [6, 2],
  carrier: [9, 3],
  dreadnought: [5, 4],
  flagship: [0, 8],
  "war-sun": [3, 12],
  infantry: [8, 0.5],
  "infantry-2": [7, 0.5],
  mech: [6, 2],
  pds: [11, 0],
  "pds-2": [11, 0],
};
const SHIPS = Object.keys(TWILIGHT).slice(0, 10).join(" ");
export const ORDERS = {
  land: ["infantry artillery tank fighter bomber", "antiaircraft infantry artillery tank bomber fighter"],
  sea: [
    "carrier submarine destroyer fighter cruiser bomber battleship transport",
    "submarine destroyer carrier cruiser fighter battleship transport",
  ],
  space: [SHIPS, SHIPS],
  ground: ["infantry infantry-2 mech", "infantry infantry-2 mech"],
};

const is =
  (...types) =>
  (unit) =>
    types.includes(unit.type);
const not = (test) => (unit) => !test(unit);
const anyone = () => true;
const [aircraft, submarine, destroyer] = [is("fighter", "bomber"), is("submarine"), is("destroyer")];
const landUnit = is("infantry", "artillery", "tank");
const chancesOf = (units) => units.flatMap(({ hit, dice }) => Array(dice).fill(hit));
const clamp = (chance) => Math.max(0, Math.min(1, chance));

function figures({ game }, side, { type, hit, hitsOn, modifier = 0 }) {
  if (game === "risk") return { hit: 1, cost: 1 };
  if (game === "axis-allies-1942") {
    const value = hitsOn ?? AXIS[type][side];
    return {
      hit: AXIS[type][side] && clamp((value + modifier) / 6),
      cost: AXIS[type][2],
      hp: type === "battleship" ? 2 : 1,
      modifier,
    };
  }
  if (!game) return { hit, cost: 0 };
  const hp = ["dreadnought", "flagship", "war-sun", "mech"].includes(type) ? 2 : 1;
  return {
    hit: clamp((11 - (hitsOn ?? TWILIGHT[type][0]) + modifier) / 10),
    cost: TWILIGHT[type][1],
    hp,
    dice: type === "war-sun" ? 3 : 1,
  };
}

/** Removes `hits` hit points from the units that `canHit` allows: spare ones first, then in order. */
function wound(army, hits, canHit = anyone) {
  let units = army;
  for (let hit = 0; hit < hits; hit++) {
    const targets = units.filter((unit) => !unit.submerged && canHit(unit));
    const victim = targets.find(({ hp }) => hp > 1) ?? targets[0];
    units = units.flatMap((unit) => (unit !== victim ? unit : unit.hp > 1 ? { ...unit, hp: unit.hp - 1 } : []));
  }
  return units;
}

/** A state is `[attackers, defenders]`. Each step maps a state to a list of `[state, chance]`. */
export class Referee {
  constructor(battle, dice) {
    Object.assign(this, {
      battle,
      dice,
      options: battle.options ?? {},
      theatre: battle.game === "risk" ? "risk" : battle.theatre,
    });
    this.sides = [battle.attacker, battle.defender];
    const listed = this.sides.map(({ units }, side) =>
      units.flatMap((unit, group) => {
        const usual = { dice: 1, hp: 1, ...figures(battle, side, unit) };
        const own = {
          ...usual,
          type: unit.type,
          group,
          first: unit.firstStrike,
          dice: unit.dice ?? usual.dice,
          cost: unit.cost ?? usual.cost,
        };
        return Array.from({ length: unit.count }, () => ({ ...own, hp: (unit.hp ?? usual.hp) - (unit.damage ?? 0) }));
      }),
    );
    this.listed = listed;
    this.start = listed.map((units, side) => this.#inOrder(units, side));
  }

  #inOrder(all, side) {
    const order = ORDERS[this.theatre]?.[side].split(" ");
    if (!order) return all;
    const rank = ({ type }) =>
      type === "transport" ? 99 : this.sides[side].order === "listed" ? 0 : order.indexOf(type);
    const units = all.filter(is(...order)).sort((one, other) => rank(one) - rank(other));
    const kept = side === 0 && this.options.keepLandUnit && units.findLast(landUnit);
    return kept ? [...units.filter((unit) => unit !== kept), kept] : units;
  }

  /** Both sides fire at once. `shots(side)` lists `[chances, canHit]` in the order that hits are assigned. */
  #exchange(state, shots) {
    const [attackers, defenders] = [0, 1].map((side) => {
      let armies = [[state[side], 1]];
      for (const [chances, canHit] of shots(1 - side)) {
        const rolls = this.dice.hits(this.options.lowLuck ? pooled(chances) : chances);
        armies = armies.flatMap(([army, before]) =>
          rolls.map(([hits, chance]) => [wound(army, hits, canHit), before * chance]),
        );
      }
      return armies;
    });
    return attackers.flatMap(([one, first]) => defenders.map(([other, second]) => [[one, other], first * second]));
  }

  /** The steps before round one. */
  openings() {
    const volley = (units, table) => units.flatMap(({ type }) => table[type] ?? []);
    const cannon = (side) => [volley(this.listed[side], { pds: 0.5, "pds-2": 0.6 })];
    const barrage = { destroyer: [0.2, 0.2], "destroyer-2": [0.5, 0.5, 0.5] };
    const shielded = this.listed[1].some(is("pds", "pds-2")) && !this.listed[0].some(is("war-sun"));
    const bombs = shielded ? [] : volley(this.listed[0], { dreadnought: 0.6, "war-sun": [0.8, 0.8, 0.8] });
    const flak = ([attackers, defenders]) =>
      defenders
        .filter(is("antiaircraft"))
        .flatMap(({ modifier }) => Array(3).fill((1 + modifier) / 6))
        .sort((one, other) => other - one)
        .slice(0, attackers.filter(aircraft).length);
    const volleys = {
      land: [(state, side) => (side ? [[flak(state), aircraft]] : [])],
      space: [
        (_, side) => [cannon(side)],
        (state, side) => [[volley(state[side], barrage), is("fighter", "fighter-2")]],
      ],
      ground: [(_, side) => (side ? [] : [[bombs]]), (_, side) => (side ? [cannon(side)] : [])],
    };
    const fired = this.options.underWay ? [] : (volleys[this.theatre] ?? []);
    return fired.map((shots) => (state) => this.#exchange(state, (side) => shots(state, side)));
  }

  round(state, number) {
    if (this.theatre === "risk") return this.#compare(state);
    const early = (side) =>
      this.theatre === "sea" ? (unit) => submarine(unit) && !state[1 - side].some(destroyer) : (unit) => unit.first;
    const active = (now, side) => now[side].filter(({ submerged }) => !submerged);
    const struck = this.#exchange(state, (side) => [
      [chancesOf(active(state, side).filter(early(side))), this.theatre === "sea" ? not(aircraft) : anyone],
    ]);
    return struck.flatMap(([now, before]) => {
      const shots = (side) => this.#shots(active(now, side).filter(not(early(side))), side, now, number);
      return this.#exchange(now, shots).map(([after, chance]) => [after, before * chance]);
    });
  }

  #shots(firing, side, state, number) {
    if (this.theatre === "sea") {
      const below = [chancesOf(firing.filter(submarine)), not(aircraft)];
      const above = [chancesOf(firing.filter(aircraft)), state[side].some(destroyer) ? anyone : not(submarine)];
      const rest = [chancesOf(firing.filter((unit) => !submarine(unit) && !aircraft(unit)))];
      return state[1 - side].some(aircraft) ? [below, above, rest] : [above, below, rest];
    }
    if (this.theatre !== "land" || side === 1) return [[chancesOf(firing)]];
    const supported = firing
      .filter(is("infantry"))
      .reverse()
      .slice(0, firing.filter(is("artillery")).length);
    const raised = firing.map((unit) =>
      supported.includes(unit) ? { ...unit, hit: clamp((2 + unit.modifier) / 6) } : unit,
    );
    const ships = number === 1 && !this.options.underWay ? this.listed[0].filter(is("cruiser", "battleship")) : [];
    return [[chancesOf(raised)], [chancesOf(ships)]];
  }

  #compare(state) {
    const { defenderDice = 2, attackerBonus = 0, defenderBonus = 0 } = this.options;
    const counts = [Math.min(3, state[0].length), Math.min(defenderDice, state[1].length)];
    const pairs = Math.min(...counts);
    const lost = Array(pairs + 1).fill(0);
    const throws = this.dice.faces(counts[0] + counts[1]);
    for (const faces of throws) {
      const [attack, defence] = [faces.slice(0, counts[0]), faces.slice(counts[0])].map((own) =>
        own.sort((one, other) => other - one),
      );
      attack[0] += attackerBonus;
      defence[0] += defenderBonus;
      lost[attack.slice(0, pairs).filter((face, pair) => face <= defence[pair]).length] += 1;
    }
    return lost.flatMap((ways, hits) =>
      ways > 0 ? [[[wound(state[0], hits), wound(state[1], pairs - hits)], ways / throws.length]] : [],
    );
  }

  /** What happens between rounds: the new state, and the outcome if the battle is over. */
  judge(before) {
    const byLosses = ([attackers, defenders]) =>
      attackers.length
        ? defenders.length
          ? undefined
          : "attackerWins"
        : defenders.length
          ? "defenderWins"
          : "bothDestroyed";
    const surfaced = (state) => state.map((units) => units.filter(({ submerged }) => !submerged));
    if (byLosses(surfaced(before))) return [before, byLosses(surfaced(before))];
    const state = before.map((units, side) =>
      this.sides[side].submerge && !before[1 - side].some(destroyer)
        ? units.map((unit) => ({ ...unit, submerged: submarine(unit) }))
        : units,
    );
    const active = surfaced(state);
    if (byLosses(active)) return [state, byLosses(active)];
    const canHit = (side) =>
      this.#shots(active[side], side, state).some(
        ([chances, can = anyone]) => chances.some((chance) => chance > 0) && active[1 - side].some(can),
      );
    if (active[1].every(is("antiaircraft")) || (active[1].every(is("transport")) && canHit(0))) {
      return [[state[0], state[1].filter(({ submerged }) => submerged)], "attackerWins"];
    }
    return [state, canHit(0) || canHit(1) ? undefined : "stalemate"];
  }

  retreats([attackers], round) {
    const { afterRound, atUnitsLeft } = this.battle.attacker.retreat ?? {};
    return round > 0 && (round === afterRound || attackers.filter(({ submerged }) => !submerged).length <= atUnitsLeft);
  }

  captures([attackers], outcome) {
    return outcome === "attackerWins" && (this.theatre !== "land" || attackers.some(landUnit));
  }

  costLost(state, side) {
    const total = (units) => units.reduce((sum, { cost }) => sum + cost, 0);
    return total(this.start[side]) - total(state[side]);
  }
}

/** Low luck, as dice: one that is sure to hit for each whole hit, and one for the rest. */
function pooled(chances) {
  const total = Math.round(chances.reduce((sum, chance) => sum + chance, 0) * 60) / 60;
  return [...Array(Math.floor(total)).fill(1), total % 1];
}
