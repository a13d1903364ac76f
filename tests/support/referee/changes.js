// The effects that change what an army is made of. Each changes `state` in place, and says whether it did anything.
import { appliesTo, meant } from "./muster.js";

/** Units that wait outside enter the battle. */
export function join(_, state, rule) {
  const army = state[rule.subject];
  const waiting = army.units.filter(({ waitsFor }) => waitsFor === rule.place);
  for (const unit of waiting) army.change(unit, { waitsFor: undefined, as: rule.as });
  return waiting.length > 0;
}

/** New units arrive, perhaps in place of one of the side's own or of the enemy's. */
export function add({ reserves }, state, rule) {
  const [own, enemy] = [state[rule.subject], state[1 - rule.subject]];
  const replaced = rule.replaces && own.engaged.find(meant(rule.replaces));
  const turnable = rule.turns ? enemy.engaged.filter(meant(rule.turns)) : [];
  const turned = turnable.findLast(({ hp }) => hp === 1) ?? turnable.at(-1);
  if ((rule.replaces && !replaced) || (rule.turns && !turned) || enemy.engaged.length < rule.leastEnemies) return false;
  if (replaced) own.change(replaced, { hp: 0 });
  if (turned) enemy.change(turned, { hp: 0 });
  for (const [type, count] of Object.entries(rule.arrive))
    own.units.push(...Array.from({ length: count }, () => ({ ...reserves[rule.subject][type] })));
  own.sort();
  return true;
}

const meanHits = ({ fights, sides, rolls: { combat } }) =>
  fights && combat ? (combat.dice * Math.max(0, Math.min(combat.faces, sides))) / sides : 0;

/** One unit that has not got them yet is lent the rule's figures. */
export function lend({ facesOf }, state, rule) {
  const army = state[rule.subject];
  const improved = (unit) => {
    const { extraDice: before = 0, lent = [], sides, modifier } = unit;
    const rolls = { ...unit.rolls };
    if (rule.hitsOn) rolls.combat = { dice: 1, ...rolls.combat, faces: facesOf(rule.hitsOn, sides) + modifier };
    if (rule.dice && rolls.combat) rolls.combat = { ...rolls.combat, dice: rule.dice + before };
    for (const { name, hitsOn, dice = 1 } of rule.abilities ?? [])
      rolls[name] = { faces: facesOf(hitsOn, sides), dice: dice + before };
    for (const [name, roll] of Object.entries(rolls))
      rolls[name] = roll && { ...roll, dice: roll.dice + (rule.extraDice ?? 0) };
    const whole = Math.max(unit.whole, rule.hp ?? 0);
    const extraDice = before + (rule.extraDice ?? 0);
    return { ...unit, rolls, whole, hp: unit.hp + whole - unit.whole, extraDice, lent: [...lent, rule.place] };
  };
  const rise = (unit) => meanHits(improved(unit)) - meanHits(unit);
  const open = army.units.filter(
    (unit) =>
      unit.given &&
      Object.values(unit.rolls).some(Boolean) &&
      appliesTo(rule)(unit) &&
      !unit.lent?.includes(rule.place),
  );
  const most = Math.max(...open.map(rise));
  const unit = open.findLast((one) => rise(one) > most - 1e-9);
  if (unit) army.change(unit, improved(unit));
  return !!unit;
}
