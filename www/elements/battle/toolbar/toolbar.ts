// Where the battle is fought: the game and its theatre.
import { html, nothing } from "lit";
import type { Game } from "../../../../js/battles/guarded.ts";
import { type Games, gamePicker } from "../../controls/game-picker.ts";
import { picker, toggleButton, undoButton } from "../../controls/widgets.ts";
import type { Board } from "../model/board.ts";
import { dieChoice } from "../plain/side.ts";

export interface Places {
  /** Absent where the host has locked the game. */
  games: Games | undefined;
  visit(game: Game | undefined, theatre?: string): void;
}

/** More than this many do not fit side by side. */
const MOST_TABS = 2;

export function toolbar(board: Board, places: Places): unknown {
  return html`<div class="toolbar">
    ${places.games ? gamePicker(board, places.games) : nothing}
    ${board.game.id === undefined ? dieChoice(board) : theatrePicker(board, places)}
    ${undoButton(board)}
  </div>`;
}

function theatrePicker({ input, game: { theatres }, say, named }: Board, { visit }: Places): unknown {
  if (theatres.length < 2) return nothing;
  const choose = (theatre: string | undefined) => theatre === input.theatre || visit(input.game, theatre);
  if (theatres.length > MOST_TABS)
    return picker(
      say("theatre"),
      theatres.map(({ id, name }) => [id, named(name)]),
      input.theatre,
      choose,
    );
  return html`<div class="tabs" role="group" aria-label=${say("theatre")}>
    ${theatres.map(({ id, name }) => toggleButton(named(name), id === input.theatre, () => choose(id)))}
  </div>`;
}
