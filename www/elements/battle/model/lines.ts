// The lines of a battle's table: one for each type that a side has or could add, with a cell for each side.
import type { Named, Role, UnitDescription } from "../../../../js/battles/guarded.ts";
import { type Cell, cellOf } from "./cells.ts";
import { bySide, type Row } from "./document.ts";
import type { Force, Stage } from "./stages.ts";

export interface Line {
  /** Stays the same while its cells change, upgrades included. */
  key: string;
  family: Named;
  /** Counts the rows of a type that a side has, from 0. */
  variant: number;
  cells: Record<Role, Cell | undefined>;
}

export function linesOf({ game, forces }: Stage): Line[] {
  return game.families.flatMap((family) => {
    const cells = bySide((role) => cellsOf(forces[role], family.id));
    return Array.from({ length: Math.max(cells.attacker.length, cells.defender.length) }, (_, variant) => ({
      key: `${family.id}/${variant}`,
      family,
      variant,
      cells: bySide((role) => cells[role][variant]),
    }));
  });
}

function isTroop({ lands }: Force, kind: UnitDescription | undefined): boolean {
  return lands && kind?.captures === true;
}

function cellsOf(force: Force, type: string): Cell[] {
  const offered = cellOf(force, { type, count: 0 });
  const overland = overlandBeside(force, offered);
  const own = force.cells.filter(
    ({ row, kind, list }) =>
      row.type === type && row !== overland?.row && (row.count > 0 || kind?.isOffered || list === "neutrals"),
  );
  if (!offered.kind?.isOffered || own.some(({ row }) => row.aboard || !isTroop(force, offered.kind))) return own;
  // While a neutral defends, the row that it has set aside starts afresh if it is touched.
  const place = force.army.rows.findIndex((row) => row.type === type && !force.lands);
  const row: Row = { ...force.army.rows[place], type, count: 0, ...(isTroop(force, offered.kind) && { aboard: true }) };
  return [cellOf(force, row, place), ...own];
}

/** In an invasion, the troops of a cell's type that are not on board, if there can be any. */
export function overlandBeside(force: Force, { row: { type }, kind }: Cell): Cell | undefined {
  if (!isTroop(force, kind) || !kind?.seaborne) return undefined;
  return (
    force.cells.find(({ row }) => row.type === type && !row.aboard && !row.landed) ??
    cellOf(force, { type, count: 0, seaborne: false })
  );
}
