// A turn that is being planned: its fronts, its pool, and the question that they come to.
import type { Split, Unit } from "../../../../js/battles/guarded.ts";
import { attempt } from "../../engine/problem.ts";
import { type Cell, cellOf } from "./cells.ts";
import { descriptionOf } from "./descriptions.ts";
import { type BattleDocument, bySide, lookUp, type PlannedFront, type Turn } from "./document.ts";
import { documentFrom } from "./from-input.ts";
import { inputOf } from "./input.ts";
import { defined, isSame } from "./json.ts";
import { stageAt } from "./stages.ts";

export function turnOf({ turn }: BattleDocument): Turn {
  return turn ?? { fronts: [], pool: {} };
}

export function withTurn(doc: BattleDocument, changes: Partial<Turn>): BattleDocument {
  return { ...doc, turn: { ...turnOf(doc), ...changes } };
}

/** Adds the battle on screen. */
export function withFront(doc: BattleDocument): BattleDocument {
  const { game, ...battle } = inputOf(doc);
  return withTurn(doc, { fronts: [...turnOf(doc).fronts, { battle }] });
}

export function withFrontChanged(doc: BattleDocument, index: number, changes: Partial<PlannedFront>): BattleDocument {
  return withTurn(doc, {
    fronts: turnOf(doc).fronts.map((front, place) => (place === index ? { ...front, ...changes } : front)),
  });
}

/** The types that could go to a front, each as the attacker's player has it. */
export function typesFor(doc: BattleDocument, { battle }: PlannedFront): string[] {
  const { value: game } = attempt(() =>
    descriptionOf(doc.game, battle.theatre, (role) => ({ faction: battle[role].faction })),
  );
  const kinds = game?.attacker.units.filter(
    ({ type, family, isOffered, needsHitsOn }) => isOffered && type === family && !needsHitsOn,
  );
  return kinds?.map(({ type }) => type) ?? [];
}

/** A cell for each type that could go to any front. */
export function poolOf(doc: BattleDocument): Cell[] {
  const { fronts, pool } = turnOf(doc);
  const { attacker } = stageAt(doc, 0).forces;
  const types = new Set(fronts.flatMap((front) => typesFor(doc, front)));
  return [...types].map((type) => cellOf({ ...attacker, bonus: undefined }, { type, count: lookUp(pool, type) ?? 0 }));
}

/** Its pool is that of `poolOf`, without the empty cells. */
export function splitOf(doc: BattleDocument): Split {
  const { fronts, goal } = turnOf(doc);
  const cells = poolOf(doc).filter(({ row }) => row.count !== 0);
  const reach = (beyond: string[]) =>
    cells.flatMap(({ row, unit }) => (beyond.includes(row.type ?? "") ? [] : (unit.type ?? [])));
  return defined({
    game: doc.game,
    goal,
    pool: cells.map(({ unit, row }) => ({ ...unit, count: row.count })),
    fronts: fronts.map(({ battle, beyondReach, prize }) =>
      defined({ ...battle, prize, reach: beyondReach && reach(beyondReach) }),
    ),
  });
}

/** Puts a front on screen with its share. The turn stays, and so do the armies in other theatres. */
export function withFrontOpened(doc: BattleDocument, { battle }: PlannedFront, share: Unit[]): BattleDocument {
  const units = share.reduce((units, more) => {
    // In a listed order a share comes last, as it did in the plan.
    const place =
      battle.attacker.order === "listed" ? -1 : units.findIndex((unit) => isSame({ ...unit, count: more.count }, more));
    return place < 0
      ? units.concat(more)
      : units.with(place, { ...more, count: more.count + (units[place]?.count ?? 0) });
  }, battle.attacker.units);
  const opened = documentFrom({ ...battle, game: doc.game, attacker: { ...battle.attacker, units } });
  return {
    ...opened,
    players: bySide((role) => ({
      ...opened.players[role],
      armies: { ...doc.players[role].armies, ...opened.players[role].armies },
    })),
    options: { ...doc.options, [opened.theatre ?? ""]: lookUp(opened.options, opened.theatre) },
    turn: doc.turn,
  };
}
