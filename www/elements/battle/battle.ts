import { html, nothing } from "lit";
import type { Answer } from "../calculator/answer.ts";
import { Calculator } from "../calculator/calculator.ts";
import type { Values } from "../calculator/host-input.ts";
import type { Context } from "../controls/context.ts";
import type { Properties } from "../controls/part.ts";
import { button } from "../controls/widgets.ts";
import type { Battle, Game } from "../engine/core.ts";
import { Lane } from "../engine/lane.ts";
import { type Odds, oddsWithin } from "../engine/odds.ts";
import { attempt, type Outcome, type Problem, problemOf } from "../engine/problem.ts";
import { battleAdvice } from "./advice/index.ts";
import { tipsCard } from "./advice/tips.ts";
import { battleAnswer, battleQuestion } from "./answer/answer.ts";
import { battleCharts } from "./answer/charts.ts";
import { remarksCard } from "./answer/remarks.ts";
import { courseCard } from "./campaign/course.ts";
import { thenCard } from "./campaign/then.ts";
import { effectsCard } from "./effects/in-play.ts";
import { BattleStore, gameKey } from "./model/battle-store.ts";
import { type Board, boardOf, ROLES, surveyOf } from "./model/board.ts";
import { swapped, withPlayersOf } from "./model/changes.ts";
import { completeBattle } from "./model/complete.ts";
import { lossOrder } from "./orders/loss-order.ts";
import { battleOptions } from "./orders/options.ts";
import { plainSide } from "./plain/side.ts";
import { unitTable } from "./table/table.ts";
import { fileOpener, readRuleSet } from "./toolbar/rule-set-file.ts";
import { toolbar } from "./toolbar/toolbar.ts";

/** A few milliseconds. A battle that takes no more is answered in the same frame, without the worker. */
const INSTANT_WORK = 10_000_000;
const INSTANT_MS = 5;

/**
 * `<oddsmith-battle>`: a dice battle, plain or in a game.
 *
 * @attr game - A built-in game's id. The property also takes a rule set.
 * @attr theatre - One of the game's theatres.
 * @attr lock-game - Hides the game picker.
 */
export class BattleCalculator extends Calculator<Battle, Odds> {
  static {
    Calculator.defineSingles(BattleCalculator, ["game", "theatre"]);
  }
  static override properties: Properties = {
    lockGame: { type: Boolean, attribute: "lock-game" },
    fileProblem: { state: true },
  };

  declare lockGame: boolean;
  declare fileProblem: Problem | undefined;
  readonly #lane = new Lane();
  readonly #store = new BattleStore();
  #wasSlow = false;

  constructor() {
    super();
    this.lockGame ??= false;
  }

  get battles(): Battle[] {
    return this.#store.battles;
  }

  set battles(battles: Battle[]) {
    this.#store.battles = battles;
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#lane.close();
  }

  /** Units do not carry over to another game or theatre, unless they were given along with it. */
  protected override keptBeside(key: string): Values {
    const { value, isFresh } = this.given;
    if (isFresh || value.attacker === undefined) return value;
    return key === "theatre" ? { game: value.game } : {};
  }

  /** An input carries its own game and theatre. Units with hit chances say that it has neither. */
  protected override singlesFor(input: Partial<Battle>): Values {
    const { singles } = this.given;
    const isPlain = attempt(() => ROLES.some((role) => input[role]?.units.some(({ hit }) => hit !== undefined))).value;
    const isElsewhere = input.game && singles.game && gameKey(input.game) !== gameKey(singles.game as Game);
    return isPlain || isElsewhere || ("game" in input && input.game === undefined && input.attacker) ? {} : singles;
  }

  protected complete = completeBattle;

  protected solve(battle: Battle, done: (outcome: Outcome<Odds>) => void): void {
    this.#store.put(battle);
    // The next battle is usually like the last, so after a slow one little time is spent on trying.
    const { value, problem } = attempt(() => oddsWithin(battle, this.#wasSlow ? INSTANT_WORK / 20 : INSTANT_WORK));
    this.#wasSlow = !problem && !value;
    const sent = performance.now();
    if (problem) done({ problem });
    else if (value) done({ value });
    else
      this.#lane.run({ name: "battle", args: [battle] }, (outcome) => {
        this.#wasSlow = performance.now() - sent > INSTANT_MS;
        done(outcome);
      });
  }

  protected override cancel(): void {
    this.#lane.cancel();
  }

  #visit(from: Battle, game: Game | undefined, theatre?: string): void {
    const { value: battle, problem } = attempt(() => this.#store.get(game, theatre));
    this.fileProblem = problem;
    if (battle) this.replace(theatre === undefined ? battle : withPlayersOf(from, battle));
  }

  async #openFile(from: Battle, file: File): Promise<void> {
    try {
      this.#visit(from, await readRuleSet(file));
    } catch (error) {
      this.fileProblem = problemOf(error);
    }
  }

  protected controls(context: Context<Battle>): unknown {
    const board = boardOf(context);
    const { input, say, fieldNames } = board;
    for (const role of ROLES) for (const key of ["units", "effects"]) fieldNames.set(`${role}.${key}`, say(role));
    const ownGames = this.lockGame ? undefined : this.#store.ownGames;
    return [
      toolbar(board, { ownGames, visit: (game, theatre) => this.#visit(input, game, theatre) }),
      input.game === undefined ? plainSides(board) : [unitTable(board), effectsCard(board)],
      tipsCard(board),
      battleOptions(board),
      lossOrder(board),
      thenCard(board),
    ];
  }

  protected question(context: Context<Battle>): string {
    return battleQuestion(boardOf(context));
  }

  protected answer(context: Context<Battle>, result: Odds): Answer {
    return battleAnswer(boardOf(context), result);
  }

  protected charts(context: Context<Battle>, result: Odds): unknown {
    return battleCharts(boardOf(context), result);
  }

  protected override remarks(context: Context<Battle>, result: Odds): unknown {
    const board = boardOf(context);
    return [result.campaign && courseCard(board, result.campaign), remarksCard(board, surveyOf(context.input), result)];
  }

  protected advice(context: Context<Battle>, result: Odds): unknown {
    return battleAdvice(boardOf(context), surveyOf(context.input), result);
  }

  protected override colophon(context: Context<Battle>): unknown {
    const board = boardOf(context);
    const opener = this.lockGame
      ? nothing
      : fileOpener(board, (file) => this.#openFile(board.input, file), this.fileProblem);
    return html`<div class="card colophon">${opener}<p class="hint">${board.say("publishers")}</p></div>`;
  }
}

function plainSides(board: Board): unknown {
  return [
    plainSide(board, "attacker"),
    button(board.say("swapSides"), () => board.edit(swapped(board.input))),
    plainSide(board, "defender"),
  ];
}
