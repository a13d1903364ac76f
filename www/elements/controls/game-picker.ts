// One list of games, with those of another calculator among them.
import type { GameChoice } from "../api/types.ts";
import type { Words } from "../words/words.ts";
import { picker } from "./widgets.ts";

export interface Games {
  own: GameChoice[];
  others: readonly GameChoice[] | undefined;
  isShown(game: GameChoice["game"]): boolean;
  choose(game: GameChoice["game"], isOther: boolean): void;
}

/** "Any game" is first, and the players' own rule sets are last. */
export function gamePicker({ say, named }: Words, { own, others = [], isShown, choose }: Games): unknown {
  const rank = ({ game }: GameChoice) => ["undefined", "string", "object"].indexOf(typeof game);
  const choices = [...own, ...others]
    .map((choice): [GameChoice, string] => [choice, choice.name === undefined ? say("anyGame") : named(choice.name)])
    .sort(([one, name], [other, otherName]) => rank(one) - rank(other) || name.localeCompare(otherName, "en"));
  return picker(say("game"), choices, own.find(({ game }) => isShown(game)) as GameChoice, (choice) =>
    choose(choice.game, !own.includes(choice)),
  );
}
