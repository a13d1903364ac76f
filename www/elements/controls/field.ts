// A labelled number field, alone, beside a slider, or between steppers.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Format } from "../../../js/format.ts";
import type { Typed } from "../api.ts";
import type { Context } from "../context.ts";
import { readChance, readNumber } from "../engine/core.ts";
import { attempt } from "../engine/jobs.ts";
import { Part, properties } from "../part.ts";
import { chanceOf, numberOf, tidy } from "../typed.ts";

interface Common {
  label: string;
  /** For screen readers, where the label alone does not say whose field it is. */
  owner?: string;
  /** Its path in the input, by which a refusal marks it. */
  path?: string;
  value: Typed | undefined;
  slider?: { min: number; max: number; step: number };
  /** Shown when the field is empty. */
  placeholder?: string;
}

type Spec = Common &
  (
    | { kind: "chance"; die?: number; set(value: Typed): void }
    | { kind: "count" | "integer" | "amount"; stepper?: boolean; set(value: number): void; clear?(): void }
  );

export interface FieldState {
  field: Element;
  halfTyped: boolean;
}

export function field<Input>({ format, refused }: Context<Input>, spec: Spec): unknown {
  const isRefused = refused !== undefined && refused === spec.path;
  return html`<oddsmith-internal-field part="field" .spec=${spec} .format=${format} .refused=${isRefused}></oddsmith-internal-field>`;
}

let fields = 0;

export class Field extends Part {
  static override properties = properties("spec", "format", "refused", "draft");
  declare spec: Spec;
  declare format: Format;
  declare refused: boolean;
  /** What the user has typed, which stands until the value changes by other means. */
  declare draft: { text: string; value: Typed | undefined; problem: string | undefined } | undefined;
  readonly #id = `field-${fields++}`;
  #root: Node | undefined;
  #reported = false;
  #look: string | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#root = this.getRootNode();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.draft = undefined;
  }

  /** Every field gets a new spec on every frame of a drag, but only one of them looks any different. */
  protected override shouldUpdate(changed: Map<string, unknown>): boolean {
    const look = attempt(() => JSON.stringify(this.spec)).value;
    const isSame = look === this.#look && changed.size === 1 && changed.has("spec");
    this.#look = look;
    return !isSame;
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("spec") && this.draft && this.draft.value !== this.spec.value) this.draft = undefined;
    const halfTyped = this.draft?.problem !== undefined;
    if (halfTyped === this.#reported) return;
    this.#reported = halfTyped;
    this.#root?.dispatchEvent(new CustomEvent<FieldState>("field-state", { detail: { field: this, halfTyped } }));
  }

  /** The value as a number, or NaN. */
  get #number(): number {
    const { kind, value } = this.spec;
    const number = attempt(() => (kind === "chance" ? chanceOf(value ?? "") : numberOf(value, ""))).value;
    return typeof number === "number" ? number : Number.NaN;
  }

  get #text(): string {
    const { spec } = this;
    if (typeof spec.value !== "number" && spec.kind !== "chance") return String(spec.value ?? "");
    if (spec.kind !== "chance") return this.format.typed(this.#number);
    const faces = tidy(this.#number * (spec.die ?? 0));
    if (spec.die && Number.isInteger(faces)) return `${faces}/${spec.die}`;
    if (Number.isNaN(this.#number)) return String(spec.value ?? "");
    // A decimal that ends is shown whole, and one such as 1/6 to four digits.
    const percent = tidy(100 * this.#number);
    return `${this.format.typed(Number(percent.toPrecision(12)) === percent ? percent : Number(percent.toPrecision(4)))}%`;
  }

  #type(text: string): void {
    const { spec } = this;
    if (spec.kind !== "chance" && spec.clear && text.trim() === "") {
      this.draft = { text, value: undefined, problem: undefined };
      spec.clear();
      return;
    }
    const { value: number, problem } = attempt(() => read(spec.kind, text));
    if (problem) {
      this.draft = { text, value: spec.value, problem: problem.message };
    } else if (spec.kind === "chance") {
      // Kept as typed, so that 1/6 stays a sixth.
      this.draft = { text, value: text.trim(), problem: undefined };
      spec.set(text.trim());
    } else {
      this.draft = { text, value: number, problem: undefined };
      spec.set(number);
    }
  }

  #set(value: number): void {
    const { spec } = this;
    this.draft = undefined;
    if (spec.kind === "chance" && spec.die) spec.set(`${value}/${spec.die}`);
    else spec.set(tidy(value));
  }

  #step(by: number): void {
    const next = (this.#number || 0) + by;
    this.#set(this.spec.kind === "count" ? Math.max(0, next) : next);
  }

  protected override render(): unknown {
    const { spec } = this;
    const name = spec.owner ? `${spec.owner} ${spec.label}` : spec.label;
    const problem = this.draft?.problem;
    const stepper = spec.kind !== "chance" && spec.stepper;
    const stepButton = (by: number, verb: string, sign: string) =>
      stepper
        ? html`<button part="button" aria-label="${verb}: ${name}" @click=${() => this.#step(by)}>${sign}</button>`
        : nothing;
    const stepKey = (event: KeyboardEvent) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by || !stepper) return;
      event.preventDefault();
      this.#step(by);
    };
    return html`<div class="field ${stepper ? "stepper" : spec.slider ? "sliding" : ""}">
      ${stepper ? nothing : html`<label for=${this.#id}>${spec.label}</label>`}
      ${this.#slider(name)} ${stepButton(-1, "Fewer", "−")}
      <input id=${this.#id} part="input" type="text" autocomplete="off" spellcheck="false"
        inputmode=${{ count: "numeric", amount: "decimal", integer: "text", chance: "text" }[spec.kind]}
        aria-label=${name} aria-invalid=${Boolean(problem) || this.refused}
        aria-describedby=${problem ? `${this.#id}-problem` : nothing} placeholder=${spec.placeholder ?? nothing}
        .value=${live(this.draft?.text ?? this.#text)} @keydown=${stepKey}
        @input=${({ target }: Event) => this.#type((target as HTMLInputElement).value)} />
      ${stepButton(1, "More", "+")}
    </div>
    ${problem ? html`<p class="problem" id="${this.#id}-problem">${problem}</p>` : nothing}`;
  }

  #slider(name: string): unknown {
    const { spec } = this;
    if (!spec.slider) return nothing;
    const die = spec.kind === "chance" && spec.die;
    const { min, max, step } = die ? { min: 0, max: die, step: 1 } : spec.slider;
    const position = Math.max(min, Math.min(max, (this.#number || 0) * (die || 1)));
    return html`<input part="slider" type="range" aria-label=${name} aria-valuetext=${this.#text}
      min=${min} max=${max} step=${step} .value=${live(String(position))}
      .style=${`--filled:${(position - min) / (max - min || 1)}`}
      @input=${({ target }: Event) => this.#set((target as HTMLInputElement).valueAsNumber)} />`;
  }
}

function read(kind: Spec["kind"], text: string): number {
  if (text.trim() === "") throw new Error("This needs a value.");
  if (kind === "chance") return readChance(text);
  const number = readNumber(text);
  if (kind !== "amount" && !Number.isSafeInteger(number)) throw new Error(`"${text}" is not a whole number`);
  if (kind === "count" && number < 0) throw new Error(`"${text}" is not 0 or more`);
  return number;
}

export const CHANCE_SLIDER = { min: 0, max: 1, step: 0.01 };
