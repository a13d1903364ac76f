// A host may name things as people type them, but a document spells them as its rule set does.

import {
  type Battle,
  type CampaignStep,
  describeGame,
  describeSteps,
  type Role,
  type Side,
  type StepDescription,
} from "../../../../js/battles/guarded.ts";
import { inLongForm } from "../../../../js/units.ts";
import { bySide, enemyOf } from "./document.ts";

/** A copy of the battle. Throws if its shape or any name is wrong. */
export function spelt(given: Battle): Battle {
  const description = describeGame(given);
  const battle: Battle = inLongForm(JSON.parse(JSON.stringify(given)));
  if (description.id === undefined) return battle;
  const game = typeof battle.game === "string" ? description.id : battle.game;
  const respell = (side: Side, theatre: string | undefined, usualFaction?: string): Side => {
    const attacker = { ...side, faction: side.faction ?? usualFaction };
    const { listedTypes, listedFaction, listedEffects } = describeGame({
      game,
      theatre,
      attacker,
      defender: { units: [] },
    }).attacker;
    const units = side.units.map((unit, place) => ({ ...unit, type: listedTypes[place] }));
    return { ...side, units, faction: side.faction && listedFaction, effects: listedEffects };
  };
  const sides = bySide((role) => respell(battle[role], description.theatre));
  const factions = bySide((party) => sides[party].faction);
  const descriptions = battle.then?.length ? describeSteps(battle) : [];
  const then = battle.then?.map((step, index): CampaignStep => {
    const { theatre, newcomers } = descriptions[index] as StepDescription;
    const own = (side: Side | undefined, party: Role) => {
      const respelt = side && respell(side, theatre, party === newcomers ? undefined : factions[party]);
      factions[party] = respelt?.faction ?? factions[party];
      return respelt;
    };
    const reinforcements = own(step.reinforcements, enemyOf(newcomers));
    return step.kind === "advance"
      ? {
          ...step,
          theatre,
          reinforcements,
          cargo: own(step.cargo, enemyOf(newcomers)),
          defender: own(step.defender, newcomers) as Side,
        }
      : { ...step, reinforcements, attacker: own(step.attacker, newcomers) as Side };
  });
  return { ...battle, game, theatre: description.theatre, ...sides, then };
}
