// A plain minimax for battles in which both sides roll to hit at once. It knows each unit by itself, tries every legal
// casualty and every moment for a card, and iterates values until they settle.
import { sum } from "./battles.js";

const ROLES = ["attacker", "defender"];
const SETTLED = 1e-14;

/** Of equal payoffs a side prefers its own win, and then the better cost swing. */
function better(side, one, other) {
  const sign = side === 0 ? 1 : -1;
  const gains = [sign * (one[0] - other[0]), one[1 + side] - other[1 + side], sign * (one[3] - other[3])];
  return (gains.find((gain) => Math.abs(gain) > 1e-11) ?? 0) > 0;
}

const best = (side, values) => values.reduce((first, next) => (better(side, next, first) ? next : first));
const mean = (outcomes, value) =>
  outcomes.reduce(
    (total, [outcome, chance]) => value(outcome).map((part, at) => total[at] + chance * part),
    [0, 0, 0, 0],
  );

/**
 * Returns [payoff, attacker wins, defender wins, cost swing]. `payoff` is given the success, the swing and the survivors'
 * types. `retreats` is the side, 0 or 1, that may leave after any round.
 */
export function bestPlay(battle, { payoff = ({ success }) => success, retreats } = {}) {
  const { game } = battle;
  const [theatre] = game.theatres;
  const is = (unit, names = []) => names.includes(unit.type);
  const units = ROLES.flatMap((role, side) =>
    battle[role].units.flatMap(({ type, count }) =>
      Array(count).fill({ hp: 1, dice: 1, ...game.units.find((row) => row.type === type), side }),
    ),
  );
  const alive = (points, side) => [...units.keys()].filter((unit) => points[unit] > 0 && units[unit].side === side);
  const has = (points, side, names) => alive(points, side).some((unit) => is(units[unit], names));
  const holding = (state, side, card) => state.cards.includes(`${side} ${card}`);
  const without = (state, side, card) => ({
    ...state,
    cards: state.cards.filter((other) => other !== `${side} ${card}`),
  });

  /** Each die: its chance, and the types that it cannot hit. */
  function dice({ points }, side, early, bonus) {
    const isEarly = (unit) => is(unit, theatre.firstStrike) && !has(points, 1 - side, theatre.detectors);
    const own = alive(points, side).map((unit) => units[unit]);
    const [rule] = theatre.supports ?? [];
    let support = own.filter((unit) => is(unit, rule?.from)).length;
    return own
      .filter((unit) => isEarly(unit) === early)
      .flatMap((unit) => {
        const printed = side === 0 ? unit.attack : unit.defence;
        const value = is(unit, rule?.to) && rule.hitsOn > printed && support-- > 0 ? rule.hitsOn : printed;
        const { cannotHit = [], needsDetectorToHit = [] } =
          theatre.targeting?.find((rule) => is(unit, rule.units)) ?? {};
        const barred = has(points, side, theatre.detectors) ? cannotHit : [...cannotHit, ...needsDetectorToHit];
        return Array(unit.dice).fill({ chance: Math.min(6, value + bonus) / 6, barred });
      });
  }

  /** Each list of hits, with its chance. */
  function rolls(dice) {
    let all = new Map([["", [[], 1]]]);
    for (const { chance, barred } of dice) {
      const next = new Map();
      for (const [hits, share] of all.values())
        for (const [after, odds] of [
          [hits, 1 - chance],
          [[...hits, barred].sort(), chance],
        ])
          if (odds > 0)
            next.set(JSON.stringify(after), [after, share * odds + (next.get(JSON.stringify(after))?.[1] ?? 0)]);
      all = next;
    }
    return [...all.values()];
  }

  /** Every way to take as many of the hits as can be taken, in any order. */
  function casualties(points, side, hits) {
    const key = JSON.stringify([points, side, hits]);
    if (!ways.has(key)) {
      const all = hits.flatMap((barred, hit) =>
        alive(points, side)
          .filter((unit) => !is(units[unit], barred))
          .flatMap((unit) => casualties(points.with(unit, points[unit] - 1), side, hits.toSpliced(hit, 1))),
      );
      const least = Math.min(...all.map(sum));
      ways.set(
        key,
        all.length > 0
          ? [...new Map(all.filter((left) => sum(left) === least).map((left) => [String(left), left])).values()]
          : [points],
      );
    }
    return ways.get(key);
  }
  const ways = new Map();

  /** The victim may cancel a hit of its choice with its shield, and then picks its casualties. */
  function takeHits(state, side, hits, then) {
    const options = casualties(state.points, side, hits).map((points) => ({ ...state, points }));
    if (holding(state, side, "shield") && hits.length > 0)
      options.push(
        ...casualties(state.points, side, hits.slice(1)).map((points) => ({
          ...without(state, side, "shield"),
          points,
        })),
      );
    return best(side, options.map(then));
  }

  function exchange(state, early, bonuses, then) {
    const [attack, defence] = [0, 1].map((side) => rolls(dice(state, side, early, bonuses[side])));
    if (theatre.attackerRollsFirst)
      return mean(attack, (hits) =>
        takeHits(state, 1, hits, (hit) => mean(defence, (back) => takeHits(hit, 0, back, then))),
      );
    return mean(attack, (hits) =>
      mean(defence, (back) => takeHits(state, 0, back, (hit) => takeHits(hit, 1, hits, then))),
    );
  }

  const mayPlay = (state, side, card, then) =>
    holding(state, side, card) ? best(side, [then(without(state, side, card), 1), then(state, 0)]) : then(state, 0);

  function round(state) {
    // Who has struck first is settled by the armies at the start, which a detector that denies it cannot be missing from.
    const main = (state) =>
      remembered("main", state, () =>
        mayPlay(state, 0, "boost", (state, attack) =>
          mayPlay(state, 1, "boost", (state, defence) => exchange(state, false, [attack, defence], afterRound)),
        ),
      );
    return exchange(state, true, [0, 0], main);
  }

  function ending({ points }, wins, isCleared = wins[0] === 1) {
    const swing = sum(units.map(({ cost, side }, unit) => (points[unit] > 0 ? 0 : side === 0 ? -cost : cost)));
    const success = Number(isCleared && (!theatre.captures || has(points, 0, theatre.captures)));
    const survivors = [0, 1].map((side) => alive(points, side).map((unit) => units[unit].type));
    return [payoff({ success, swing, survivors, wins }), ...wins, swing];
  }

  function isOver(state) {
    const [attackers, defenders] = [0, 1].map((side) => alive(state.points, side).length);
    if (!attackers || !defenders) return ending(state, [Number(attackers > 0), Number(defenders > 0)]);
    const hits = (side) =>
      [true, false]
        .flatMap((early) => dice(state, side, early, 0))
        .some(({ barred }) => alive(state.points, 1 - side).some((unit) => !is(units[unit], barred)));
    return hits(0) || hits(1) ? undefined : ending(state, [0, 0]);
  }

  const afterRound = (state) =>
    isOver(state) ??
    (retreats === undefined ? value(state) : best(retreats, [value(state), ending(state, [0, 0], retreats === 1)]));

  const [known, guesses] = [new Map(), new Map()];
  const keyOf = (name, { points, cards }) =>
    `${name} ${units.map(({ type, side }, unit) => `${side}${type}${points[unit]}`).sort()} ${cards}`;
  /** What depends on a guess is not kept. */
  function remembered(name, state, work) {
    if (guesses.has(keyOf("round", state))) return work();
    if (!known.has(keyOf(name, state))) known.set(keyOf(name, state), work());
    return known.get(keyOf(name, state));
  }

  function value(state) {
    const key = keyOf("round", state);
    if (known.has(key) || guesses.has(key)) return known.get(key) ?? guesses.get(key);
    for (let guess = [0, 0, 0, 0]; ; ) {
      guesses.set(key, guess);
      const next = round(state);
      if (next.every((part, at) => Math.abs(part - guess[at]) <= SETTLED * (1 + Math.abs(part)))) {
        guesses.delete(key);
        return known.set(key, next).get(key);
      }
      guess = next;
    }
  }

  const start = {
    points: units.map(({ hp }) => hp),
    cards: ROLES.flatMap((role, side) => (battle[role].effects ?? []).map((card) => `${side} ${card}`)),
  };
  return isOver(start) ?? value(start);
}
