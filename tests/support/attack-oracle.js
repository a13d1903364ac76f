// Attacks by plain enumeration: every face of every die, and every choice of dice to roll again.
// A distribution is a list of [value, chance].

export const certain = (value) => [[value, 1]];
export const uniform = (values) => values.map((value) => [value, 1 / values.length]);
export const numbered = (sides) => uniform(Array.from({ length: sides }, (_, face) => face + 1));

/** What follows from each value, with like results merged. */
export function then(distribution, next) {
  const merged = new Map();
  for (const [value, chance] of distribution)
    for (const [result, share] of next(value)) {
      const key = JSON.stringify(result);
      merged.set(key, [result, (merged.get(key)?.[1] ?? 0) + chance * share]);
    }
  return [...merged.values()];
}

export const map = (distribution, change) => then(distribution, (value) => certain(change(value)));

export const repeat = (times, start, step) => (times > 0 ? repeat(times - 1, then(start, step), step) : start);

/** A number, or dice such as "2D3+1". */
export function rolled(figure) {
  const [, count, sides, plus] = /^(?:(\d*)D(\d+))?([+-]?\d+)?$/.exec(figure);
  const dice = sides ? Number(count || 1) : 0;
  return repeat(dice, certain(Number(plus ?? 0)), (sum) => map(numbered(Number(sides)), (face) => sum + face));
}

/** Every way that these dice can fall. Each die is a list of its faces, and a hand has a face for each die. */
export const hands = (dice, kept = []) =>
  dice.reduce(
    (all, faces, place) =>
      then(all, (hand) => map(place in kept ? certain(kept[place]) : uniform(faces), (face) => [...hand, face])),
    certain([]),
  );

/** The totals that follow from a hand, if each reroll is made as its chooser likes best. */
export function withRerolls(dice, rerolls, finish, worth) {
  const known = new Map();
  const from = (hand, turn) => {
    const key = JSON.stringify([hand, turn]);
    if (!known.has(key)) known.set(key, turn === rerolls.length ? finish(hand) : best(hand, turn));
    return known.get(key);
  };
  const best = (hand, turn) => {
    const { most, may = () => true, sign = 1 } = rerolls[turn];
    const options = [];
    for (let picked = 0; picked < 2 ** dice.length; picked++) {
      const places = [...hand.keys()].filter((place) => picked & (1 << place));
      if (places.length > most || !places.every((place) => may(hand[place]))) continue;
      const kept = [...hand];
      for (const place of places) delete kept[place];
      options.push(then(hands(dice, kept), (next) => from(next, turn + 1)));
    }
    return options.reduce((one, other) => (sign * worth(other) > sign * worth(one) + 1e-13 ? other : one));
  };
  return then(hands(dice), (hand) => from(hand, 0));
}

export const mean = (distribution, of) => distribution.reduce((sum, [value, chance]) => sum + chance * of(value), 0);

export const meets = (goal, totals) =>
  Object.entries(goal).every(
    ([id, { atLeast = 0, atMost = Infinity }]) => totals[id] >= atLeast && totals[id] <= atMost,
  );

/** What the attacker plays for. */
export const worthOf = (goal, first) => (ends) =>
  mean(ends, (totals) => (goal ? Number(meets(goal, totals)) : totals[first]));

/** A distribution of totals, in the shape of a result. */
export function resultOf(ends, goal) {
  const ids = Object.keys(ends[0][0]);
  const chances = (id) =>
    Array.from({ length: 1 + Math.max(...ends.map(([totals, chance]) => (chance > 0 ? totals[id] : 0))) }, (_, count) =>
      mean(ends, (totals) => Number(totals[id] === count)),
    );
  return {
    totals: Object.fromEntries(ids.map((id) => [id, chances(id)])),
    expected: Object.fromEntries(ids.map((id) => [id, mean(ends, (totals) => totals[id])])),
    ...(goal && { chance: worthOf(goal)(ends) }),
  };
}

/** The damage after one more wound, point by point. */
export function wounded(damage, points, { models, wounds }, ignoredOn, spills) {
  const most = Math.min(models * wounds, spills ? Infinity : (Math.floor(damage / wounds) + 1) * wounds);
  return repeat(points, certain(damage), (now) =>
    map(numbered(6), (face) => (face >= ignoredOn ? now : Math.min(most, now + 1))),
  );
}
