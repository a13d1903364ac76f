// "Then…": the steps that follow the battle, each with a table of its own.
import { html, nothing } from "lit";
import { field } from "../../controls/field.ts";
import { keyedList } from "../../controls/keyed-list.ts";
import { button, checkbox, fold, foldState, iconButton } from "../../controls/widgets.ts";
import type { CampaignStep, Role } from "../../engine/core.ts";
import { effectsCard } from "../effects/in-play.ts";
import { armyText, type Board, boardOf, ROLES } from "../model/board.ts";
import { keyOf } from "../model/keys.ts";
import { asBattle, cargoOf, describeStep, enemyOf, newStep, withBattle, withSteps } from "../model/steps.ts";
import { battleOptions } from "../orders/options.ts";
import { plainSide } from "../plain/side.ts";
import { unitTable } from "../table/table.ts";
import { chainField, chainLength } from "./chain.ts";

function kindOfStep(input: Board["input"], step: CampaignStep, index: number): CampaignStep["kind"] | "invasion" {
  return describeStep(input, index).invades ? "invasion" : step.kind;
}

export function stepName({ input, say }: Board, index: number): string {
  const step = input.then?.[index];
  return step ? say(`step.${kindOfStep(input, step, index)}`) : say("step.first");
}

export function thenCard(board: Board): unknown {
  const { input, game, say, named, edit, toggle } = board;
  const steps = input.then ?? [];
  const add = (text: string, kind: CampaignStep["kind"], theatre?: string) =>
    button(text, () => {
      const step = newStep(input, kind, theatre);
      toggle(`step ${keyOf(step)}`);
      edit(withSteps([...steps, step]));
    });
  const invasions = steps.some((_, index) => describeStep(input, index).invades) ? [] : game.invasions;
  const chained = chainLength(board);
  const cards = steps.map((step, index) => ({ step, index })).slice(chained);
  return html`<div class="card then" part="campaign" role="group" aria-label=${say("then.title")}>
    <p class="title">${say("then.title")}</p>
    ${chainField(board)}
    ${keyedList(
      cards,
      ({ step }) => keyOf(step),
      ({ step, index }) => stepCard(board, step, index),
    )}
    <div class="choices">
      ${invasions.map(({ id, name }) => add(say("invade", { theatre: named(name) }), "advance", id))}
      ${(["wave", "counter", "advance"] as const).map((kind) => add(say(`step.${kind}`), kind))}
    </div>
  </div>`;
}

function stepCard(board: Board, step: CampaignStep, index: number): unknown {
  const { input, game, say, edit } = board;
  const [steps, path, name] = [input.then ?? [], `then[${index}]`, `${index + 2}. ${stepName(board, index)}`];
  const own = stepBoard(board, step, index);
  // The steps after an invasion are in its theatre, so they go with it.
  const remove = () => edit(withSteps(steps.toSpliced(index, describeStep(input, index).invades ? steps.length : 1)));
  const kind = kindOfStep(input, step, index);
  const content = () => [
    html`<p class="hint">${say(`about.${kind}`)}</p>`,
    input.game === undefined ? ROLES.map((role) => plainSide(own, role)) : [unitTable(own), effectsCard(own)],
    step.kind === "advance" && kind === "advance"
      ? field(board, {
          kind: "count",
          stepper: {},
          label: say("leave"),
          path: `${path}.leave`,
          value: step.leave ?? game.leave,
          set: (leave?: number) => edit(withSteps(steps.with(index, { ...step, leave }))),
        })
      : nothing,
    game.repairs
      ? checkbox(say("keepDamage"), step.keepDamage, (keepDamage) =>
          edit(withSteps(steps.with(index, { ...step, keepDamage }))),
        )
      : nothing,
    battleOptions(own),
  ];
  return html`<div class="step ${step.kind === "counter" ? "flipped" : ""}" part="step">
    ${fold({
      ...foldState(board, `step ${keyOf(step)}`, (refused) => refused.startsWith(path)),
      summary: html`<span>${name} <small>${armyText(own, enemyOf(describeStep(input, index).role))}</small></span>`,
      content,
    })}
    ${iconButton("remove", say("remove", { name }), remove)}
  </div>`;
}

/** Lets the controls of a battle take a step for one. */
function stepBoard(board: Board, step: CampaignStep, index: number): Board {
  const { input, refused, say } = board;
  const { role } = describeStep(input, index);
  const [path, scope] = [`then[${index}].`, `step ${keyOf(step)} `];
  const aboard = cargoOf(step)?.units.length ?? 0;
  const joining = (key: string, place: string) => `${role}.units[${Number(place) + (key === "cargo" ? 0 : aboard)}]`;
  const ownPath = (field: string) =>
    field
      .slice(path.length)
      .replace(/^(cargo|reinforcements)\.units\[(\d+)\]/, (_, key, place) => joining(key, place))
      .replace(/^reinforcements/, role);
  const ownRefusal = refused?.field.startsWith(path) ? { ...refused, field: ownPath(refused.field) } : undefined;
  const kind = kindOfStep(input, step, index);
  const context = {
    ...board,
    input: asBattle(input, step, index),
    refused: ownRefusal,
    fieldNames: {
      set: (field: string, name: string) =>
        field === ownRefusal?.field && board.fieldNames.set(refused?.field ?? "", name),
    },
    unfolded: { has: (id: string) => board.unfolded.has(scope + id) },
    toggle: (id: string) => board.toggle(scope + id),
    edit: (changes: object) =>
      board.edit(withSteps((input.then ?? []).with(index, withBattle(input, step, index, changes)))),
  };
  return { ...boardOf(context), survivors: role, title: (role: Role) => say(`${kind}.${role}`) };
}
