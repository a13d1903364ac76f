// A side in a game: a stepper for each type of unit, in the order of loss.
import { html, nothing } from "lit";
import type { Context } from "../context.ts";
import { field } from "../controls/field.ts";
import { more } from "../controls/more.ts";
import { button } from "../controls/widgets.ts";
import type { Battle, BattleResult, Role, Unit } from "../engine/core.ts";
import { abilitiesIn, ROLE_NAMES, type Row, rowsOf, type Setting, withRow } from "./game.ts";
import { editSide, exchanged } from "./model.ts";
import { expectedLeft, figureFields, moveButtons, type UnitEditor, unitSummary } from "./unit-controls.ts";

const SPLIT = "Add a row with other figures";

interface SideView {
  context: Context<Battle>;
  setting: Setting;
  role: Role;
  result: BattleResult | undefined;
  reordering: boolean;
  reorder(on: boolean): void;
}

export function gameSide(view: SideView): unknown {
  const { context, setting, role, reordering, reorder } = view;
  const side = context.input[role];
  const rows = rowsOf(setting, role, side);
  const movable = rows.filter(({ part, unit }) => part === "fights" && unit.count);
  const canReorder = movable.length > 1 || reordering;
  const toggleText = reordering ? "Done" : "Change order";
  const usualOrder = () => {
    editSide(context, role, { order: "usual" });
    reorder(false);
  };

  const orderRow = (row: Row, place: number) => {
    const moveTo = (to: number) => {
      const order = exchanged(rows, rows.indexOf(row), rows.indexOf(movable[to] ?? row));
      editSide(context, role, { order: "listed", units: order.map(({ unit }) => unit) });
    };
    return html`<li class="tools" part="unit">
      <span class="name">${context.format.number(row.unit.count ?? 0)} × ${row.name}</span>
      ${moveButtons(editorOf(view, row, rows), role, place, movable.length, moveTo)}
    </li>`;
  };

  return html`<div class="tools">
      <p class="heading">${ROLE_NAMES[role]} ${rows.length > 1 ? html`<small>${side.order === "listed" ? "lost in your order" : "lost from the top down"}</small>` : nothing}</p>
      ${canReorder ? button(toggleText, () => reorder(!reordering), `${toggleText}: ${ROLE_NAMES[role]}`) : nothing}
    </div>
    <ol>${reordering ? movable.map(orderRow) : rows.map((row) => unitRow(view, row, rows))}</ol>
    ${reordering && side.order === "listed" ? button("Use the usual order", usualOrder) : nothing}
    ${role === "attacker" && setting.rules.attackerNote ? html`<p class="hint">${setting.rules.attackerNote}</p>` : nothing}`;
}

function editorOf({ context, role }: SideView, row: Row, rows: Row[]): UnitEditor {
  const earlier = rows.slice(0, rows.indexOf(row)).filter(({ name }) => name === row.name).length;
  return {
    context,
    unit: row.unit,
    owner: `${ROLE_NAMES[role]} ${row.name}${earlier > 0 ? ` (${earlier + 1})` : ""}`,
    path: `${role}.units[${row.index}]`,
    change: (changes) => editSide(context, role, { units: withRow(context.input[role], row, changes) }),
  };
}

function unitRow(view: SideView, row: Row, rows: Row[]): unknown {
  const { context, setting, role, result } = view;
  const { unit, type, part } = row;
  const editor = editorOf(view, row, rows);
  const usual = usualFigures(view, row);
  const figures = { ...usual, ...unit, cost: unit.cost };
  const roll =
    figures.hitsOn === undefined ? "" : `hits on ${figures.hitsOn}${setting.rules.dice.hit === "atLeast" ? "+" : ""}`;
  const notes = { fights: "", last: "always lost last", outside: "opening fire only", foreign: "does not belong here" };
  const lead = [roll, unit.modifier ? `modifier ${context.format.signed(unit.modifier)}` : "", notes[part]];
  const left = part === "outside" ? undefined : expectedLeft(result, role, row.index, unit);
  const split = () => {
    const { units } = context.input[role];
    editSide(context, role, { units: units.toSpliced((row.index ?? 0) + 1, 0, { type: type.type, count: 0 }) });
  };
  const path = `${editor.path}.${part === "foreign" ? "type" : "count"}`;
  const summary = html`<span>${row.name} <small>${unitSummary(context, figures, lead, left)}</small></span>`;
  const overrides = () => html`<div class="figures">${figureFields(editor, usual)}</div>
    ${row.index === undefined ? nothing : button(SPLIT, split, `${SPLIT}: ${editor.owner}`)}`;
  const counter = field(context, {
    kind: "count",
    stepper: true,
    label: "count",
    owner: editor.owner,
    path,
    value: unit.count,
    set: (count) => editor.change({ count }),
  });
  return html`<li class="unit ${unit.count ? "" : "absent"}" part="unit">
    ${more(summary, overrides, Boolean(type.needsHitsOn && unit.count))} ${counter}
  </li>`;
}

/** The figures that a row can override, as the game prints them. */
function usualFigures({ setting: { rules, theatre }, role }: SideView, { type, part }: Row): Unit {
  const printed = role === "attacker" ? type.attack : type.defence;
  const [volley] = part === "outside" || printed === undefined ? abilitiesIn(theatre, role, type) : [];
  const roll = { hitsOn: volley?.hitsOn ?? printed, modifier: 0, dice: (volley ?? type).dice ?? 1 };
  if (part === "outside") return roll;
  return { ...(rules.dice.hit === "compare" ? {} : roll), hp: type.hp ?? 1, damage: 0, cost: type.cost ?? 0 };
}
