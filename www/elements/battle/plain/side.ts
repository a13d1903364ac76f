// A side without a game: groups of units, each with its own count and hit chance.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { CHANCE_SLIDER, field } from "../../controls/field.ts";
import { keyedList } from "../../controls/keyed-list.ts";
import { button, checkbox, fold, foldState, iconButton, picker } from "../../controls/widgets.ts";
import type { Role, Unit } from "../../engine/core.ts";
import { type Board, editSide, exchanged, ROLE_TONES, unitName } from "../model/board.ts";
import { keyOf } from "../model/keys.ts";
import { moveButtons } from "../orders/move-buttons.ts";

const COUNT_SLIDER = { min: 0, max: 50, step: 1 };
const USUAL = { dice: 1, hp: 1, cost: 0 };
/** The next group slides under the finger, so a second tap within this time is not meant for it. */
const DOUBLE_TAP_MS = 500;

let lastRemoval = -Infinity;

export function dieChoice({ view, look, say }: Board): unknown {
  const dice = [...new Set([0, 6, 8, 10, 12, 20, view.die])];
  return picker(
    say("chancesAs"),
    dice.map((die) => [die, die ? say("die", { sides: die }) : say("percent")]),
    view.die,
    (die) => look({ die }),
  );
}

export function plainSide(board: Board, role: Role): unknown {
  const { say } = board;
  const { units } = board.input[role];
  const setUnits = (units: Unit[]) => editSide(board, role, { units });
  return html`<div class="card side ${ROLE_TONES[role]}" part="side" role="group" aria-label=${board.title(role)}>
    <div class="tools">
      <p class="heading">${board.title(role)} <small>${say("lostFromTop")}</small></p>
      ${button(say("addGroup"), () => setUnits([...units, { count: 1, hit: "1/2" }]), `${say("addGroup")}: ${board.title(role)}`)}
      ${iconButton("clear", say("clear", { side: board.title(role) }), units.length > 0 ? () => setUnits([]) : undefined, `${role}-clear`)}
    </div>
    <ol>${keyedList(units, keyOf, (unit, index) => group(board, role, unit, index))}</ol>
  </div>`;
}

function group(board: Board, role: Role, unit: Unit, index: number): unknown {
  const { say, format } = board;
  const { units } = board.input[role];
  const setUnits = (units: Unit[]) => editSide(board, role, { units });
  const [name, path] = [unitName(board, role, unit, index), `${role}.units[${index}].`];
  const change = (changes: Partial<Unit>) => setUnits(units.with(index, { ...unit, ...changes }));
  const remove = ({ timeStamp }: Event) => {
    if (timeStamp - lastRemoval < DOUBLE_TAP_MS) return;
    lastRemoval = timeStamp;
    setUnits(units.toSpliced(index, 1));
    board.focus(`[data-id=${role}-clear]`);
  };
  const common = (key: "count" | "hit" | keyof typeof USUAL) => ({
    label: say(`figure.${key}`),
    name: `${board.title(role)} ${name} ${say(`figure.${key}`)}`,
    path: path + key,
    value: unit[key],
    set: (value?: unknown) => change({ [key]: value }),
  });
  const rare = Object.keys(USUAL) as (keyof typeof USUAL)[];
  const notes = [
    say("moreFigures"),
    ...rare.map(
      (key) =>
        (unit[key] ?? USUAL[key]) !== USUAL[key] && `${say(`figure.${key}`)} ${format.number(unit[key] ?? 0, 2)}`,
    ),
    unit.firstStrike && say("strikesFirst"),
  ];
  const content = () => [
    rare.map((key) =>
      field(board, {
        ...common(key),
        kind: key === "cost" ? "amount" : "count",
        placeholder: String(USUAL[key]),
        clear: common(key).set,
      }),
    ),
    checkbox(say("strikesFirst"), unit.firstStrike, (firstStrike) => change({ firstStrike })),
  ];
  const rename = ({ target }: Event) => change({ name: (target as HTMLInputElement).value || undefined });
  return html`<li part="unit">
    <div class="tools">
      <input class="name" part="input" type="text" aria-label=${say("groupName", { side: board.title(role), number: index + 1 })}
        placeholder=${say("group", { number: index + 1 })} .value=${live(unit.name ?? "")} @input=${rename} />
      ${units.length > 1 ? moveButtons(board, role, name, index, units.length, (to) => setUnits(exchanged(units, index, to))) : nothing}
      ${iconButton("remove", say("remove", { name: `${board.title(role)} ${name}` }), remove)}
    </div>
    ${field(board, { ...common("count"), kind: "count", slider: COUNT_SLIDER })}
    ${field(board, { ...common("hit"), kind: "chance", slider: CHANCE_SLIDER, die: board.view.die })}
    ${fold({
      ...foldState(board, `group ${keyOf(unit)}`, (refused) => rare.some((key) => refused === path + key)),
      summary: html`<small>${notes.filter(Boolean).join(" · ")}</small>`,
      content,
    })}
  </li>`;
}
