// Where the battle is fought: the game and its theatre.
import { html, nothing } from "lit";
import { picker, toggleButton, undoButton } from "../../controls/widgets.ts";
import { type Game, games, type RuleSet } from "../../engine/core.ts";
import { gameKey } from "../model/battle-store.ts";
import type { Board } from "../model/board.ts";
import { dieChoice } from "../plain/side.ts";

export interface Places {
  /** Absent where the host has locked the game. */
  ownGames: RuleSet[] | undefined;
  visit(game: Game | undefined, theatre?: string): void;
}

/** More than this many do not fit side by side. */
const MOST_TABS = 2;

let builtIn: [id: string, name: string][] | undefined;

export function toolbar(board: Board, places: Places): unknown {
  return html`<div class="toolbar">
    ${places.ownGames ? gamePicker(board, places) : nothing}
    ${board.game.id === undefined ? dieChoice(board) : theatrePicker(board, places)}
    ${undoButton(board)}
  </div>`;
}

function gamePicker({ input, say, named }: Board, { ownGames = [], visit }: Places): unknown {
  builtIn ??= games()
    .map(({ id, name }): [string, string] => [id, name])
    .sort(([, one], [, other]) => one.localeCompare(other, "en"));
  const choices: [Game | undefined, string][] = [
    [undefined, say("anyGame")],
    ...builtIn.map(([id, name]): [Game, string] => [id, named(name)]),
    ...ownGames.map((game): [Game, string] => [game, game.name]),
  ];
  const chosen = choices.find(([game]) => gameKey(game) === gameKey(input.game))?.[0];
  return picker(say("game"), choices, chosen, (game) => visit(game));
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
