// The latest battle in each game and theatre, so that a look at another loses nothing.
import type { Battle, Game, RuleSet } from "../../engine/core.ts";
import { attempt } from "../../engine/problem.ts";
import { completeBattle } from "./complete.ts";

const MOST_BATTLES = 24;

/** Tells a host's or a player's own rule set from a built-in game with the same id. */
export function gameKey(game: Game | undefined): string {
  return typeof game === "object" ? `own ${game?.id}` : (game ?? "");
}

export function placeOf({ game, theatre }: Partial<Battle>): string {
  return `${gameKey(game)}/${theatre ?? ""}`;
}

export class BattleStore {
  /** The most recent first. Those that came from a host are checked only when they are read. */
  #battles: Battle[] = [];

  get battles(): Battle[] {
    return structuredClone(this.#battles);
  }

  set battles(battles: unknown) {
    const copy = attempt(() => JSON.parse(JSON.stringify(battles))).value;
    const all: Battle[] = Array.isArray(copy) ? copy.filter((battle) => battle?.constructor === Object) : [];
    this.#battles = all.filter((battle) => all.find((other) => placeOf(other) === placeOf(battle)) === battle);
    this.#checked = new WeakSet();
  }

  #checked = new WeakSet<Battle>();

  get ownGames(): RuleSet[] {
    const own = this.#battles.flatMap(({ game }) =>
      typeof game === "object" && typeof game?.name === "string" ? game : [],
    );
    return own.filter(({ id }, index) => own.findIndex((other) => other.id === id) === index);
  }

  put(battle: Battle): void {
    this.#checked.add(battle);
    this.#battles = [battle, ...this.#battles.filter((other) => placeOf(other) !== placeOf(battle))].slice(
      0,
      MOST_BATTLES,
    );
  }

  /** The battle last set up there, or else the example. Throws if the game is no good. */
  get(game: Game | undefined, theatre?: string): Battle {
    const earlier = this.#battles.find(
      (battle) => gameKey(battle.game) === gameKey(game) && (theatre ?? battle.theatre) === battle.theatre,
    );
    if (earlier && this.#checked.has(earlier) && earlier.game === game) return earlier;
    return (earlier && attempt(() => completeBattle({ ...earlier, game })).value) ?? completeBattle({ game, theatre });
  }
}
