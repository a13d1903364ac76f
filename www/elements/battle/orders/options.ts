// Each side's orders, and the variants of the rules that this game and theatre have.
import { html, nothing } from "lit";
import { field } from "../../controls/field.ts";
import { checkbox, fold, foldState, select } from "../../controls/widgets.ts";
import { games, type Retreat, type Role, type RuleSet, type Variant } from "../../engine/core.ts";
import { type Board, editSide, kindOf, ROLE_TONES, ROLES } from "../model/board.ts";

const FLAGS = ["submerge", "holdSustain"] as const;

export function battleOptions(board: Board): unknown {
  const { input, game, say } = board;
  const chosen = ROLES.flatMap((role) => [
    ...Object.values(input[role].retreat ?? {}),
    ...FLAGS.map((flag) => input[role][flag]),
    sideBonus(board, role) || undefined,
  ]);
  const count = [...chosen, ...Object.values(input.options ?? {})].filter(
    (value) => value !== undefined && value !== false,
  ).length;
  return fold({
    ...foldState(board, "options", (path) => /^options\.|\.retreat/.test(path)),
    part: "options",
    summary: html`${say("options")} ${count > 0 ? html`<small>${say("nSet", { count })}</small>` : nothing}`,
    content: () => [
      ROLES.map((role) => sideOrders(board, role)),
      html`<section>${game.variants.map((option) => variant(board, option))}</section>`,
    ],
  });
}

function variant(board: Board, { key, usual }: Variant): unknown {
  const { input, edit, say } = board;
  const value = input.options?.[key];
  const set = (value?: number | true) => edit({ options: { ...input.options, [key]: value } });
  const label = say(`option.${key === "stranded" && alwaysStrands(board) ? "noDock" : key}`);
  if (usual === undefined) return checkbox(label, value === true, set);
  return field(board, {
    kind: "integer",
    label,
    path: `options.${key}`,
    value: value as number | undefined,
    placeholder: String(usual),
    set,
    clear: set,
  });
}

let builtIn: RuleSet[] | undefined;

/** Where stranding always holds, its option only takes the dock away. */
function alwaysStrands({ input, game }: Board): boolean {
  builtIn ??= games();
  const rules = typeof input.game === "object" ? input.game : builtIn.find(({ id }) => id === game.id);
  return rules?.theatres.find(({ id }) => id === game.theatre)?.stranded?.always === true;
}

function sideOrders(board: Board, role: Role): unknown {
  const { input, game, say } = board;
  const flag = (key: (typeof FLAGS)[number]) =>
    (game[role][key] || input[role][key]) &&
    checkbox(
      say(`order.${key}`),
      input[role][key],
      (on) => editSide(board, role, { [key]: on }),
      `${board.title(role)}: ${say(`order.${key}`)}`,
    );
  const controls = [
    (game[role].retreats || input[role].retreat) && retreatRule(board, role),
    game[role].units.some(({ figures }) => figures.modifier !== undefined) && bonusField(board, role),
    ...FLAGS.map(flag),
  ].filter(Boolean);
  return controls.length > 0
    ? html`<section class=${ROLE_TONES[role]}><p class="heading">${board.title(role)}</p>${controls}</section>`
    : nothing;
}

function retreatRule(board: Board, role: Role): unknown {
  const { input, game, say, named, list } = board;
  const { retreat } = input[role];
  const setter = (key: keyof Retreat) => (value?: unknown) => {
    const rule = { ...retreat, [key]: value };
    editSide(board, role, { retreat: Object.values(rule).some((part) => part !== undefined) ? rule : undefined });
  };
  const name = (key: keyof Retreat) => `${board.title(role)}: ${say(`retreat.${key}`)}`;
  const common = (key: Exclude<keyof Retreat, "whenOnly">) => ({
    label: say(`retreat.${key}`),
    name: name(key),
    path: `${role}.retreat.${key}`,
    value: retreat?.[key],
    placeholder: say("never"),
    set: setter(key),
    clear: setter(key),
  });
  const only = JSON.stringify(retreat?.whenOnly);
  const choices = new Map<string | undefined, string>([[undefined, say("never")]]);
  for (const { id, name } of game[role].remnants) choices.set(JSON.stringify([id]), named(name));
  if (!choices.has(only)) choices.set(only, list([...(retreat?.whenOnly ?? [])]));
  return [
    field(board, { ...common("afterRound"), kind: "count" }),
    field(board, { ...common("atUnitsLeft"), kind: "count" }),
    field(board, { ...common("belowChance"), kind: "chance" }),
    choices.size > 2
      ? select(
          say("retreat.whenOnly"),
          [...choices],
          only,
          (choice) => setter("whenOnly")(choice && JSON.parse(choice)),
          name("whenOnly"),
        )
      : nothing,
  ];
}

/** The modifier that all of a side's fighting units share, or else 0. */
function sideBonus({ input, game }: Board, role: Role): number {
  const modifiers = input[role].units
    .filter((unit) => kindOf(game, role, unit)?.part === "fights")
    .map(({ modifier }) => modifier ?? 0);
  return modifiers.every((modifier) => modifier === modifiers[0]) ? (modifiers[0] ?? 0) : 0;
}

/** It lists every type, so that units which are added later have the bonus too. */
function bonusField(board: Board, role: Role): unknown {
  const { input, game, say } = board;
  const set = (bonus: number) => {
    const { units } = input[role];
    const unlisted = game[role].units
      .filter(
        ({ type, family, part }) =>
          part === "fights" && type === family && !units.some((unit) => kindOf(game, role, unit)?.family === family),
      )
      .map(({ type }) => ({ type, count: 0 }));
    const all = [...units, ...unlisted].map((unit) =>
      kindOf(game, role, unit)?.part === "fights" ? { ...unit, modifier: bonus || undefined } : unit,
    );
    editSide(board, role, { units: all });
  };
  return field(board, {
    kind: "integer",
    stepper: {},
    label: say("sideBonus"),
    name: `${board.title(role)}: ${say("sideBonus")}`,
    value: sideBonus(board, role),
    set,
  });
}
