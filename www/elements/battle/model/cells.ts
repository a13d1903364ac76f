// A row of the document as it stands in one battle: its type, its figures, and the groups that the input lists for it.
import type { Description, Role, Unit, UnitDescription } from "../../../../js/battles/guarded.ts";
import { type Blueprint, type ById, lookUp, type Row } from "./document.ts";
import { defined } from "./json.ts";

/** A unit without its count. */
export type Model = Omit<Unit, "count">;

/** One side of one battle of a campaign. The first battle is stage 0. */
export interface Seat {
  stage: number;
  role: Role;
}

export interface Cell extends Seat {
  row: Row;
  list: "rows" | "neutrals";
  /** Its place in that list, or -1 for a row that is only offered. */
  place: number;
  /** Absent without a game, and for a type that the rule set no longer has. */
  kind: UnitDescription | undefined;
  blueprint: Blueprint;
  /** What all its groups share. */
  unit: Model;
  damaged: number;
  landed: number;
  groups: Unit[];
  /** Where each of its groups is in the input. */
  paths: string[];
}

/** What a row's units are, beside the row itself. */
export interface Setting extends Seat {
  game: Description;
  blueprints: ById<Blueprint> | undefined;
  bonus: number | undefined;
}

export function kindOf(game: Description, role: Role, type: string | undefined): UnitDescription | undefined {
  return game[role].units.find((kind) => kind.type === type);
}

/** Whether it is in the battle itself, as every unit without a game is. */
export function fights(kind: UnitDescription | undefined): boolean {
  return (kind?.part ?? "fights") === "fights";
}

export function cellOf(
  { stage, role, game, blueprints, bonus }: Setting,
  row: Row,
  place = -1,
  list: Cell["list"] = "rows",
): Cell {
  const { id, count, damage, damaged: hurt = 0, landed: bySea = 0, aboard, blueprint: own, ...figures } = row;
  const blueprint = own ?? lookUp(blueprints, row.type) ?? {};
  const upgrade = kindOf(game, role, blueprint.type);
  // An upgrade without figures is another faction's.
  const kind = upgrade && (!upgrade.needsHitsOn || row.hitsOn !== undefined) ? upgrade : kindOf(game, role, row.type);
  const lasting = game.weapons.length > 0 ? blueprint : { hp: blueprint.hp, cost: blueprint.cost };
  const modifier = bonus && fights(kind) ? (row.modifier ?? 0) + bonus : row.modifier;
  const unit = defined({ ...lasting, ...defined(figures), type: kind?.type ?? row.type, modifier });
  const [damaged, landed] = [Math.min(hurt, count), kind?.seaborne ? Math.min(bySea, count) : 0];
  return {
    stage,
    role,
    row,
    list,
    place,
    kind,
    blueprint,
    unit,
    damaged,
    landed,
    groups: groupsOf(unit, row, damaged, landed),
    paths: [],
  };
}

/** Those that cannot retreat, and the damaged, are lost first. */
function groupsOf(unit: Model, { count, damage = 1 }: Row, damaged: number, landed: number): Unit[] {
  const both = Math.min(damaged, landed);
  return [
    { ...unit, count: both, damage, seaborne: true },
    { ...unit, count: landed - both, seaborne: true },
    { ...unit, count: damaged - both, damage },
    { ...unit, count: count - Math.max(damaged, landed) },
  ].filter((group, index) => group.count > 0 || (count <= 0 && index === 3));
}

/** The part of a row that is one of its groups. */
export function partOf(row: Row, { count, damage, seaborne }: Unit): Row {
  return defined({
    ...row,
    count,
    damage: damage === 1 ? undefined : damage || undefined,
    damaged: damage ? count : undefined,
    landed: seaborne ? count : undefined,
  });
}
