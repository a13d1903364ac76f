// The units that a side could add.
import { select } from "../../controls/widgets.ts";
import type { Role, Unit } from "../../engine/core.ts";
import { type Board, type Model, ROLES, unitName } from "../model/board.ts";
import { cellsIn, rowsOf } from "../model/cells.ts";

export interface Candidate {
  name: string;
  unit: Model;
  /** Its place in the side's list, or -1. */
  place: number;
  cost: number;
}

export function sidePicker({ view, look, say }: Board): unknown {
  return select(
    say("iAm"),
    ROLES.map((role): [Role, string] => [role, say(role)]),
    view.side,
    (side) => look({ side }),
  );
}

/** New units are undamaged and can retreat, so they join a group that is, or else make one. */
export function candidates(board: Board, role: Role): Candidate[] {
  const { input, game } = board;
  const { units } = input[role];
  if (game.id === undefined)
    return units.map(({ count, ...unit }, place) => ({
      name: unitName(board, role, unit, place),
      unit,
      place,
      cost: unit.cost ?? 0,
    }));
  return cellsIn(rowsOf(game, input), role)
    .filter(
      ({ kind, unit }) => kind.part === "fights" && !kind.lostLast && !(kind.needsHitsOn && unit.hitsOn === undefined),
    )
    .map(({ kind, unit, places }) => ({
      name: unitName(board, role, unit, 0),
      unit,
      place: places.find((place) => !units[place]?.damage && !units[place]?.seaborne) ?? -1,
      cost: unit.cost ?? kind.figures.cost ?? 0,
    }));
}

export function withMore(units: Unit[], { unit, place }: Candidate, more: number): Unit[] {
  const group = units[place];
  return group ? units.with(place, { ...group, count: group.count + more }) : [...units, { ...unit, count: more }];
}
