// What opens under a row: each side's damage, landings and figures, laid out like the table itself.
import { html, nothing } from "lit";
import { type FieldSpec, field } from "../../controls/field.ts";
import { button, picker } from "../../controls/widgets.ts";
import type { Figures, Role } from "../../engine/core.ts";
import { type Board, editSide, type Model, ROLE_TONES, ROLES } from "../model/board.ts";
import { type Cell, type Row, type Tally, withCell } from "../model/cells.ts";

export type FigureKey = Exclude<keyof Figures, "cannons" | "missiles">;
export const BATTERIES = ["missiles", "cannons"] as const;
export type Battery = (typeof BATTERIES)[number];

/** A figure of a blueprint is tuned by one at a time. The others are typed, and empty while they are as printed. */
export const BLUEPRINT = ["initiative", "hull", "computer", "shield", "repair"] as const;
const TYPED = { hitsOn: "count", modifier: "integer", dice: "count", hp: "count", cost: "amount" } as const;

export function editCell(board: Board, cell: Cell, changes: Partial<Tally>): void {
  editSide(board, cell.role, { units: withCell(board.input[cell.role].units, cell, changes) });
}

export function pathsOf({ role, places }: Cell, ...keys: string[]): string[] {
  return places.flatMap((place) => keys.map((key) => `${role}.units[${place}].${key}`));
}

export function rowName({ named }: Board, { family, variant }: Row): string {
  return named(family.name) + (variant > 0 ? ` (${variant + 1})` : "");
}

/** A cell's figure: its own, or else the printed one. */
export function figureOf<Key extends keyof Figures>({ unit, kind }: Cell, key: Key): Figures[Key] {
  return (unit as Figures)[key] ?? kind.figures[key];
}

export function withWeapons(cell: Cell, battery: Battery, weapon: string, count: number): Model {
  const weapons = Object.entries({ ...figureOf(cell, battery), [weapon]: count }).filter(([, count]) => count);
  return { ...cell.unit, [battery]: Object.fromEntries(weapons) };
}

export function figureLines(board: Board, row: Row): unknown {
  const { say, named, format, game } = board;
  const owner = (role: Role) => `${board.title(role)} ${rowName(board, row)}`;
  const sides = (label: unknown, control: (cell: Cell) => unknown) => {
    const [attacker, defender] = ROLES.map((role) => row.cells[role] && control(row.cells[role]));
    if (!attacker && !defender) return nothing;
    return html`<div class="line">
      <div class=${ROLE_TONES.attacker}>${attacker}</div><span class="label">${label}</span><div class=${ROLE_TONES.defender}>${defender}</div>
    </div>`;
  };
  type Spec = Omit<Exclude<FieldSpec, { kind: "chance" }>, "kind"> & { kind?: "count" | "integer" | "amount" };
  const line = (label: string, spec: (cell: Cell) => Spec | false) =>
    sides(label, (cell) => {
      const own = spec(cell);
      return own && field(board, { kind: "count", name: `${owner(cell.role)} ${label}`, ...own });
    });
  const setFigure = (cell: Cell, key: FigureKey) => (value?: number) =>
    editCell(board, cell, { unit: { ...cell.unit, [key]: value } });
  const spare = (cell: Cell) =>
    Math.max(cell.damaged && cell.damage, figureOf(cell, "hull") ?? (figureOf(cell, "hp") ?? 1) - 1);
  const tally = (cell: Cell, key: "damaged" | "damage" | "landed", path: string, min: number, max: number) => ({
    path: pathsOf(cell, path),
    value: cell[key],
    stepper: { min, max },
    set: (value: number) => editCell(board, cell, { [key]: value }),
  });

  const typed = Object.entries(TYPED).map(([name, kind]) => {
    const key = name as keyof typeof TYPED;
    return line(say(`figure.${key}`), (cell) => {
      const printed = cell.kind.figures[key];
      const set = setFigure(cell, key);
      const isOffered =
        printed !== undefined ||
        cell.unit[key] !== undefined ||
        (key === "hitsOn" && cell.kind.figures.dice !== undefined);
      return (
        isOffered && {
          kind,
          path: pathsOf(cell, key),
          value: cell.unit[key],
          placeholder: printed === undefined ? "" : format.typed(printed),
          set,
          clear: set,
        }
      );
    });
  });
  const blueprint = BLUEPRINT.map((key) =>
    line(say(`figure.${key}`), (cell) => {
      const value = figureOf(cell, key);
      return value !== undefined && { path: pathsOf(cell, key), value, stepper: {}, set: setFigure(cell, key) };
    }),
  );

  const mounts = BATTERIES.flatMap((battery) =>
    game.weapons.map((weapon) => ({ battery, weapon, name: say(`weapon.${battery}`, { weapon: named(weapon) }) })),
  );
  type Mount = (typeof mounts)[number];
  const isFitted = ({ battery, weapon }: Mount) =>
    ROLES.some(
      (role) =>
        row.cells[role] &&
        (figureOf(row.cells[role], battery)?.[weapon] || row.cells[role].kind.figures[battery]?.[weapon]),
    );
  const fit = (cell: Cell, { battery, weapon }: Mount, count: number) =>
    editCell(board, cell, { unit: withWeapons(cell, battery, weapon, count) });
  const weapons = mounts.map((mount) =>
    isFitted(mount)
      ? line(mount.name, (cell) => ({
          path: pathsOf(cell, `${mount.battery}.${mount.weapon}`),
          value: figureOf(cell, mount.battery)?.[mount.weapon] ?? 0,
          stepper: {},
          set: (count) => fit(cell, mount, count),
        }))
      : nothing,
  );
  const unfitted = mounts.filter((mount) => !isFitted(mount)).map((mount): [Mount, string] => [mount, mount.name]);
  const addWeapon = (cell: Cell) =>
    unfitted.length > 0 &&
    picker<Mount | undefined>(
      `${owner(cell.role)}: ${say("addWeapon")}`,
      [[undefined, say("addWeapon")], ...unfitted],
      undefined,
      (mount) => mount && fit(cell, mount, 1),
    );

  const split = (cell: Cell) => {
    const { units } = board.input[cell.role];
    const name = `${named(cell.kind.name)} ${units.filter(({ type }) => type === cell.unit.type).length + 1}`;
    const add = () => editSide(board, cell.role, { units: [...units, { type: cell.unit.type, name, count: 1 }] });
    return (
      cell.count > 0 &&
      game.weapons.length === 0 &&
      button(say("anotherRow"), add, `${say("anotherRow")}: ${owner(cell.role)}`)
    );
  };

  return html`<div class="figures">
    ${line(say("damaged"), (cell) => spare(cell) > 0 && tally(cell, "damaged", "damage", 0, cell.count))}
    ${line(say("damageEach"), (cell) => spare(cell) > 1 && cell.damaged > 0 && tally(cell, "damage", "", 1, spare(cell)))}
    ${line(say("landed"), (cell) => ((cell.kind.seaborne && board.survivors !== cell.role) || cell.landed > 0) && tally(cell, "landed", "seaborne", 0, cell.count))}
    ${blueprint} ${weapons} ${sides("", (cell) => addWeapon(cell) || undefined)} ${typed} ${sides(say("otherFigures"), (cell) => split(cell) || undefined)}
  </div>`;
}
