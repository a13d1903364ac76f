import { html, nothing } from "lit";
import { type Battle, type Game, games } from "../../../js/battles/guarded.ts";
import type { GameChoice } from "../api/types.ts";
import type { Answer } from "../calculator/answer.ts";
import { Calculator } from "../calculator/calculator.ts";
import type { Values } from "../calculator/host-input.ts";
import type { Games } from "../controls/game-picker.ts";
import { flag, type Properties } from "../controls/part.ts";
import { fileOpener, readRuleSet } from "../controls/rule-set-file.ts";
import { button } from "../controls/widgets.ts";
import { attempt, type Outcome, type Problem, problemOf } from "../engine/problem.ts";
import { battleAdvice } from "./advice/index.ts";
import { battleAnswer, battleQuestion } from "./answer/answer.ts";
import { battleCharts } from "./answer/charts.ts";
import { remarksCard } from "./answer/remarks.ts";
import { courseCard } from "./campaign/course.ts";
import { thenCard } from "./campaign/then.ts";
import { effectsCard } from "./effects/in-play.ts";
import { battles } from "./engine/module.ts";
import type { Odds } from "./engine/odds.ts";
import { Solver } from "./engine/solver.ts";
import { BattleStore, gameKey, opened } from "./model/battle-store.ts";
import { type BattleContext, type Board, boardOf, surveyOf } from "./model/board.ts";
import { isDocument } from "./model/check.ts";
import { type BattleDocument, ROLES } from "./model/document.ts";
import { swapped } from "./model/edits.ts";
import { compact } from "./model/from-input.ts";
import { inputOf } from "./model/input.ts";
import { battleOptions } from "./orders/options.ts";
import { howSidesPlay } from "./orders/play.ts";
import { plainSide } from "./plain/side.ts";
import { unitTable } from "./table/table.ts";
import { helpCard } from "./toolbar/help.ts";
import { toolbar } from "./toolbar/toolbar.ts";

let builtIn: GameChoice[] | undefined;

/**
 * `<oddsmith-battle>`: a dice battle, plain or in a game.
 *
 * @attr game - A built-in game's id. The property also takes a rule set.
 * @attr theatre - One of the game's theatres.
 * @attr lock-game - Hides the game picker.
 */
export class BattleCalculator extends Calculator<BattleDocument, Battle, Odds> {
  static {
    Calculator.defineSingles(BattleCalculator, ["game", "theatre"]);
  }
  static override properties: Properties = {
    lockGame: flag("lock-game"),
    fileProblem: { state: true },
    otherGames: { attribute: false },
  };

  declare lockGame: boolean;
  declare otherGames: readonly GameChoice[] | undefined;
  declare fileProblem: Problem | undefined;
  protected readonly module = battles;
  readonly #solver = new Solver(() => this.requestUpdate());
  readonly #store = new BattleStore();

  constructor() {
    super();
    this.lockGame ??= false;
  }

  get games(): GameChoice[] {
    if (!this.isStarted) return [];
    builtIn ??= games().map(({ id, name }) => ({ game: id, name }));
    return [{}, ...builtIn, ...this.#store.ownGames.map((game) => ({ game, name: game.name }))];
  }

  get battles(): Battle[] {
    return this.#store.battles;
  }

  set battles(battles: Battle[] | undefined) {
    if (!battles) return;
    this.#store.battles = battles;
    if (this.accepted) this.#store.put(this.accepted);
    this.requestUpdate();
  }

  get document(): object | undefined {
    return this.accepted && structuredClone(compact(this.accepted));
  }

  set document(doc: object | undefined) {
    this.setWhole("document", doc, this.document);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#solver.close();
  }

  /** Units do not carry over to another game or theatre, unless they were given along with it. */
  protected override keptBeside(key: string): Values {
    const { value, isWhole } = this.given;
    if (isWhole || value.attacker === undefined) return value;
    return key === "theatre" ? { game: value.game } : {};
  }

  /** An input carries its own game and theatre. Units with hit chances say that it has neither. */
  protected override singlesFor(input: Partial<Battle>): Values {
    if (isDocument(input)) return {};
    const { singles } = this.given;
    const isPlain = attempt(() => ROLES.some((role) => input[role]?.units.some(({ hit }) => hit !== undefined))).value;
    const isElsewhere = input.game && singles.game && gameKey(input.game) !== gameKey(singles.game as Game);
    return isPlain || isElsewhere || ("game" in input && input.game === undefined && input.attacker) ? {} : singles;
  }

  /** A `game` or a `theatre` that is set by itself opens as it was left. */
  protected open(given: Partial<Battle>, isWhole: boolean): BattleDocument {
    const isVisit = !isWhole && Object.keys(given).every((key) => key === "game" || key === "theatre");
    return isVisit ? this.#store.get(given.game, given.theatre) : opened(given);
  }

  protected inputOf = inputOf;

  protected solve(battle: Battle, done: (outcome: Outcome<Odds>) => void, preview: (odds: Odds) => void): void {
    this.#solver.solve(battle, done, preview);
  }

  protected override cancel(): void {
    this.#solver.cancel();
  }

  protected override keep(doc: BattleDocument): void {
    this.#store.put(doc);
  }

  #visit(game: Game | undefined, theatre?: string): void {
    const { value: doc, problem } = attempt(() => this.#store.get(game, theatre));
    this.fileProblem = problem;
    if (doc) this.replace(doc);
  }

  async #openFile(file: File): Promise<void> {
    try {
      const game = await readRuleSet(file);
      if ("stages" in game && this.otherGames) this.emit("oddsmith-other-game", { game });
      else this.#visit(game as Game);
    } catch (error) {
      this.fileProblem = problemOf(error);
    }
  }

  protected controls(context: BattleContext): unknown {
    const board = boardOf(context);
    const { input, say, fieldNames } = board;
    for (const role of ROLES) fieldNames.set(role, say(role));
    const games: Games = {
      own: this.games,
      others: this.otherGames,
      isShown: (game) => gameKey(game as Game) === gameKey(input.game),
      choose: (game, isOther) => (isOther ? this.emit("oddsmith-other-game", { game }) : this.#visit(game as Game)),
    };
    return [
      toolbar(board, {
        games: this.lockGame ? undefined : games,
        visit: (game, theatre) => this.#visit(game, theatre),
      }),
      input.game === undefined ? plainSides(board) : [unitTable(board), effectsCard(board)],

      battleOptions(board),
      howSidesPlay(board),
      thenCard(board),
    ];
  }

  protected question(context: BattleContext): string {
    return battleQuestion(boardOf(context));
  }

  protected answer(context: BattleContext, result: Odds): Answer {
    return battleAnswer(boardOf(context), result, this.#solver.usualPlay(result));
  }

  protected charts(context: BattleContext, result: Odds): unknown {
    return battleCharts(boardOf(context), result);
  }

  protected override remarks(context: BattleContext, result: Odds): unknown {
    const board = boardOf(context);
    return [result.campaign && courseCard(board, result.campaign), remarksCard(board, surveyOf(context.input), result)];
  }

  protected advice(context: BattleContext, result: Odds): unknown {
    return battleAdvice(boardOf(context), surveyOf(context.input), result);
  }

  protected override colophon(context: BattleContext): unknown {
    const board = boardOf(context);
    const opener = this.lockGame ? nothing : fileOpener(board, (file) => this.#openFile(file), this.fileProblem);
    return [
      helpCard(board),
      html`<div class="card colophon">${opener}<p class="hint">${board.say("publishers")}</p></div>`,
    ];
  }
}

function plainSides(board: Board): unknown {
  return [
    plainSide(board, board.columns[0]),
    button(board.say("swapSides"), () => board.replace(swapped(board.doc))),
    plainSide(board, board.columns[1]),
  ];
}
