// A step of a campaign as a battle of its own, so that the same controls can edit it.
import {
  type Battle,
  type CampaignStep,
  describeSteps,
  type Role,
  type Side,
  type StepDescription,
  type Unit,
} from "../../engine/core.ts";
import { descriptionOf, kindOf } from "./board.ts";

const descriptions = new WeakMap<Battle, StepDescription[]>();

/** What Rust says of a step. Its units make no difference, so a mistake in one does not stop this. */
export function describeStep(battle: Battle, index: number): StepDescription {
  const bare = (side: Side | undefined): Side => ({ units: [], faction: side?.faction });
  const bareStep = (step: CampaignStep): CampaignStep => ({
    ...(step.kind === "advance"
      ? { kind: step.kind, theatre: step.theatre, defender: bare(step.defender) }
      : { kind: step.kind, attacker: bare(step.attacker) }),
    reinforcements: bare(step.reinforcements),
  });
  const known =
    descriptions.get(battle) ??
    describeSteps({
      game: battle.game,
      theatre: battle.theatre,
      options: Object.fromEntries(Object.entries(battle.options ?? {}).filter(([, value]) => value === true)),
      attacker: bare(battle.attacker),
      defender: bare(battle.defender),
      then: battle.then?.map(bareStep),
    });
  descriptions.set(battle, known);
  return known[index] as StepDescription;
}

export function cargoOf(step: CampaignStep): Side | undefined {
  return step.kind === "advance" ? step.cargo : undefined;
}

export function enemyOf(role: Role): Role {
  return role === "attacker" ? "defender" : "attacker";
}

/** One side is the newcomers, and the other those who join the survivors: the cargo, and then the reinforcements. */
export function asBattle(battle: Battle, step: CampaignStep, index: number): Battle {
  const { role, theatre, faction, options } = describeStep(battle, index);
  const [{ reinforcements, retreat }, cargo] = [step, cargoOf(step)];
  const overland = (unit: Unit) => (cargo ? { ...unit, seaborne: false } : unit);
  const joining: Side = {
    ...reinforcements,
    faction: reinforcements?.faction ?? faction,
    units: [...(cargo?.units ?? []), ...(reinforcements?.units.map(overland) ?? [])],
  };
  const newcomers = step.kind === "advance" ? step.defender : step.attacker;
  const [attacker, defender] = role === "attacker" ? [joining, newcomers] : [newcomers, joining];
  return {
    game: battle.game,
    theatre,
    attacker: { ...attacker, retreat: attacker.retreat ?? retreat },
    defender,
    options: step.options ?? options,
  };
}

/** The step once its battle has been changed. */
export function withBattle(battle: Battle, step: CampaignStep, index: number, changes: Partial<Battle>): CampaignStep {
  const { role, invades, faction: inherited } = describeStep(battle, index);
  const changed = { ...asBattle(battle, step, index), ...changes };
  const { units, faction, ...orders } = changed[role];
  const isCargo = (unit: Unit) =>
    invades && unit.seaborne !== false && kindOf(descriptionOf(changed), role, unit)?.captures;
  const cargo = units.filter(isCargo);
  return {
    ...step,
    [enemyOf(role)]: changed[enemyOf(role)],
    reinforcements: {
      ...orders,
      faction: faction === inherited ? undefined : faction,
      units: units.filter((unit) => !isCargo(unit)),
    },
    ...(invades && { cargo: cargo.length > 0 ? { units: cargo } : undefined }),
    retreat: undefined,
    options: changes.options ?? step.options,
  };
}

/** Its newcomers are the same player as in the first battle, with the technologies but without the cards. */
export function newStep(battle: Battle, kind: CampaignStep["kind"], theatre?: string): CampaignStep {
  const withNewcomers = (side: Side): CampaignStep =>
    kind === "advance" ? { kind, theatre, defender: side } : { kind, attacker: side };
  const then = [...(battle.then ?? []), withNewcomers({ units: [] })];
  const { newcomers } = describeStep({ ...battle, then }, then.length - 1);
  const { faction, effects } = battle[newcomers];
  const known = descriptionOf(battle)[newcomers].effects;
  const lasting = effects?.filter((effect) => !known.find(({ id }) => id === effect)?.stacks);
  return withNewcomers({ units: [], faction, effects: lasting });
}

export function withSteps(steps: CampaignStep[]): Pick<Battle, "then"> {
  return { then: steps.length > 0 ? steps : undefined };
}
