// A step of a campaign as a battle of its own, so that the same controls can edit it.
import type { Battle, CampaignStep, Role, Side, Unit } from "../../engine/core.ts";
import { descriptionOf, kindOf } from "./board.ts";

/** The role of the survivors, and the role that they had in the first battle. */
const SURVIVORS = {
  wave: { role: "defender", party: "defender" },
  counter: { role: "defender", party: "attacker" },
  advance: { role: "attacker", party: "attacker" },
} as const;

export function survivorsIn({ kind }: CampaignStep): { role: Role; party: Role } {
  return SURVIVORS[kind];
}

export function enemyOf(role: Role): Role {
  return role === "attacker" ? "defender" : "attacker";
}

/** The theatre after so many steps. */
export function theatreAfter({ theatre, then = [] }: Battle, steps = then.length): string | undefined {
  return then.slice(0, steps).findLast((step) => step.theatre)?.theatre ?? theatre;
}

export function invades(battle: Battle, index: number): boolean {
  return theatreAfter(battle, index) !== theatreAfter(battle, index + 1);
}

/** One side is the newcomers, and the other those who join the survivors: the cargo, and then the reinforcements. */
export function asBattle(battle: Battle, step: CampaignStep, index: number): Battle {
  const { role, party } = survivorsIn(step);
  const { reinforcements, cargo, retreat } = step;
  const overland = (unit: Unit) => (cargo ? { ...unit, seaborne: false } : unit);
  const joining: Side = {
    ...reinforcements,
    faction: reinforcements?.faction ?? battle[party].faction,
    units: [...(cargo?.units ?? []), ...(reinforcements?.units.map(overland) ?? [])],
  };
  const newcomers = step[enemyOf(role)] ?? { units: [] };
  const [attacker, defender] = role === "attacker" ? [joining, newcomers] : [newcomers, joining];
  const { lowLuck, lowLuckRounds, stranded } = battle.options ?? {};
  return {
    game: battle.game,
    theatre: theatreAfter(battle, index + 1),
    attacker: { ...attacker, retreat: attacker.retreat ?? retreat },
    defender,
    options: step.options ?? { lowLuck, lowLuckRounds, stranded },
  };
}

/** The step once its battle has been changed. */
export function withBattle(battle: Battle, step: CampaignStep, index: number, changes: Partial<Battle>): CampaignStep {
  const { role, party } = survivorsIn(step);
  const changed = { ...asBattle(battle, step, index), ...changes };
  const { units, faction, ...orders } = changed[role];
  const isCargo = (unit: Unit) =>
    invades(battle, index) && unit.seaborne !== false && kindOf(descriptionOf(changed), role, unit)?.captures;
  const cargo = units.filter(isCargo);
  return {
    ...step,
    [enemyOf(role)]: changed[enemyOf(role)],
    reinforcements: {
      ...orders,
      faction: faction === battle[party].faction ? undefined : faction,
      units: units.filter((unit) => !isCargo(unit)),
    },
    cargo: cargo.length > 0 ? { units: cargo } : undefined,
    retreat: undefined,
    options: changes.options ?? step.options,
  };
}

/** Its newcomers are the same player as in the first battle, with the technologies but without the cards. */
export function newStep(battle: Battle, kind: CampaignStep["kind"], theatre?: string): CampaignStep {
  const { role, party } = SURVIVORS[kind];
  const { faction, effects } = battle[enemyOf(party)];
  const known = descriptionOf(battle)[enemyOf(party)].effects;
  const lasting = effects?.filter((effect) => !known.find(({ id }) => id === effect)?.stacks);
  return { kind, theatre, [enemyOf(role)]: { units: [], faction, effects: lasting } };
}

export function withSteps(steps: CampaignStep[]): Pick<Battle, "then"> {
  return { then: steps.length > 0 ? steps : undefined };
}
