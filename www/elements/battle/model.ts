// Changes to a battle that more than one control makes.
import type { Context } from "../context.ts";
import { type Battle, type Role, type Side, theatreOf } from "../engine/core.ts";
import { armiesFor, PLAIN_EXAMPLE } from "./examples.ts";
import { isSame, ROLES, ruleSetOf, settingOf } from "./game.ts";

const NOBODY = { attacker: { units: [] }, defender: { units: [] } };

/** A copy of the battle with its gaps filled, and its theatre and types spelt as the rule set spells them. */
export function completeBattle(given: Partial<Battle>): Battle {
  const whole = given.attacker === undefined && given.defender === undefined ? withExample(given) : (given as Battle);
  const theatre = theatreOf(whole);
  const battle: Battle = JSON.parse(JSON.stringify({ ...whole, theatre: theatre ?? whole.theatre }));
  const types = ruleSetOf(battle.game)?.units.map(({ type }) => type) ?? [];
  for (const unit of ROLES.flatMap((role) => battle[role].units)) {
    if (!types.includes(unit.type ?? ""))
      unit.type &&= types.find((type) => isSame(type, unit.type ?? "")) ?? unit.type;
  }
  return battle;
}

function withExample(given: Partial<Battle>): Battle {
  if (given.game === undefined) return { ...given, ...PLAIN_EXAMPLE };
  const theatre = theatreOf({
    ...given,
    ...NOBODY,
    theatre: given.theatre ?? ruleSetOf(given.game)?.theatres?.[0]?.id,
  });
  const setting = settingOf({ ...given, theatre });
  return {
    ...given,
    theatre,
    ...(setting ? armiesFor(setting.rules, setting.theatre, typeof given.game === "string") : NOBODY),
  };
}

export function editSide({ input, edit }: Context<Battle>, role: Role, changes: Partial<Side>): void {
  edit({ [role]: { ...input[role], ...changes } });
}

/** The retreat rule stays with whoever attacks. */
export function swapped({ attacker: { retreat, ...attacker }, defender }: Battle): Partial<Battle> {
  return { attacker: { ...defender, retreat }, defender: attacker };
}

export function exchanged<Item>(items: Item[], one: number, other: number): Item[] {
  return items.map((item, index) => items[index === one ? other : index === other ? one : index] ?? item);
}
