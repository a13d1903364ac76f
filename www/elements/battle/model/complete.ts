// From what a host gives to a battle that the controls can show.
import { type Battle, campaignWithin, describeGame, type Role, type Side } from "../../engine/core.ts";
import { ROLES } from "./board.ts";
import { exampleIn, PLAIN_EXAMPLE } from "./examples.ts";
import { asBattle, withBattle } from "./steps.ts";

const NOBODY = { attacker: { units: [] }, defender: { units: [] } };

/** A copy of the battle with its gaps filled, and every name in it spelt as the rule set spells it. */
export function completeBattle(given: Partial<Battle>): Battle {
  const whole = given.attacker === undefined && given.defender === undefined ? withExample(given) : (given as Battle);
  const battle: Battle = JSON.parse(JSON.stringify(respelt(whole)));
  if (!battle.then?.length) return battle;
  // With no work allowed, this only checks the steps.
  campaignWithin(battle, 0);
  for (const [index, step] of battle.then.entries()) {
    const { theatre, attacker, defender } = respelt(asBattle(battle, step, index));
    if (step.kind === "advance") step.theatre &&= theatre;
    if (!isSpeltSo(asBattle(battle, step, index), { attacker, defender }))
      battle.then[index] = withBattle(battle, step, index, { attacker, defender });
  }
  return battle;
}

function respelt(battle: Battle): Battle {
  const { id, theatre, ...sides } = describeGame(battle);
  if (id === undefined) return battle;
  const side = (role: Role): Side => ({
    ...battle[role],
    units: battle[role].units.map((unit, index) => ({ ...unit, type: sides[role].listedTypes[index] })),
    faction: sides[role].listedFaction,
    effects: battle[role].effects && sides[role].listedEffects,
  });
  return {
    ...battle,
    game: typeof battle.game === "string" ? id : battle.game,
    theatre,
    attacker: side("attacker"),
    defender: side("defender"),
  };
}

function isSpeltSo(battle: Battle, sides: Record<Role, Side>): boolean {
  return ROLES.every((role) => JSON.stringify(battle[role]) === JSON.stringify(sides[role]));
}

function withExample(given: Partial<Battle>): Battle {
  const { game } = given;
  if (game === undefined) return { ...given, ...PLAIN_EXAMPLE };
  const description = describeGame({ ...given, ...NOBODY });
  return { ...given, theatre: description.theatre, ...exampleIn(description, typeof game === "string") };
}
