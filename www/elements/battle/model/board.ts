// A battle together with what Rust says of its game, which is all that the controls know of the rules.
import type { Context } from "../../controls/context.ts";
import {
  type Battle,
  type Description,
  describeGame,
  type Named,
  type Role,
  type Side,
  type Survey,
  survey,
  type Unit,
  type UnitDescription,
} from "../../engine/core.ts";

import { firstBattle } from "../../engine/odds.ts";

export const ROLES = ["attacker", "defender"] as const;
export const ROLE_TONES = { attacker: "first", defender: "second" } as const;

export interface Board extends Context<Battle> {
  game: Description;
  title(role: Role): string;
  /** In a later step of a campaign: the side that lists only those who join the survivors. */
  survivors?: Role;
}

/** A unit without its count. */
export type Model = Omit<Unit, "count">;

const MOST_REMEMBERED = 30;
const descriptions = new Map<string, Description>();

/** Remembered, since every frame asks, and the counts of units make no difference to it. */
export function descriptionOf({ game, theatre, attacker, defender }: Battle): Description {
  const side = ({ faction, effects }: Side): Side => ({ units: [], faction, effects });
  const setting = { game, theatre, attacker: side(attacker), defender: side(defender) };
  const key = JSON.stringify(setting);
  if (descriptions.size > MOST_REMEMBERED) descriptions.clear();
  const description = descriptions.get(key) ?? describeGame(setting);
  descriptions.set(key, description);
  return description;
}

const surveys = new WeakMap<Battle, Survey>();

/** Only for a battle that has been solved. */
export function surveyOf(battle: Battle): Survey {
  const known = surveys.get(battle) ?? survey(firstBattle(battle));
  surveys.set(battle, known);
  return known;
}

export function boardOf(context: Context<Battle>): Board {
  return { ...context, game: descriptionOf(context.input), title: (role) => context.say(role) };
}

export function editSide({ input, edit }: Context<Battle>, role: Role, changes: Partial<Side>): void {
  edit({ [role]: { ...input[role], ...changes } });
}

/** Absent without a game. */
export function kindOf(game: Description, role: Role, { type }: Model): UnitDescription | undefined {
  return game[role].units.find((kind) => kind.type === type);
}

/** Whether it is in the battle itself, as every unit without a game is. */
export function fights(game: Description, role: Role, unit: Model): boolean {
  return (kindOf(game, role, unit)?.part ?? "fights") === "fights";
}

/** Where ships bombard and no group says how it came, every land unit is seaborne. */
export function landsAll({ input, game }: Board): boolean {
  const units = input.attacker.units.filter(({ count }) => count);
  const kinds = units.map((unit) => kindOf(game, "attacker", unit));
  return (
    units.every(({ seaborne }) => seaborne === undefined) &&
    kinds.some((kind) => kind?.part === "outside") &&
    kinds.some((kind) => kind?.seaborne)
  );
}

export function unitName({ game, named, say }: Board, role: Role, unit: Model, index: number): string {
  const kind = kindOf(game, role, unit);
  return unit.name?.trim() || (kind ? named(kind.name) : say("group", { number: index + 1 }));
}

/** "3 × Infantry, 1 × Tank". */
export function armyText(board: Board, role: Role): string {
  const { input, say } = board;
  const present = input[role].units.flatMap((unit, index) =>
    unit.count ? say("times", { count: unit.count, name: unitName(board, role, unit, index) }) : [],
  );
  return present.join(", ") || say("nobody");
}

/** What a faction or an effect does. A built-in game's lines can be translated, under `game/id`. */
export function aboutText({ input, named }: Board, { id, about }: Pick<Named, "id" | "about">): string | undefined {
  const key = `${input.game}/${id}`;
  return named(key) === key ? about : named(key);
}

/** An amount of the game's currency, whose figure is already written. */
export function money({ game, named }: Board, figure: string): string {
  return game.currency ? `${figure}\u00a0${named(game.currency)}` : figure;
}

export function exchanged<Item>(items: Item[], one: number, other: number): Item[] {
  return items.map((item, index) => items[index === one ? other : index === other ? one : index] ?? item);
}
