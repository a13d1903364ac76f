// Battles and attacks are two elements, which the player sees as one picker of games.
import type { GameChoice, OddsmithAttackElement } from "../elements/api/types.ts";
import { calculator } from "./dom.ts";
import type { GameTab } from "./link.ts";

/** The built-in games, so that each is offered before its calculator has loaded. */
declare const GAMES: Record<GameTab, GameChoice[]>;

export function sharePicker(open: (tab: GameTab, game: GameChoice["game"]) => void): void {
  for (const [own, other] of [
    ["battle", "attack"],
    ["attack", "battle"],
  ] as const) {
    const [element, otherElement] = [own, other].map(calculator) as [OddsmithAttackElement, OddsmithAttackElement];
    otherElement.otherGames = GAMES[own];
    const offer = () => {
      const { games } = element;
      const isNew = (choice: GameChoice, place: number) => choice.game !== otherElement.otherGames?.[place]?.game;
      if (games.some(isNew)) otherElement.otherGames = games;
    };
    element.addEventListener("oddsmith-result", offer);
    element.addEventListener("oddsmith-error", offer);
    element.addEventListener("oddsmith-other-game", ({ detail }) => {
      open(other, detail.game);
      requestAnimationFrame(() => otherElement.shadowRoot?.querySelector("select")?.focus({ preventScroll: true }));
    });
  }
}
