// A side without a game: groups of units, each with its own count and hit chance.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Context } from "../context.ts";
import { CHANCE_SLIDER, field } from "../controls/field.ts";
import { more } from "../controls/more.ts";
import { button, checkbox, iconButton, select } from "../controls/widgets.ts";
import type { Battle, BattleResult, Role, Unit } from "../engine/core.ts";
import { ROLE_NAMES } from "./game.ts";
import { editSide, exchanged } from "./model.ts";
import { expectedLeft, figureFields, moveButtons, type UnitEditor, unitSummary } from "./unit-controls.ts";

const COUNT_SLIDER = { min: 0, max: 50, step: 1 };

export function groupName({ name }: Unit, index: number): string {
  return name?.trim() || `Group ${index + 1}`;
}

export function dieChoice({ view, look }: Context<Battle>): unknown {
  const dice = [...new Set([0, 6, 8, 10, 12, 20, view.die])];
  return select(
    "Hit chances as",
    dice.map((die) => [die, die ? `A d${die} roll` : "Percent"]),
    view.die,
    (die) => look({ die }),
  );
}

export function plainSide(context: Context<Battle>, role: Role, result: BattleResult | undefined): unknown {
  const { units } = context.input[role];
  const setUnits = (units: Unit[]) => editSide(context, role, { units });

  const group = (unit: Unit, index: number) => {
    const owner = `${ROLE_NAMES[role]} ${groupName(unit, index)}`;
    const path = `${role}.units[${index}]`;
    const change = (changes: Unit) => setUnits(units.with(index, { ...unit, ...changes }));
    const editor: UnitEditor = { context, unit, owner, path, change };
    const remove = () => {
      setUnits(units.toSpliced(index, 1));
      context.focus(`[aria-label="Add a group: ${ROLE_NAMES[role]}"]`);
    };
    const count = field(context, {
      kind: "count",
      label: "Count",
      owner,
      path: `${path}.count`,
      value: unit.count,
      slider: COUNT_SLIDER,
      set: (count) => change({ count }),
    });
    const hit = field(context, {
      kind: "chance",
      label: "Hit chance",
      owner,
      path: `${path}.hit`,
      value: unit.hit,
      slider: CHANCE_SLIDER,
      die: context.view.die,
      set: (hit) => change({ hit }),
    });
    const lead = ["More", unit.firstStrike ? "strikes first" : ""];
    const summary = unitSummary(context, unit, lead, expectedLeft(result, role, index, unit));
    const rarely = () => html`<div class="figures">${figureFields(editor, { dice: 1, hp: 1, cost: 0 })}</div>
      ${checkbox("Strikes first", unit.firstStrike, (firstStrike) => change({ firstStrike }))}`;
    return html`<li class="group" part="unit">
      <div class="tools">
        <input class="name" part="input" type="text" aria-label="${ROLE_NAMES[role]} group ${index + 1} name" placeholder="Group ${index + 1}"
          .value=${live(unit.name ?? "")} @input=${({ target }: Event) => change({ name: (target as HTMLInputElement).value || undefined })} />
        ${units.length > 1 ? moveButtons(editor, role, index, units.length, (to) => setUnits(exchanged(units, index, to))) : ""}
        ${iconButton("×", `Remove: ${owner}`, `${role}-remove-${index}`, remove)}
      </div>
      ${count} ${hit} ${more(html`<small>${summary}</small>`, rarely)}
    </li>`;
  };

  return html`<div class="tools">
      <p class="heading">${ROLE_NAMES[role]} <small>lost from the top down</small></p>
      ${button("Add a group", () => setUnits([...units, { count: 1, hit: "1/2" }]), `Add a group: ${ROLE_NAMES[role]}`)}
    </div>
    <ol>${units.map(group)}</ol>`;
}
