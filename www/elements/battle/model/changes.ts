// Changes to a whole side, or to both.
import type { Battle, Description, Role, Side, Unit } from "../../engine/core.ts";
import { descriptionOf, kindOf, ROLES } from "./board.ts";
import { listedCells, overrides } from "./cells.ts";

/** The count of a unit that cannot be on this side. A copy of the unit keeps a symbol, and the maths never sees it. */
const ASIDE = Symbol();
type Benched = Unit & { [ASIDE]?: number | undefined };

export function countAside(unit: Benched): number {
  return unit[ASIDE] ?? 0;
}

/** What cannot go with its side is set aside until it is swapped back. Retreat rules stay with their roles. */
export function swapped(battle: Battle): Battle {
  const { attacker, defender } = battle;
  const next = {
    ...battle,
    attacker: { ...defender, retreat: attacker.retreat },
    defender: { ...attacker, retreat: defender.retreat },
  };
  const game = descriptionOf(next);
  for (const role of ROLES) {
    next[role].units = next[role].units.map(({ [ASIDE]: aside = 0, seaborne, ...unit }: Benched): Benched => {
      const count = unit.count + aside;
      return kindOf(game, role, unit)?.part === "foreign" ? { ...unit, count: 0, [ASIDE]: count } : { ...unit, count };
    });
  }
  return next;
}

/** No units, but still the faction, the effects, the upgrades and the blueprints, which last beyond one battle. */
export function cleared(game: Description, role: Role, side: Side): Side {
  const units = listedCells(game, role, side)
    .map(
      ({
        kind,
        unit: { modifier, [ASIDE]: aside, ...unit },
      }: {
        kind: { family: string };
        unit: Omit<Benched, "count">;
      }) => ({ kind, unit }),
    )
    .filter(({ kind, unit }) => !unit.name && (unit.type !== kind.family || overrides(unit).length > 0))
    .filter(({ kind }, index, all) => all.findIndex((other) => other.kind.family === kind.family) === index)
    .map(({ unit }) => ({ ...unit, count: 0 }));
  return { ...side, units, order: undefined };
}

/** A side keeps only those effects that its new faction can have. */
export function withFaction(battle: Battle, role: Role, faction: string | undefined): Side {
  const side = { ...battle[role], faction, effects: undefined };
  const open = descriptionOf({ ...battle, [role]: side })[role].effects;
  return withEffects(side, battle[role].effects?.filter((effect) => open.some(({ id }) => id === effect)) ?? []);
}

export function withEffects(side: Side, effects: string[]): Side {
  return { ...side, effects: effects.length > 0 ? effects : undefined };
}

/** The same two players in another theatre: their factions and effects go with them. */
export function withPlayersOf(from: Battle, to: Battle): Battle {
  const side = (role: Role): Side => ({ ...to[role], faction: from[role].faction, effects: from[role].effects });
  return { ...to, attacker: side("attacker"), defender: side("defender") };
}
