// Looks things up in a battle's rule set, for the controls.
import {
  type Battle,
  type Game,
  games,
  type Role,
  type RuleSet,
  type Side,
  sameName,
  type Theatre,
  type Unit,
  type UnitType,
} from "../engine/core.ts";

export const ROLES = ["attacker", "defender"] as const;
export const ROLE_NAMES = { attacker: "Attacker", defender: "Defender" };
export const ROLE_TONES = { attacker: "first", defender: "second" } as const;

let builtIn: RuleSet[] | undefined;

export function builtInGames(): RuleSet[] {
  builtIn ??= games();
  return builtIn;
}

export function ruleSetOf(game: Game | undefined): RuleSet | undefined {
  return typeof game === "string" ? builtInGames().find(({ id }) => sameName(id, game)) : game;
}

export interface Setting {
  rules: RuleSet;
  theatre: Theatre;
}

export function settingOf({ game, theatre: id }: Partial<Battle>): Setting | undefined {
  const rules = ruleSetOf(game);
  const theatre = rules?.theatres.find((theatre) => theatre.id === id);
  return rules && theatre && { rules, theatre };
}

/** A line of a side's list: a listed group, or a type that could be added. */
export interface Row {
  unit: Unit;
  /** Its place in the side's units, if it is listed. */
  index: number | undefined;
  type: UnitType;
  name: string;
  /** `last` is lost last in any order, `outside` only fires a volley, and `foreign` does not belong here. */
  part: "fights" | "last" | "outside" | "foreign";
}

const PARTS = ["fights", "last", "outside", "foreign"];

/** Every type that the side may have, and any other that it lists, in the order of loss. */
export function rowsOf({ rules, theatre }: Setting, role: Role, side: Side): Row[] {
  const rows = rules.units.flatMap((type) => {
    const rank = theatre[role].findIndex((name) => isSame(name, type.type));
    const isLast = [type.type, ...(type.classes ?? [])].some((own) =>
      theatre.lostLast?.some((name) => isSame(name, own)),
    );
    const part =
      rank >= 0 ? (isLast ? "last" : "fights") : abilitiesIn(theatre, role, type).length > 0 ? "outside" : "foreign";
    const row = (unit: Unit, index?: number) => {
      const place = side.order === "listed" && part === "fights" ? (index ?? side.units.length + rank) : rank;
      return { unit, index, type, name: unit.name ?? type.name ?? type.type, part, place } as const;
    };
    const listed = side.units.flatMap((unit, index) => (unit.type === type.type ? [row(unit, index)] : []));
    if (part === "foreign") return listed.filter(({ unit }) => unit.count !== 0);
    return listed.length > 0 ? listed : [row({ type: type.type, count: 0 })];
  });
  return rows.sort((one, other) => PARTS.indexOf(one.part) - PARTS.indexOf(other.part) || one.place - other.place);
}

export function abilitiesIn(theatre: Theatre, role: Role, type: UnitType): NonNullable<UnitType["abilities"]> {
  const fired = (theatre.volleys ?? []).filter(({ side = role }) => side === role);
  return (type.abilities ?? []).filter(({ name }) => fired.some(({ ability }) => isSame(ability, name)));
}

/** The side's units with this row's unit changed, or added if it was not listed. */
export function withRow({ units }: Side, { unit, index }: Pick<Row, "unit" | "index">, changes: Unit): Unit[] {
  const changed = { ...unit, ...changes };
  return index === undefined ? [...units, changed] : units.with(index, changed);
}

const comparisons = new Map<string, boolean>();

/** Remembered, since each list compares the same few names on every frame. */
export function isSame(one: string, other: string): boolean {
  const key = `${one}\0${other}`;
  if (!comparisons.has(key)) comparisons.set(key, sameName(one, other));
  return comparisons.get(key) === true;
}
