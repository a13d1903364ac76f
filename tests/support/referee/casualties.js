// Which units take a step's hits. A hit is `{can, orAnyone, overflows, destroys, chosen}`.
import { appliesTo } from "./muster.js";

/** Goes down the order of loss, and takes each hit point if the hits can still be shared out among those taken. */
export function shareOut(army, hits, holdsSustain) {
  const units = army.engaged;
  const points = (count) => units.flatMap((unit) => Array(count(unit)).fill(unit));
  const order = holdsSustain ? points(({ hp }) => hp) : [...points(({ hp }) => hp - 1), ...units];
  const victims = [];
  const findHit = (unit, tried) =>
    hits.some((hit, index) => {
      if (tried.has(index) || !hit.can(unit)) return false;
      tried.add(index);
      if (victims[index] && !findHit(victims[index], tried)) return false;
      victims[index] = unit;
      return true;
    });
  for (const unit of order) findHit(unit, new Set());
  for (const unit of new Set(victims.filter(Boolean)))
    army.change(unit, { hp: unit.hp - victims.filter((victim) => victim === unit).length });
}

/** Takes the hits one by one, under the `rules` that bear on them. */
export function takeInTurn(army, hits, holdsSustain, rules) {
  const played = new Set();
  const those = (action, unit) => rules.filter((rule) => rule.do === action && appliesTo(rule)(unit));
  const play = (rule, once) => {
    if (played.has(rule) || !army.canUse(rule)) return false;
    army.use(rule);
    if (once) played.add(rule);
    return true;
  };
  const setOff = (when, unit) => {
    for (const rule of rules.filter((rule) => rule.when === when && rule.do !== "destroyIt" && appliesTo(rule)(unit)))
      if (play(rule, rule.uses)) army.due.push({ rule, unit: rule.rolled ? unit : undefined });
  };
  let cancelled = 0;
  for (const hit of hits) {
    const sustains = (unit) => !hit.destroys && unit.hp > 1 && those("noSustain", unit).length === 0;
    const able = army.engaged.filter(hit.can);
    const targets = able.length === 0 && hit.orAnyone ? army.engaged : able;
    if (targets.length === 0) {
      const spare = hit.overflows && army.engaged.find(({ hp }) => hp > 1);
      if (spare) army.change(spare, { hp: spare.hp - 1 });
      continue;
    }
    if (!hit.destroys) {
      for (const rule of rules.filter(({ when }) => when === "hit")) {
        if (["hit", "destroy", "destroyAll"].includes(rule.do) && play(rule, true)) army.due.push({ rule });
        if (rule.do === "cancel" && cancelled === 0 && play(rule, true)) cancelled = rule.amount ?? 1;
      }
      if (cancelled > 0) {
        cancelled -= 1;
        continue;
      }
    }
    const covering = army.units.filter((unit) => !unit.fights && those("cover", unit).length > 0);
    const usual = holdsSustain ? targets[0] : ([...targets, ...covering].find(sustains) ?? targets[0]);
    const first = hit.chosen ? (targets.findLast((unit) => !sustains(unit)) ?? targets.at(-1)) : usual;
    // Of two damaged units of a type, its owner keeps the one that can be repaired, and the enemy takes it.
    const suits = ({ hurt }) => !hurt === !!hit.chosen;
    const twins = targets.filter(
      ({ type, hp, whole }) => type === first.type && hp === first.hp && whole === first.whole,
    );
    const unit = suits(first) ? first : (twins.find(suits) ?? first);
    let survives = sustains(unit);
    if (survives) {
      for (const { amount } of those("absorb", unit)) cancelled = amount - 1;
      survives = !those("destroyIt", unit).some((rule) => play(rule));
      setOff("sustain", unit);
    }
    army.change(unit, survives ? { hp: unit.hp - 1, hurt: army.mends(unit) } : { hp: 0 });
    if (!survives) setOff("loss", unit);
  }
}

/** Keeps those of `passengers` that the carriers have room for, from the last in the order of loss. */
export function carried(carriers, passengers, fits) {
  const berths = carriers
    .flatMap(({ holds = [], hp, whole }) => holds.filter(({ undamaged }) => !undamaged || hp === whole))
    .flatMap((hold) => Array(hold.count).fill(hold));
  const aboard = [];
  const findBerth = (unit, tried) =>
    berths.some((berth, index) => {
      if (tried.has(index) || !fits(berth.units)(unit)) return false;
      tried.add(index);
      if (aboard[index] && !findBerth(aboard[index], tried)) return false;
      aboard[index] = unit;
      return true;
    });
  return passengers.toReversed().filter((unit) => findBerth(unit, new Set()));
}
