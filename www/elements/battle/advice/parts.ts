// "Which part helps most?": one more of each part on each blueprint, by the chance that it adds.
import { html } from "lit";
import type { Battle, BattleResult, Role } from "../../../../js/battles/guarded.ts";
import { advice, reply } from "../../advice/advice.ts";
import { suggestionList } from "../../advice/suggestions.ts";
import { gainText, measureOf } from "../answer/answer.ts";
import { type Board, cellName } from "../model/board.ts";
import type { Cell } from "../model/cells.ts";
import type { BattleDocument } from "../model/document.ts";
import { withBlueprint } from "../model/edits.ts";
import { inputOf } from "../model/input.ts";
import { figureOf, TUNED, withWeapons } from "../table/figures.ts";
import { sidePicker } from "./side-picker.ts";

interface Refit {
  text: string;
  doc: BattleDocument;
}

export function partsAdvice(board: Board, result: BattleResult): unknown {
  const { input, stage, view, say, edit, explain } = board;
  return advice(board, "parts", say("whichPart"), () => {
    const ships = stage.forces[view.side].cells.filter(({ row, kind }) => row.count > 0 && !kind?.neutral);
    const refits = ships.flatMap((cell) => refitsOf(board, cell));
    const battles = refits.map(({ doc }): [Battle, Role] => [inputOf(doc), view.side]);
    return [
      sidePicker(board),
      reply(board, { name: "gains", args: [input, battles] }, (gains) => {
        if (refits.length === 0) return html`<p>${say("noBlueprints")}</p>`;
        const ranked = refits
          .slice(0, gains.length)
          .map((refit, index) => ({ ...refit, gain: gains[index] }))
          .sort((one, other) => (other.gain?.value ?? -1) - (one.gain?.value ?? -1));
        const suggestions = ranked.map(({ text, doc, gain }) => ({
          text,
          detail: gain?.problem
            ? explain(gain.problem)
            : `${gainText(board, gain?.value ?? 0)} · ${say(`${measureOf(result, view.side)}.label`)}`,
          apply: () => edit(doc),
        }));
        return suggestionList(board, suggestions);
      }),
    ];
  });
}

/** The cannon is one more of each kind that it has, or else of the game's first. Repair is no part that one can buy. */
function refitsOf(board: Board, cell: Cell): Refit[] {
  const { doc, game, say, named } = board;
  const refit = (part: string, doc: BattleDocument) => ({
    text: say("refit", { name: cellName(board, cell), part }),
    doc,
  });
  const cannons = figureOf(cell, "cannons") ?? {};
  const fitted = game.weapons.filter((weapon) => cannons[weapon]);
  return [
    ...TUNED.filter((key) => key !== "repair").map((key) =>
      refit(say(`figure.${key}`), withBlueprint(doc, cell, { [key]: (figureOf(cell, key) ?? 0) + 1 })),
    ),
    ...(fitted.length > 0 ? fitted : game.weapons.slice(0, 1)).map((weapon) =>
      refit(
        say("weapon.cannons", { weapon: named(weapon) }),
        withWeapons(doc, cell, "cannons", weapon, (cannons[weapon] ?? 0) + 1),
      ),
    ),
  ];
}
