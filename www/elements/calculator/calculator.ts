import { html, nothing, unsafeCSS } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Context } from "../controls/context.ts";
import type { FieldState } from "../controls/field.ts";
import type { Properties } from "../controls/part.ts";
import { attempt, type Outcome, type Problem, problemOf } from "../engine/problem.ts";
import { start } from "../engine/start.ts";
import { Language } from "../words/language.ts";
import { Announcer } from "./announcer.ts";
import { type Answer, answerCard, answerText } from "./answer.ts";
import { copyOnRead } from "./copy-on-read.ts";
import { History } from "./history.ts";
import { Hosted } from "./hosted.ts";
import { Progress, type Solved } from "./progress.ts";

declare const STYLES: string;

/**
 * What the three calculators share: solving the latest input, and the answer, controls and details that show it.
 *
 * @attr result-only - Shows the answer alone.
 * @fires oddsmith-result - `{input, result}`, whenever the odds of the latest input are known.
 * @fires oddsmith-error - `{message, code, field}`, whenever it is refused.
 * @fires oddsmith-change - Whenever the user changes `input` or `view`.
 * @csspart answer, figure, bar, sentence, controls, charts, advice - And the others in docs/embedding.md.
 */
export abstract class Calculator<Input extends object, Result> extends Hosted<Input> {
  static override styles = unsafeCSS(STYLES);
  static override properties: Properties = { resultOnly: { type: Boolean, attribute: "result-only" } };

  declare resultOnly: boolean;
  readonly #language = new Language(this);
  readonly #progress = new Progress<Input, Result>(this);
  readonly #announcer = new Announcer(this);
  readonly #history = new History<Input>();
  readonly #halfTyped = new Set<Element>();
  readonly #unfolded = new Set<string>();
  readonly #fieldNames = new Map<string, string>();
  #started = false;
  #unsolved = true;
  /** What the controls show: the last input that had the right shape. */
  #shown: Input | undefined;

  /** Fills the gaps in a host's input from the example. Throws if the controls could not show the result. */
  protected abstract complete(given: Partial<Input>): Input;
  /** Calls `done`, at once or later, unless it is cancelled. */
  protected abstract solve(input: Input, done: (outcome: Outcome<Result>) => void): void;
  protected abstract answer(context: Context<Input>, result: Result): Answer;
  /** The input in a few words. */
  protected abstract question(context: Context<Input>): string;
  protected abstract controls(context: Context<Input>): unknown;
  protected abstract charts(context: Context<Input>, result: Result): unknown;
  protected abstract advice(context: Context<Input>, result: Result): unknown;
  protected remarks?(context: Context<Input>, result: Result): unknown;
  protected colophon?(context: Context<Input>): unknown;
  protected cancel?(): void;

  constructor() {
    super();
    this.resultOnly ??= false;
  }

  get result(): Result | undefined {
    return structuredClone(this.#current?.result);
  }

  get summary(): string | undefined {
    const solved = this.#current;
    if (!solved) return undefined;
    const context = this.#context(solved.input);
    return `${this.question(context)}: ${answerText(this.answer(context, solved.result))}`;
  }

  get #current(): Solved<Input, Result> | undefined {
    const { isWaiting, problem, solved } = this.#progress;
    return this.#unsolved || isWaiting || problem ? undefined : solved;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    start().then(
      () => {
        this.#started = true;
        this.requestUpdate();
      },
      (error) => this.#settle({ problem: problemOf(error) }),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unsolved ||= this.#progress.isWaiting;
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.addEventListener("field-state", (event) => {
      const { field, halfTyped } = (event as CustomEvent<FieldState>).detail;
      this.#halfTyped[halfTyped ? "add" : "delete"](field);
      this.requestUpdate();
    });
    return root;
  }

  protected inputChanged(): void {
    this.#unsolved = true;
    this.requestUpdate();
  }

  /** Replaces the whole input on the user's behalf. */
  protected replace(input: Input): void {
    this.#show(input);
    this.inputChanged();
    this.emit("oddsmith-change", null);
  }

  #show(input: Input): void {
    if (this.#shown) this.#history.record(this.#shown, input);
    this.#shown = input;
    this.given.replace(input);
  }

  readonly #undo = (): void => {
    this.#shown = this.#history.undo() ?? this.#shown;
    if (this.#shown) this.replace(this.#shown);
  };

  protected override willUpdate(): void {
    // An element that was removed must not start a worker, which nothing would then stop.
    if (!this.#started || !this.#unsolved || !this.isConnected) return;
    this.#unsolved = false;
    this.cancel?.();
    const { value: input, problem } = attempt(() => {
      const given = this.given.checked() as Partial<Input>;
      return given === this.#shown ? this.#shown : this.complete(given);
    });
    if (problem) {
      this.#settle({ problem });
      return;
    }
    this.#show(input);
    this.#progress.begin();
    this.solve(input, ({ value, problem }) =>
      this.#settle(problem ? { problem } : { value: { input, result: value } }),
    );
  }

  #settle(outcome: Outcome<Solved<Input, Result>>): void {
    const { value, problem } = outcome;
    this.#progress.end(outcome);
    // Listeners then see the result drawn, and may set the next input.
    void this.updateComplete.then(() =>
      problem ? this.emit("oddsmith-error", structuredClone(problem)) : this.emit("oddsmith-result", copyOnRead(value)),
    );
  }

  #context(input: Input): Context<Input> {
    return {
      ...this.#language.words,
      input,
      view: this.shownView,
      refused: this.#progress.isWaiting ? undefined : this.#progress.problem,
      fieldNames: this.#fieldNames,
      current: this.#current !== undefined,
      unfolded: this.#unfolded,
      toggle: (fold) => {
        if (!this.#unfolded.delete(fold)) this.#unfolded.add(fold);
        this.requestUpdate();
      },
      edit: (changes) => this.replace({ ...input, ...changes }),
      undo: this.#history.isEmpty ? undefined : this.#undo,
      look: (changes) => {
        this.shownView = { ...this.shownView, ...changes };
        this.requestUpdate();
        this.emit("oddsmith-change", null);
      },
      focus: (selector) =>
        void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>(selector)?.focus()),
    };
  }

  /** A fault that no control can have made is the host's, whose author is best served by its path. */
  #complaint(problem: Problem): string {
    const { explain } = this.#language.words;
    const place = this.#fieldNames.get(problem.field) ?? (problem.code === "invalid-input" ? problem.field : "");
    return place ? `${place}: ${explain(problem)}` : explain(problem);
  }

  protected override render(): unknown {
    const { solved, charted, problem, isWaiting, isSlow } = this.#progress;
    const { words } = this.#language;
    const shown = !this.resultOnly && this.#shown;
    this.#fieldNames.clear();
    const controls = shown && this.controls(this.#context(shown));
    const note =
      this.#halfTyped.size > 0
        ? words.say("finishField")
        : problem && !isWaiting
          ? this.#complaint(problem)
          : undefined;
    const state = note ? "stale" : isSlow || !solved ? "working" : "ready";
    const answer = solved && state !== "working" ? this.answer(this.#context(solved.input), solved.result) : undefined;
    return html`<div class="frame">
      <div class="calculator ${state} ${shown ? "whole" : ""}" part="base" lang=${words.language}>
        ${answerCard(words, answer, note, isWaiting)}
        ${this.#announcer.region(note ?? (answer ? answerText(answer) : ""))}
        ${shown ? html`<div class="controls" part="controls">${controls}</div>` : nothing}
        ${shown && solved && charted ? this.#details(solved, charted) : nothing}
      </div>
    </div>`;
  }

  #details(solved: Solved<Input, Result>, charted: Solved<Input, Result>): unknown {
    const charts = guard([charted, this.#language.words], () =>
      this.charts(this.#context(charted.input), charted.result),
    );
    const context = this.#context(solved.input);
    return html`<div class="details">
      ${this.remarks?.(context, solved.result)}
      ${this.advice(context, solved.result)}
      <div class="charts" part="charts">${charts}</div>
      ${this.colophon?.(context)}
    </div>`;
  }
}
