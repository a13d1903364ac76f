// A side lists groups, but a player counts "three dreadnoughts, one of them damaged". A cell is that view of them.
import type { Description, Named, Role, Side, Unit, UnitDescription } from "../../engine/core.ts";
import { kindOf, type Model, ROLES } from "./board.ts";

/** What a control can change. */
export interface Tally {
  /** The type and the figures that all its groups share. */
  unit: Model;
  count: number;
  damaged: number;
  /** The hit points that each of the damaged has lost. */
  damage: number;
  landed: number;
}

export interface Cell extends Tally {
  role: Role;
  kind: UnitDescription;
  /** The places of its groups in the side's list. */
  places: number[];
}

export interface Row {
  /** Stays the same while its cells change, upgrades included. */
  key: string;
  family: Named;
  /** Counts the rows of a type that a side lists with differing figures, from 0. */
  variant: number;
  cells: Partial<Record<Role, Cell>>;
}

const EMPTY = { count: 0, damaged: 0, damage: 1, landed: 0 };

export function listedCells(game: Description, role: Role, side: Side): Cell[] {
  const cells: Cell[] = [];
  for (const [place, { count, damage = 0, seaborne, ...unit }] of side.units.entries()) {
    const kind = kindOf(game, role, unit);
    if (!kind) continue;
    const fits = (cell: Cell) =>
      cell.kind === kind &&
      isSame(cell.unit, unit) &&
      (!damage || !cell.damaged || cell.damage === damage) &&
      // Joining groups that stand apart would change the player's own order of loss.
      (side.order !== "listed" || cell.places.includes(place - 1));
    let cell = cells.find(fits);
    if (!cell) {
      cell = { ...EMPTY, role, kind, unit, places: [] };
      cells.push(cell);
    }
    cell.places.push(place);
    cell.count += count;
    if (seaborne) cell.landed += count;
    if (damage) Object.assign(cell, { damage, damaged: cell.damaged + count });
  }
  return cells;
}

/** A row for each type that a side could add, or has. Neutral types have one only once they are there. */
export function rowsOf(game: Description, sides: Record<Role, Side>): Row[] {
  const listed = ROLES.flatMap((role) => listedCells(game, role, sides[role]));
  const isOffered = ({ part, neutral }: UnitDescription) => (part === "fights" || part === "outside") && !neutral;
  const cellsOf = (role: Role, type: string): Cell[] => {
    const own = listed.filter(
      (cell) => cell.role === role && cell.kind.family === type && (cell.count > 0 || isOffered(cell.kind)),
    );
    if (own.length > 0) return own;
    const kind = game[role].units.find((kind) => kind.family === type && isOffered(kind));
    return kind ? [{ ...EMPTY, role, kind, unit: { type: kind.type }, places: [] }] : [];
  };
  return game.families.flatMap((family) => {
    const [attacker, defender] = [cellsOf("attacker", family.id), cellsOf("defender", family.id)];
    return Array.from({ length: Math.max(attacker.length, defender.length) }, (_, variant) => ({
      key: `${family.id}/${variant}`,
      family,
      variant,
      cells: { attacker: attacker[variant], defender: defender[variant] },
    }));
  });
}

export function cellsIn(rows: Row[], role: Role): Cell[] {
  return rows.flatMap(({ cells }) => cells[role] ?? []);
}

/** The side's list with this cell's groups rewritten. Those that cannot retreat, and the damaged, are lost first. */
export function withCell(units: Unit[], cell: Cell, changes: Partial<Tally>): Unit[] {
  const { unit, count, damage, ...wanted } = { ...cell, ...changes };
  const [damaged, landed] = [Math.min(wanted.damaged, count), Math.min(wanted.landed, count)];
  const both = Math.min(damaged, landed);
  const groups: Unit[] = [
    { ...unit, count: both, damage, seaborne: true },
    { ...unit, count: landed - both, seaborne: true },
    { ...unit, count: damaged - both, damage },
    { ...unit, count: count - Math.max(damaged, landed) },
  ].filter((group, index) => group.count > 0 || (count === 0 && index === 3));
  const [first = units.length] = cell.places;
  return units.filter((_, place) => !cell.places.includes(place)).toSpliced(first, 0, ...groups);
}

/** The figures that a unit has of its own. */
export function overrides({ type, name, count, damage, seaborne, ...figures }: Partial<Unit>): [string, unknown][] {
  return Object.entries(figures).filter(([, value]) => value !== undefined);
}

function isSame(one: Model, other: Model): boolean {
  const text = (unit: Model) => JSON.stringify([unit.name, overrides(unit).sort()]);
  return text(one) === text(other);
}
