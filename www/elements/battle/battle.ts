import { html } from "lit";
import { Calculator } from "../calculator.ts";
import type { Context } from "../context.ts";
import { button, select } from "../controls/widgets.ts";
import { type Battle, type BattleResult, battleWithin, type Game, type Role, type RuleSet } from "../engine/core.ts";
import { attempt, type Outcome } from "../engine/jobs.ts";
import { Lane } from "../engine/lane.ts";
import type { Properties } from "../part.ts";
import { battleAdvice } from "./advice/index.ts";
import { builtInGames, ROLE_NAMES, ROLE_TONES, ROLES, ruleSetOf, settingOf } from "./game.ts";
import { gameSide } from "./game-side.ts";
import { completeBattle, swapped } from "./model.ts";
import { battleOptions } from "./options.ts";
import { dieChoice, plainSide } from "./plain-side.ts";
import { battleAnswer, battleCharts } from "./results.ts";

/** A few milliseconds. A battle that takes no more is answered in the same frame, without the worker. */
const INSTANT_WORK = 10_000_000;

/**
 * `<oddsmith-battle>`: a dice battle, plain or in a game.
 *
 * @attr game - A built-in game's id. The property also takes a rule set.
 * @attr theatre - One of the game's theatres.
 * @attr lock-game - Hides the game picker.
 */
export class BattleCalculator extends Calculator<Battle, BattleResult> {
  static {
    Calculator.defineSingles(BattleCalculator, ["game", "theatre"]);
  }
  static override properties: Properties = {
    lockGame: { type: Boolean, attribute: "lock-game" },
    reordering: { state: true },
  };

  declare lockGame: boolean;
  /** The side whose order of loss is being changed. */
  declare reordering: Role | undefined;
  readonly #lane = new Lane();
  /** What was set up in each game and theatre, so that a look at another loses nothing. */
  readonly #setAside: Battle[] = [];
  #ownGame: RuleSet | undefined;

  constructor() {
    super();
    this.lockGame ??= false;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#lane.close();
  }

  /** Units do not carry over to another game or theatre, unless they were given along with it. */
  protected override keptBeside(key: string): Record<string, unknown> {
    const { value, isFresh } = this.given;
    if (isFresh || value.attacker === undefined) return value;
    return key === "theatre" ? { game: value.game } : {};
  }

  protected complete(given: Partial<Battle>): Battle {
    const battle = completeBattle(given);
    if (typeof battle.game === "object") this.#ownGame = battle.game;
    return battle;
  }

  protected solve(battle: Battle, done: (outcome: Outcome<BattleResult>) => void): void {
    const { value, problem } = attempt(() => battleWithin(battle, INSTANT_WORK));
    if (problem) done({ problem });
    else if (value) done({ value });
    else this.#lane.run({ name: "battle", args: [battle] }, done);
  }

  protected override cancel(): void {
    this.#lane.cancel();
  }

  #visit(from: Battle, game: Game | undefined, theatre?: string): void {
    const key = (game: Game | undefined) => (typeof game === "string" ? ruleSetOf(game)?.id : typeof game);
    const earlier = this.#setAside.find(
      (battle) => key(battle.game) === key(game) && (theatre ?? battle.theatre) === battle.theatre,
    );
    this.#setAside.unshift(from);
    this.reordering = undefined;
    this.replace(earlier ?? { game, theatre });
  }

  protected controls(context: Context<Battle>, result: BattleResult | undefined): unknown {
    const { input, edit } = context;
    const setting = settingOf(input);
    const side = (role: Role) => {
      const reorder = (on: boolean) => {
        this.reordering = on ? role : undefined;
      };
      return html`<div class="card side ${ROLE_TONES[role]}" part="side" role="group" aria-label=${ROLE_NAMES[role]}>
        ${setting ? gameSide({ context, setting, role, result, reordering: this.reordering === role, reorder }) : plainSide(context, role, result)}
      </div>`;
    };
    return html`<div class="toolbar">
        ${this.lockGame ? "" : this.#gamePicker(input)} ${setting ? this.#theatrePicker(input, setting.rules) : dieChoice(context)}
        ${button("Swap sides", () => edit(swapped(input)))}
      </div>
      ${ROLES.map(side)} ${battleOptions(context, setting)}
      ${setting && html`<p class="hint">Game names belong to their publishers. Factions, technologies and action cards are not modelled: open a unit to change its figures.</p>`}`;
  }

  #gamePicker(input: Battle): unknown {
    const choices: [Game | undefined, string][] = [
      [undefined, "Any game: set the chances"],
      ...builtInGames().map(({ id, name }): [Game, string] => [id, name]),
    ];
    if (this.#ownGame) choices.push([this.#ownGame, this.#ownGame.name]);
    const chosen = typeof input.game === "string" ? ruleSetOf(input.game)?.id : input.game;
    return select("Game", choices, chosen, (game) => this.#visit(input, game));
  }

  #theatrePicker(input: Battle, { theatres }: RuleSet): unknown {
    const choices = theatres.map(({ id, name }): [string | undefined, string] => [id, name ?? id]);
    return choices.length > 1
      ? select("Theatre", choices, input.theatre, (theatre) => this.#visit(input, input.game, theatre))
      : "";
  }

  protected answer = battleAnswer;
  protected charts = battleCharts;
  protected override advice = battleAdvice;
}
