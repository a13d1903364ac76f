// "Which part helps most?": one more of each part on each blueprint, by the chance that it adds.
import { html } from "lit";
import { advice, reply } from "../../advice/advice.ts";
import { suggestionList } from "../../advice/suggestions.ts";
import type { Battle, BattleResult, Role } from "../../engine/core.ts";
import { gainText, measureOf } from "../answer/answer.ts";
import { type Board, type Model, unitName } from "../model/board.ts";
import { type Cell, listedCells, withCell } from "../model/cells.ts";
import { BLUEPRINT, figureOf, withWeapons } from "../table/figures.ts";
import { sidePicker } from "./candidates.ts";

interface Refit {
  text: string;
  battle: Battle;
}

export function partsAdvice(board: Board, result: BattleResult): unknown {
  const { input, game, view, say, edit, explain } = board;
  return advice(board, "parts", say("whichPart"), () => {
    const ships = listedCells(game, view.side, input[view.side]).filter(
      ({ count, kind }) => count > 0 && !kind.neutral,
    );
    const refits = ships.flatMap((cell) => refitsOf(board, cell));
    const battles = refits.map(({ battle }): [Battle, Role] => [battle, view.side]);
    return [
      sidePicker(board),
      reply(board, { name: "gains", args: [input, battles] }, (gains) => {
        if (refits.length === 0) return html`<p>${say("noBlueprints")}</p>`;
        const ranked = refits
          .map((refit, index) => ({ ...refit, gain: gains[index] }))
          .sort((one, other) => (other.gain?.value ?? -1) - (one.gain?.value ?? -1));
        const suggestions = ranked.map(({ text, battle, gain }) => ({
          text,
          detail: gain?.problem
            ? explain(gain.problem)
            : `${gainText(board, gain?.value ?? 0)} · ${say(`${measureOf(result, view.side)}.label`)}`,
          apply: () => edit(battle),
        }));
        return suggestionList(board, suggestions);
      }),
    ];
  });
}

/** The cannon is one more of each kind that it has, or else of the game's first. Repair is no part that one can buy. */
function refitsOf(board: Board, cell: Cell): Refit[] {
  const { input, game, say, named } = board;
  const { role } = cell;
  const refit = (part: string, unit: Model) => ({
    text: say("refit", { name: unitName(board, role, cell.unit, 0), part }),
    battle: { ...input, [role]: { ...input[role], units: withCell(input[role].units, cell, { unit }) } },
  });
  const cannons = figureOf(cell, "cannons") ?? {};
  const fitted = game.weapons.filter((weapon) => cannons[weapon]);
  return [
    ...BLUEPRINT.filter((key) => key !== "repair").map((key) =>
      refit(say(`figure.${key}`), { ...cell.unit, [key]: (figureOf(cell, key) ?? 0) + 1 }),
    ),
    ...(fitted.length > 0 ? fitted : game.weapons.slice(0, 1)).map((weapon) =>
      refit(
        say("weapon.cannons", { weapon: named(weapon) }),
        withWeapons(cell, "cannons", weapon, (cannons[weapon] ?? 0) + 1),
      ),
    ),
  ];
}
