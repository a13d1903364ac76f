import { html, LitElement, nothing, unsafeCSS } from "lit";
import { guard } from "lit/directives/guard.js";
import { Announcer } from "./announcer.ts";
import { type Answer, answerCard } from "./answer.ts";
import type { View } from "./api.ts";
import { attributeName } from "./attribute-name.ts";
import type { Context } from "./context.ts";
import type { FieldState } from "./controls/field.ts";
import { copyOnRead } from "./copy-on-read.ts";
import { attempt, type Outcome, problemOf } from "./engine/jobs.ts";
import { start } from "./engine/start.ts";
import { HostInput } from "./host-input.ts";
import { Language } from "./language.ts";
import type { Properties } from "./part.ts";
import { Progress, type Solved } from "./progress.ts";
import { readView, USUAL_VIEW } from "./view.ts";

declare const STYLES: string;

/**
 * What the three calculators share: input by attribute, property or control; the latest result; and events.
 *
 * @attr input - The whole input, as JSON.
 * @attr view - The view, as JSON.
 * @attr result-only - Shows the answer alone.
 * @fires oddsmith-result - `{input, result}`, whenever the odds of the latest input are known.
 * @fires oddsmith-error - `{message, code, field}`, whenever it is refused.
 * @fires oddsmith-change - Whenever the user changes `input` or `view`.
 * @csspart answer, figure, bar, sentence, controls, charts, advice - And the others in docs/embedding.md.
 */
export abstract class Calculator<Input extends object, Result> extends LitElement {
  static override styles = unsafeCSS(STYLES);
  static override properties: Properties = { resultOnly: { type: Boolean, attribute: "result-only" } };
  static singles: string[] = [];

  /** Makes these keys of the input into properties and attributes of their own. */
  protected static defineSingles(element: { singles: string[]; prototype: object }, keys: string[]): void {
    element.singles = keys;
    for (const key of keys) {
      Object.defineProperty(element.prototype, key, {
        get(this: Calculator<object, unknown>) {
          return this.given.value[key];
        },
        set(this: Calculator<object, unknown>, value) {
          this.#setSingle(key, value);
        },
      });
    }
  }

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: each subclass has its own lists
    return [...super.observedAttributes, "input", "view", ...this.singles.map(attributeName)];
  }

  declare resultOnly: boolean;
  protected readonly given = new HostInput();
  readonly #language = new Language(this);
  readonly #progress = new Progress<Input, Result>(this);
  readonly #announcer = new Announcer(this);
  readonly #halfTyped = new Set<Element>();
  #view = USUAL_VIEW;
  #started = false;
  #unsolved = true;
  /** What the controls show: the last input that had the right shape. */
  #shown: Input | undefined;

  /** Fills the gaps from the example. Throws if the controls could not show the result. */
  protected abstract complete(given: Partial<Input>): Input;
  /** Calls `done`, at once or later, unless it is cancelled. */
  protected abstract solve(input: Input, done: (outcome: Outcome<Result>) => void): void;
  protected abstract answer(context: Context<Input>, result: Result): Answer;
  protected abstract controls(context: Context<Input>, result: Result | undefined): unknown;
  protected abstract charts(context: Context<Input>, result: Result): unknown;
  protected advice?(context: Context<Input>, result: Result): unknown;
  protected cancel?(): void;
  /** What stays of the input when `key` is set on its own, if not all. */
  protected keptBeside?(key: string): Record<string, unknown>;

  constructor() {
    super();
    this.resultOnly ??= false;
  }

  get input(): Partial<Input> {
    return this.given.value as Partial<Input>;
  }

  set input(value: Partial<Input>) {
    this.given.setWhole(value);
    this.#invalidate();
  }

  get view(): View {
    return this.#view;
  }

  set view(value: Partial<View>) {
    this.#view = readView(value);
    this.requestUpdate();
  }

  get result(): Result | undefined {
    const { isWaiting, problem, solved } = this.#progress;
    return this.#unsolved || isWaiting || problem ? undefined : solved?.result;
  }

  get #singles(): string[] {
    return (this.constructor as typeof Calculator).singles;
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const key = this.#singles.find((key) => attributeName(key) === name);
    if (key) this.#setSingle(key, value);
    else if (name === "view") this.view = attempt(() => JSON.parse(value ?? "{}")).value;
    else if (name !== "input") super.attributeChangedCallback(name, old, value);
    else {
      this.given.setJson(value);
      this.#invalidate();
    }
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A property that was set before the script loaded hides the accessor.
    for (const key of [...this.#singles, "input", "view"].filter((key) => Object.hasOwn(this, key))) {
      const value = Reflect.get(this, key);
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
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

  #setSingle(key: string, value: unknown): void {
    const changes = value !== this.given.value[key];
    this.given.setSingle(key, value, (changes && this.keptBeside?.(key)) || this.given.value);
    this.#invalidate();
  }

  #invalidate(): void {
    this.#unsolved = true;
    this.requestUpdate();
  }

  /** Replaces the whole input on the user's behalf. */
  protected replace(input: Partial<Input>): void {
    this.given.replace(input);
    this.#invalidate();
    this.#emit("oddsmith-change", null);
  }

  protected override willUpdate(): void {
    if (!this.#started || !this.#unsolved) return;
    this.#unsolved = false;
    this.cancel?.();
    const { value: input, problem } = attempt(() => this.complete(this.given.checked() as Partial<Input>));
    if (problem) {
      this.#settle({ problem });
      return;
    }
    this.#shown = input;
    this.given.replace(input);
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
      problem ? this.#emit("oddsmith-error", problem) : this.#emit("oddsmith-result", copyOnRead(value)),
    );
  }

  #emit(name: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }

  #context(input: Input): Context<Input> {
    return {
      input,
      view: this.#view,
      format: this.#language.format,
      refused: this.#progress.problem?.field,
      current: this.result !== undefined,
      edit: (changes) => this.replace({ ...input, ...changes }),
      look: (changes) => {
        this.view = { ...this.#view, ...changes };
        this.#emit("oddsmith-change", null);
      },
      focus: (selector) =>
        void this.updateComplete.then(() => this.renderRoot.querySelector<HTMLElement>(selector)?.focus()),
    };
  }

  protected override render(): unknown {
    const { solved, charted, problem, isWaiting, isSlow } = this.#progress;
    const note = this.#halfTyped.size > 0 ? "Finish the marked field." : isWaiting ? undefined : problem?.message;
    const state = note ? "stale" : isSlow || !solved ? "working" : "ready";
    const answer = solved && state !== "working" ? this.answer(this.#context(solved.input), solved.result) : undefined;
    const shown = !this.resultOnly && this.#shown;
    const controls = shown && this.controls(this.#context(shown), state === "ready" ? charted?.result : undefined);
    return html`<div class="calculator ${state} ${shown ? "whole" : ""}" part="base" lang="en">
      ${answerCard(answer, note, isWaiting)}
      ${this.#announcer.region(note ?? (answer ? `${answer.label}: ${answer.figure}. ${answer.sentence}` : ""))}
      ${shown ? html`<div class="controls" part="controls">${controls}</div>` : nothing}
      ${shown && solved && charted ? this.#details(solved, charted) : nothing}
    </div>`;
  }

  #details(solved: Solved<Input, Result>, charted: Solved<Input, Result>): unknown {
    const charts = guard([charted, this.#language.format], () =>
      this.charts(this.#context(charted.input), charted.result),
    );
    return html`<div class="details">
      <div class="charts" part="charts">${charts}</div>
      ${this.advice?.(this.#context(solved.input), solved.result)}
    </div>`;
  }
}
