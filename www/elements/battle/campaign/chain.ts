// Where there is only one kind of unit, a row of numbers is a whole chain of territories.
import { html, nothing } from "lit";
import { Part, part, properties } from "../../controls/part.ts";
import type { Board } from "../model/board.ts";
import { type Step, stepsOf } from "../model/document.ts";
import { newStep, nextId, withRow, withSteps } from "../model/edits.ts";
import { isSame } from "../model/json.ts";
import { linesOf } from "../model/lines.ts";

function onlyType({ game }: Board): string | undefined {
  const [only, other] = game.defender.units.filter(({ part }) => part !== "foreign");
  return other ? undefined : only?.type;
}

function advance(id: number, type: string | undefined, count: number): Step {
  return { ...newStep([], "advance"), id, newcomers: { rows: [{ type, count }] } };
}

/** The defenders of a step that has nothing else. */
function countOf(step: Step): number | undefined {
  const [row] = step.newcomers.rows;
  return row && isSame(step, advance(step.id, row.type, row.count)) ? row.count : undefined;
}

/** How many of the first steps the row of numbers says all about. */
export function chainLength(board: Board): number {
  const steps = onlyType(board) ? stepsOf(board.doc) : [];
  const first = steps.findIndex((step) => countOf(step) === undefined);
  return first < 0 ? steps.length : first;
}

export function chainField(board: Board): unknown {
  return onlyType(board) ? part(Chain, { board }) : nothing;
}

class Chain extends Part {
  static override properties = properties("board", "draft");
  declare board: Board;
  /** What is being typed. */
  declare draft: string | undefined;

  #type(text: string): void {
    this.draft = text;
    const { doc, stage, edit } = this.board;
    const [first, ...rest] = countsIn(this.board, text) ?? [];
    const cell = linesOf(stage)[0]?.cells.defender;
    if (first === undefined || !cell) return;
    const others = stepsOf(doc).slice(chainLength(this.board));
    const advances = rest.map((count, index) => advance(nextId(others) + index, cell.row.type, count));
    edit(withSteps(withRow(doc, cell, { count: first }), [...advances, ...others]));
  }

  protected override render(): unknown {
    const { doc, stage, game, say } = this.board;
    const first = linesOf(stage)[0]?.cells.defender?.row.count ?? 0;
    const rest = stepsOf(doc).slice(0, chainLength(this.board)).map(countOf);
    const isBad = this.draft !== undefined && !countsIn(this.board, this.draft);
    const leave = () => {
      this.draft = undefined;
    };
    return html`<label class="chain">${say("chain")}
        <input part="input" type="text" inputmode="decimal" autocomplete="off" aria-invalid=${isBad}
          .value=${this.draft ?? [first, ...rest].join(" ")} @blur=${leave}
          @input=${({ target }: Event) => this.#type((target as HTMLInputElement).value)} />
      </label>
      <p class=${isBad ? "problem" : "hint"}>${isBad ? say("badChain", { most: game.mostSteps }) : say("chainHint")}</p>`;
  }
}

/** A phone's number pad has no space, so any punctuation divides them. */
function countsIn(board: Board, typed: string): number[] | undefined {
  const text = board.format.inLatinDigits(typed);
  const counts = (text.match(/\d+/g) ?? []).map(Number);
  const steps = counts.length - 1 + stepsOf(board.doc).length - chainLength(board);
  return /^[\d\s,.;>+/→-]*$/.test(text) && steps <= board.game.mostSteps ? counts : undefined;
}
