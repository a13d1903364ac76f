// A game's battle: a row for each type of unit, with the attacker's count on its left and the defender's on its right.
import { html, nothing } from "lit";
import { field } from "../../controls/field.ts";
import { keyedList } from "../../controls/keyed-list.ts";
import { foldState, iconButton, picker, toggleButton } from "../../controls/widgets.ts";
import type { Role } from "../../engine/core.ts";
import { placeOf } from "../model/battle-store.ts";
import { type Board, editSide, landsAll, ROLE_TONES, ROLES, unitName } from "../model/board.ts";
import { type Cell, type Row, rowsOf } from "../model/cells.ts";
import { cleared, countAside, swapped, withFaction } from "../model/changes.ts";
import { editCell, figureLines, figureOf, pathsOf, rowName } from "./figures.ts";
import { unitIcon } from "./icons.ts";
import { tagsOf } from "./tags.ts";

export function unitTable(board: Board): unknown {
  const { input, game, named } = board;
  const place = placeOf(input);
  return html`<div class="card table">
    ${heading(board)} ${game.factions.length > 0 ? html`<div class="halves">${ROLES.map((role) => factionPicker(board, role))}</div>` : nothing}
    <ul>${keyedList(
      rowsOf(game, input),
      ({ key }) => `${place}/${key}`,
      (row) => unitRow(board, row, `${place}/${row.key}`),
    )}</ul>
    ${neutrals(board)} ${setAside(board)}
    ${board.survivors !== "attacker" && landsAll(board) ? html`<p class="hint">${board.say("allLanded")}</p>` : nothing}
    ${game.attackerNote && !board.survivors ? html`<p class="hint">${board.say("attacker")}: ${named(game.attackerNote)}</p>` : nothing}
  </div>`;
}

function heading(board: Board): unknown {
  const { input, game, view, say, look, edit, survivors } = board;
  const side = (role: Role) => {
    const hasUnits = input[role].units.some(({ count }) => count);
    const clear = () => edit({ [role]: cleared(game, role, input[role]) });
    return html`<div class="role ${ROLE_TONES[role]}" part="side">
      ${survivors ? html`<p class="heading">${board.title(role)}</p>` : toggleButton(say(role), view.side === role, () => look({ side: role }), say("showChanceOf", { side: say(role) }))}
      ${iconButton("clear", say("clear", { side: board.title(role) }), hasUnits ? clear : undefined)}
    </div>`;
  };
  return html`<div class="roles">${side("attacker")} ${survivors ? nothing : iconButton("swap", say("swapSides"), () => edit(swapped(input)))} ${side("defender")}</div>`;
}

function factionPicker(board: Board, role: Role): unknown {
  const { input, game, say, named, edit, survivors } = board;
  if (role === survivors) return html`<span></span>`;
  const choices = game.factions.map(({ id, name }): [string, string] => [id, named(name)]);
  choices.sort(([, one], [, other]) => one.localeCompare(other));
  return picker<string | undefined>(
    `${board.title(role)} ${say("faction")}`,
    [[undefined, say("noFaction")], ...choices],
    input[role].faction,
    (faction) => edit({ [role]: withFaction(input, role, faction) }),
  );
}

function unitRow(board: Board, row: Row, id: string): unknown {
  const { say, game } = board;
  const name = rowName(board, row);
  const counter = (cell: Cell | undefined) =>
    cell &&
    field(board, {
      kind: "count",
      stepper: {},
      name: say("countOf", { side: board.title(cell.role), name }),
      path: pathsOf(cell, "count", "type"),
      value: cell.count,
      set: (count) => editCell(board, cell, { count }),
    });
  const value = (cell: Cell | undefined) => {
    const hitsOn = cell && figureOf(cell, "hitsOn");
    return hitsOn === undefined ? "" : `${hitsOn}${game.hit === "atLeast" ? "+" : ""}`;
  };
  const { attacker, defender } = row.cells;
  const isFigure = (path: string) =>
    !/\.(count|type)$/.test(path) &&
    ROLES.some((role) => row.cells[role] && pathsOf(row.cells[role], "").some((start) => path.startsWith(start)));
  const { isOpen, toggle } = foldState(board, id, isFigure);
  const tags = [tagsOf(board, row, attacker), tagsOf(board, row, defender)];
  return html`<li part="unit" class=${attacker?.count || defender?.count ? "" : "absent"}>
    <div class="line">
      <div class="first">${counter(attacker)}</div>
      <button class="unit" part="button" aria-expanded=${isOpen} @click=${toggle}>
        <b class="first">${value(attacker)}</b>${unitIcon(game.id, row.family.id, name)}<b class="second">${value(defender)}</b>
        <span>${name}</span>
      </button>
      <div class="second">${counter(defender)}</div>
    </div>
    ${tags[0] || tags[1] ? html`<div class="halves tags"><div class="first">${tags[0]}</div><div class="second">${tags[1]}</div></div>` : nothing}
    ${isOpen ? figureLines(board, row) : nothing}
  </li>`;
}

/** A tap makes a neutral the whole of the defence, and another tap adds one more. */
function neutrals(board: Board): unknown {
  const { input, game, say, named } = board;
  const kinds = game.defender.units.filter(({ neutral, part }) => neutral && part === "fights");
  if (kinds.length === 0) return nothing;
  const choice = ({ type, name }: (typeof kinds)[number]) => {
    const count = input.defender.units.find((unit) => unit.type === type)?.count ?? 0;
    const fight = () => {
      const blueprints = cleared(game, "defender", input.defender).units.filter((unit) => unit.type !== type);
      editSide(board, "defender", { units: [...blueprints, { type, count: count + 1 }] });
    };
    return html`<button class="chip ${count ? "on" : ""}" part="button" @click=${fight}>${named(name)}</button>`;
  };
  return html`<div class="neutrals second" role="group" aria-label=${say("neutrals")}>
    <p class="hint">${say("neutrals")}</p>${kinds.map(choice)}
  </div>`;
}

function setAside(board: Board): unknown {
  const { input, say, list } = board;
  const units = ROLES.flatMap((role) =>
    input[role].units.flatMap((unit, index) =>
      countAside(unit) ? say("times", { count: countAside(unit), name: unitName(board, role, unit, index) }) : [],
    ),
  );
  return units.length > 0 ? html`<p class="hint">${say("setAside", { units: list(units) })}</p>` : nothing;
}
