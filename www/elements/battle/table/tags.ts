// The line under a cell that is in use: a switch for its upgrade and for each of its effects, and whatever else is set out of sight.
import { html, nothing } from "lit";
import { setCopies } from "../effects/list.ts";
import { aboutText, type Board } from "../model/board.ts";
import type { Cell, Row } from "../model/cells.ts";
import { BATTERIES, BLUEPRINT, editCell, type FigureKey, figureOf } from "./figures.ts";

const CHANGED: FigureKey[] = ["modifier", "dice", "hp", "cost"];

export function tagsOf(board: Board, row: Row, cell: Cell | undefined): unknown {
  if (!cell?.count) return undefined;
  const { say, named, format, game } = board;
  const upgrades = game[cell.role].units
    .filter(({ family, type, part }) => family === row.family.id && type !== family && part !== "foreign")
    // One without figures is another faction's.
    .filter((upgrade) => !upgrade.needsHitsOn || upgrade === cell.kind);
  const toggle = (name: string, text: string, isOn: boolean, flip: () => void, about?: string) =>
    html`<button class="upgrade" part="button" role="switch" aria-checked=${isOn} @click=${flip} title=${about ?? nothing}
      aria-label="${board.title(cell.role)} ${name}"><i></i>${text}</button>`;
  const switches = upgrades.map((upgrade) => {
    const isOn = cell.kind === upgrade;
    const flip = () => editCell(board, cell, { unit: { ...cell.unit, type: isOn ? row.family.id : upgrade.type } });
    return toggle(named(upgrade.name), upgrades.length > 1 ? named(upgrade.name) : say("upgraded"), isOn, flip);
  });
  for (const effect of game[cell.role].effects.filter(({ beside }) => beside === row.family.id)) {
    const isOn = board.input[cell.role].effects?.includes(effect.id) ?? false;
    const flip = () => setCopies(board, cell.role, effect.id, isOn ? 0 : 1);
    switches.push(toggle(named(effect.name), named(effect.name), isOn, flip, aboutText(board, effect)));
  }
  const figure = (key: FigureKey, value: number | undefined) =>
    value ? `${say(`figure.${key}`)}\u00a0${key === "modifier" ? format.signed(value) : format.number(value, 2)}` : "";
  const weapons = BATTERIES.flatMap((battery) =>
    Object.entries(figureOf(cell, battery) ?? {}).map(([weapon, count]) =>
      count ? say("times", { count, name: say(`weapon.${battery}`, { weapon: named(weapon) }) }) : "",
    ),
  );
  const notes = [
    cell.unit.name,
    cell.kind.part === "idle" && say("takesNoPart"),
    cell.damaged > 0 && say("nDamaged", { count: cell.damaged }),
    cell.landed > 0 && say("nLanded", { count: cell.landed }),
    ...CHANGED.map((key) => figure(key, cell.unit[key])),
    ...BLUEPRINT.map((key) => figure(key, figureOf(cell, key))),
    ...weapons,
  ].filter(Boolean);
  return switches.length + notes.length > 0 ? html`${switches}<small>${notes.join(" · ")}</small>` : undefined;
}
