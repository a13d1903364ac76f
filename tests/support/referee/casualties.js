// Which units take a step's hits. A hit is `{can, orAnyone, orDamages, overflows, destroys, chosen, anywhere}`.
import { appliesTo } from "./muster.js";

/** Plain units have no type, so each group is one. */
const isLike = (unit) => (other) => (unit.type ?? unit.group) === (other.type ?? other.group);

/** Goes down the order of loss, and takes each hit point if the hits can still be shared out among those taken. */
export function shareOut(army, hits, holdsSustain) {
  const units = army.engaged;
  const spare = (those) => those.flatMap((unit) => Array(unit.hp - 1).fill(unit));
  const held = (unit) => (units.find(isLike(unit)) === unit ? spare(units.filter(isLike(unit))) : []);
  const order = holdsSustain ? units.flatMap((unit) => [...held(unit), unit]) : [...spare(units), ...units];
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

const REACTIONS = ["hit", "destroy", "destroyAll", "add"];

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
    const reacts = (rule) => rule.when === when && REACTIONS.includes(rule.do) && appliesTo(rule)(unit);
    for (const rule of rules.filter(reacts))
      if (play(rule, rule.uses)) army.due.push({ rule, unit: rule.rolled ? unit : undefined });
  };
  let cancelled = 0;
  const overflowing = hits.filter(({ overflows }) => overflows);
  let beyond = overflowing.length - army.engaged.filter((unit) => overflowing[0]?.overflows(unit)).length;
  // This is no use of sustain damage, so it sets nothing off and hinders no repair.
  const damage = () => {
    const spare = army.engaged.find((unit) => unit.hp > 1 && those("noSustain", unit).length === 0);
    if (spare) army.change(spare, { hp: spare.hp - 1 });
  };
  for (; beyond > 0; beyond--) damage();
  for (const hit of hits) {
    const sustains = (unit) => !hit.destroys && unit.hp > 1 && those("noSustain", unit).length === 0;
    const able = (hit.anywhere ? army.units : army.engaged).filter(hit.can);
    const targets = able.length === 0 && hit.orAnyone ? army.engaged : able;
    if (targets.length === 0 && hit.orDamages) damage();
    if (targets.length === 0) continue;
    if (!hit.destroys) {
      for (const rule of rules.filter(({ when }) => when === "hit")) {
        if (REACTIONS.includes(rule.do) && play(rule, true)) army.due.push({ rule });
        if (rule.do === "cancel" && cancelled === 0 && play(rule, true)) cancelled = rule.amount ?? 1;
      }
      if (cancelled > 0) {
        cancelled -= 1;
        continue;
      }
    }
    const covering = army.units.filter((unit) => !unit.fights && those("cover", unit).length > 0);
    const usual =
      (holdsSustain ? targets.filter(isLike(targets[0])) : [...targets, ...covering]).find(sustains) ?? targets[0];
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
    const mending = survives && (unit.mending || those("repairIt", unit).some((rule) => play(rule)));
    army.change(unit, survives ? { hp: unit.hp - 1, hurt: army.mends(unit), mending } : { hp: 0 });
    if (!survives && army.engages(unit)) setOff("loss", unit);
  }
  for (const unit of army.units.filter(({ mending }) => mending))
    army.change(unit, { hp: unit.whole, hurt: false, mending: false });
}
