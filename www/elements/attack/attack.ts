import { html, nothing } from "lit";
import { type AttackGame, attackWithin } from "../../../js/attacks/guarded.ts";
import { builtInGames, rulesOf } from "../../../js/attacks/rules.ts";
import type { AttackInput, AttackOutput, GameChoice, Message } from "../api/types.ts";
import type { Answer } from "../calculator/answer.ts";
import { Calculator } from "../calculator/calculator.ts";
import type { Values } from "../calculator/host-input.ts";
import { snapshot } from "../calculator/snapshot.ts";
import type { Context } from "../controls/context.ts";
import { gamePicker } from "../controls/game-picker.ts";
import { flag, type Properties } from "../controls/part.ts";
import { fileOpener, readRuleSet } from "../controls/rule-set-file.ts";
import { fold, foldState, undoButton } from "../controls/widgets.ts";
import { Lane } from "../engine/lane.ts";
import { attempt, type Outcome, type Problem, problemOf } from "../engine/problem.ts";
import { attackAdvice } from "./advice.ts";
import { attackAnswer, attackQuestion } from "./answer.ts";
import { attackControls } from "./controls.ts";
import { withBeside } from "./jobs.ts";
import { gameKey, opened, sheetOf } from "./model.ts";
import { attacks } from "./module.ts";
import { spreads } from "./spread.ts";
import { attackEnglish } from "./words/en.ts";

/** A few milliseconds. An attack that takes more goes to a worker. */
const QUICK_WORK = 1e7;

/**
 * `<oddsmith-attack>`: one attack roll, with a form that is built from the game's rule set.
 *
 * @attr game - A built-in game's id. The property also takes a rule set.
 * @attr lock-game - Hides the game picker.
 */
export class AttackCalculator extends Calculator<AttackInput, AttackInput, AttackOutput> {
  static {
    Calculator.defineSingles(AttackCalculator, ["game"]);
  }
  static override properties: Properties = {
    lockGame: flag("lock-game"),
    otherGames: { attribute: false },
    fileProblem: { state: true },
  };

  static override get messages(): Record<string, Message> {
    return { ...Calculator.messages, ...structuredClone(attackEnglish) };
  }

  declare lockGame: boolean;
  declare otherGames: readonly GameChoice[] | undefined;
  declare fileProblem: Problem | undefined;
  protected readonly module = attacks;
  readonly #lane = new Lane(attacks);
  /** One for each game, the most recent first. Those from a host are checked when they are opened. */
  #attacks: AttackInput[] = [];

  constructor() {
    super();
    this.lockGame ??= false;
  }

  get attacks(): AttackInput[] {
    return structuredClone(this.#attacks);
  }

  set attacks(given: AttackInput[] | undefined) {
    if (!Array.isArray(given)) return;
    this.#attacks = snapshot(given).filter((attack) => attack?.game);
    if (this.accepted) this.keep(this.accepted);
    this.requestUpdate();
  }

  get games(): GameChoice[] {
    if (!this.isStarted) return [];
    const own = this.#attacks.flatMap(({ game }) =>
      typeof game === "object" ? { game, name: String(game.name) } : [],
    );
    return [...builtInGames().map(({ id, name }) => ({ game: id, name })), ...own];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#lane.close();
  }

  /** Weapons do not carry over to another game, unless they were given along with it. */
  protected override keptBeside(): Values {
    return this.given.isWhole ? this.given.value : {};
  }

  /** A `game` that is set by itself opens as it was left. */
  protected open(given: Partial<AttackInput>, isWhole: boolean): AttackInput {
    return !isWhole && given.game && !given.weapons ? this.#latestIn(given.game) : opened(given);
  }

  protected inputOf(doc: AttackInput): AttackInput {
    return doc;
  }

  protected solve(input: AttackInput, done: (outcome: Outcome<AttackOutput>) => void): void {
    const { value, problem } = attempt(() => withBeside(input, (one) => attackWithin(one, QUICK_WORK)));
    if (problem) done({ problem });
    else if (value) done({ value });
    else this.#lane.run({ name: "attack", args: [input] }, done);
  }

  protected override cancel(): void {
    this.#lane.cancel();
  }

  protected override keep(doc: AttackInput): void {
    this.#attacks = [doc, ...this.#attacks.filter(({ game }) => gameKey(game) !== gameKey(doc.game))];
  }

  #latestIn(named: AttackGame): AttackInput {
    const game = typeof named === "string" ? rulesOf(named).id : named;
    const latest = this.#attacks.find((attack) => gameKey(attack.game) === gameKey(game));
    return attempt(() => opened({ ...latest, game })).value ?? opened({ game });
  }

  #visit(game: AttackGame): void {
    const { value: doc, problem } = attempt(() => this.#latestIn(game));
    this.fileProblem = problem;
    if (doc) this.replace(doc);
  }

  async #openFile(file: File): Promise<void> {
    try {
      const game = await readRuleSet(file);
      if ("theatres" in game && this.otherGames) this.emit("oddsmith-other-game", { game });
      else this.#visit(game as AttackGame);
    } catch (error) {
      this.fileProblem = problemOf(error);
    }
  }

  protected controls(context: Context<AttackInput>): unknown {
    const picker = gamePicker(context, {
      own: this.games,
      others: this.otherGames,
      isShown: (game) => gameKey(game as AttackGame) === gameKey(context.input.game),
      choose: (game, isOther) =>
        isOther ? this.emit("oddsmith-other-game", { game }) : this.#visit(game as AttackGame),
    });
    return [
      html`<div class="toolbar">${this.lockGame ? nothing : picker} ${undoButton(context)}</div>`,
      attackControls(sheetOf(context)),
    ];
  }

  protected question(context: Context<AttackInput>): string {
    return attackQuestion(sheetOf(context));
  }

  protected answer(context: Context<AttackInput>, result: AttackOutput): Answer {
    return attackAnswer(sheetOf(context), result);
  }

  protected charts(context: Context<AttackInput>, result: AttackOutput): unknown {
    return spreads(sheetOf(context), result);
  }

  protected advice(context: Context<AttackInput>, result: AttackOutput): unknown {
    return attackAdvice(sheetOf(context), result);
  }

  protected override colophon(context: Context<AttackInput>): unknown {
    const { rules, say, named } = sheetOf(context);
    const content = () =>
      html`<div class="reply">${rules.about?.map((paragraph) => html`<p>${named(paragraph)}</p>`)}</div>`;
    const opener = this.lockGame ? nothing : fileOpener(context, (file) => this.#openFile(file), this.fileProblem);
    return [
      rules.about?.length
        ? fold({ ...foldState(context, "help"), part: "help", summary: say("whatIsModelled"), content })
        : nothing,
      html`<div class="card colophon">${opener}<p class="hint">${say("publishers")}</p></div>`,
    ];
  }
}
