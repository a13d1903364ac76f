// Plays any attack's rule set as the manual describes it: stage by stage, and symbol by symbol.
import { certain, map, numbered, repeat, rolled, then, withRerolls, worthOf, wounded } from "./attack-oracle.js";

const ENDLESS = 1e6;

/** Figures must be plain numbers, dice text and option ids. A pooled game takes one weapon. */
export function refereed({ game, weapons, target = {}, goal }) {
  const given = (name, weapon) => {
    const [owner, id, die] = name.split(".");
    const key = game[owner].find((key) => key.id === id);
    const figure = (owner === "weapon" ? weapon : target)[id] ?? key.default;
    if (key.kind !== "pool") return [key, figure];
    const counts = typeof figure === "number" ? { [key.dice[0]]: figure } : (figure ?? {});
    return [key, die ? counts[die] : Object.values(counts).reduce((sum, count) => sum + count, 0)];
  };
  const spread = (quantity, at) => {
    if (typeof quantity === "number") return certain(quantity);
    if (Array.isArray(quantity))
      return quantity.reduce(
        (all, part) => then(all, (sum) => map(spread(part, at), (more) => sum + more)),
        certain(0),
      );
    if (typeof quantity === "object") {
      const { of, times = 1, doubled = 0, per = 1, atLeast = -ENDLESS, atMost = ENDLESS } = quantity;
      const changed = (start) => Math.floor((start * value(times, at) * 2 ** Math.max(0, value(doubled, at))) / per);
      return isOpen(quantity, at)
        ? map(spread(of, at), (start) => Math.min(value(atMost, at), Math.max(value(atLeast, at), changed(start))))
        : certain(0);
    }
    if (quantity.startsWith("-")) return map(spread(quantity.slice(1), at), (number) => -number);
    if (!quantity.includes(".")) return certain(at.pool[quantity]);
    const [{ kind }, figure = kind === "roll" || kind === "limit" ? ENDLESS : 0] = given(quantity, at.weapon);
    return kind === "dice" ? rolled(figure) : certain(Number(figure));
  };
  const value = (quantity, at) => spread(quantity, at)[0][0];
  const passes = (name, test, at) => {
    const figure = name.includes(".") ? given(name, at.weapon)[1] : at.pool[name];
    if (typeof test !== "object")
      return (
        test === (typeof test === "boolean" ? Boolean(figure) : typeof test === "string" ? figure : value(name, at))
      );
    return (
      value(name, at) >= value(test.atLeast ?? -ENDLESS, at) && value(name, at) <= value(test.atMost ?? ENDLESS, at)
    );
  };
  const holds = (condition, at) =>
    Object.entries(typeof condition === "string" ? { [condition]: true } : condition).every(([name, test]) =>
      passes(name, test, at),
    );
  const isOpen = (gate, at) => (!gate.if || holds(gate.if, at)) && !(gate.unless && holds(gate.unless, at));
  const plus = (pool, symbols) =>
    Object.fromEntries(
      Object.entries(pool).map(([symbol, count]) => [symbol, count + Math.max(0, symbols[symbol] ?? 0)]),
    );

  const health = Object.fromEntries(
    Object.entries(game.health ?? {}).map(([key, quantity]) => [key, value(quantity, {})]),
  );
  const allocate = (damages, rule, weapon, times) =>
    repeat(times, damages, (damage) =>
      then(spread(rule.damage ?? 1, { weapon }), (points) =>
        wounded(damage, points, health, value(rule.ignoredOn ?? ENDLESS, { weapon }), rule.spills),
      ),
    );

  function withoutChoice(stage, at) {
    if (stage.do === "add")
      return certain(
        plus(
          at.pool,
          Object.fromEntries(Object.entries(stage.symbols).map(([symbol, count]) => [symbol, value(count, at)])),
        ),
      );
    const [pool, most] = [{ ...at.pool }, value(stage.upTo ?? ENDLESS, at)];
    let taken = 0;
    for (const symbol of stage.from ?? [stage.each]) for (; pool[symbol] > 0 && taken < most; taken++) pool[symbol]--;
    if (stage.do !== "test") {
      const add = (all, [symbol, count]) =>
        then(all, (pool) => map(spread(count, at), (more) => plus(pool, { [symbol]: more })));
      return repeat(taken, certain(pool), (pool) => Object.entries(stage.to ?? {}).reduce(add, certain(pool)));
    }
    const read = (face) =>
      face >= value(stage.criticalOn ?? ENDLESS, at) ? "critical" : face >= value(stage.needs, at) ? "pass" : "fail";
    const die = numbered(stage.sides ?? 6);
    const results = then(die, (face) =>
      read(face) === "fail" && face <= value(stage.rerollUpTo ?? 0, at) ? map(die, read) : certain(read(face)),
    );
    return repeat(taken, certain(pool), (pool) =>
      map(results, (result) => plus(pool, { [{ critical: stage.pass, ...stage }[result]]: 1 })),
    );
  }

  const known = new Map();
  /** The totals at the very end. `past` has the damage so far, and the pool that each weapon before this one ended with. */
  function from(past, place, pool) {
    const key = JSON.stringify([past, place, pool]);
    if (!known.has(key)) known.set(key, past.pools.length === weapons.length ? ending(past) : play(past, place, pool));
    return known.get(key);
  }
  const empty = Object.fromEntries(game.symbols.map((symbol) => [symbol, 0]));
  function play(past, place, pool) {
    const [stage, at, next] = [
      game.stages[place],
      { pool, weapon: weapons[past.pools.length] },
      (pool) => from(past, place + 1, pool),
    ];
    if (!stage)
      return then(allocated(certain(past.damage), false, at.weapon, pool), (damage) =>
        from({ damage, pools: [...past.pools, pool] }, 0, empty),
      );
    if (!isOpen(stage, at)) return next(pool);
    if (stage.do !== "roll") return then(withoutChoice(stage, at), next);
    const dice = Object.entries(stage.dice).flatMap(([id, count]) =>
      Array(Math.max(0, value(count, at))).fill(game.dice.find((die) => die.id === id).faces),
    );
    const rerolls = (stage.rerolls ?? []).flatMap(({ dice = ENDLESS, times = 1, showing, by }) =>
      Array(Math.max(0, value(times, at))).fill({
        most: Math.max(0, value(dice, at)),
        may: (face) =>
          !showing || showing.some((symbol) => (symbol === "blank" ? Object.keys(face).length === 0 : face[symbol])),
        sign: by === "defender" ? -1 : 1,
      }),
    );
    return withRerolls(
      dice,
      rerolls,
      (hand) => next(hand.reduce(plus, pool)),
      worthOf(goal, game.allocate ? "damage" : game.totals[0].id),
    );
  }
  const allocated = (damages, isLast, weapon, pool) =>
    (game.allocate ?? [])
      .filter(({ last = false }) => last === isLast)
      .reduce((all, rule) => allocate(all, rule, weapon, pool[rule.each]), damages);
  function ending({ damage, pools }) {
    const damages = pools.reduce((all, pool, place) => allocated(all, true, weapons[place], pool), certain(damage));
    const counted = Object.fromEntries(
      (game.totals ?? []).map(({ id }) => [id, pools.reduce((sum, pool) => sum + pool[id], 0)]),
    );
    return map(damages, (damage) => ({
      ...(game.allocate && { damage, slain: Math.floor(damage / health.wounds) }),
      ...counted,
    }));
  }
  return from({ damage: 0, pools: [] }, 0, empty);
}
