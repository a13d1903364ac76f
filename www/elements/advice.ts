// A folded question whose answer is worked out only while it is in view, and only once the odds are known.
import { html, nothing } from "lit";
import type { Context } from "./context.ts";
import type { Job, JobName, JobResult, Outcome } from "./engine/jobs.ts";
import { Lane } from "./engine/lane.ts";
import { Part, properties } from "./part.ts";

interface Question<Name extends JobName> {
  /** Its name in the view's `open`. */
  id: string;
  heading: string;
  ask(): { controls?: unknown; job: Job<Name>; show(result: JobResult<Name>): unknown };
}

export function advice<Input, Name extends JobName>(
  context: Context<Input>,
  { id, heading, ask }: Question<Name>,
): unknown {
  return fold(context, id, heading, () => {
    const { controls, job, show } = ask();
    return html`${controls}
      <oddsmith-internal-advice .job=${context.current ? job : undefined} .show=${show}></oddsmith-internal-advice>`;
  });
}

/** A card that the view remembers as folded or not. Its content is built only when it is unfolded. */
export function fold<Input>(
  { view, look }: Context<Input>,
  id: string,
  heading: string,
  content: () => unknown,
): unknown {
  const isOpen = view.open.includes(id);
  const toggle = (event: Event) => {
    event.preventDefault();
    look({ open: isOpen ? view.open.filter((other) => other !== id) : [...view.open, id] });
  };
  return html`<details class="card" part="advice" .open=${isOpen}>
    <summary @click=${toggle}>${heading}</summary>
    ${isOpen ? content() : nothing}
  </details>`;
}

export class Advice extends Part {
  static override properties = properties("job", "show", "inView", "answer");
  /** Absent while the odds are not known. */
  declare job: Job | undefined;
  declare show: (result: unknown) => unknown;
  declare inView: boolean;
  declare answer: { key: string; outcome: Outcome<unknown> } | undefined;
  readonly #lane = new Lane();
  readonly #observer = new IntersectionObserver((entries) => {
    this.inView = entries.at(-1)?.isIntersecting ?? false;
  });
  #asked: string | undefined;
  /** Stays on show, dimmed, until the next answer, so that the page does not jump. */
  #drawn: unknown = html`<p class="hint">Working it out…</p>`;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
    this.#lane.close();
    this.#asked = undefined;
    this.inView = false;
  }

  protected override render(): unknown {
    const key = this.job && JSON.stringify(this.job);
    const outcome = key !== undefined && key === this.answer?.key ? this.answer.outcome : undefined;
    this.#ask(this.inView && !outcome ? key : undefined);
    if (outcome)
      this.#drawn = outcome.problem
        ? html`<p class="problem">${outcome.problem.message}</p>`
        : this.show(outcome.value);
    return html`<div class="reply" aria-busy=${!outcome}>${this.#drawn}</div>`;
  }

  #ask(key: string | undefined): void {
    if (key === this.#asked) return;
    this.#asked = key;
    if (key === undefined || !this.job) this.#lane.cancel();
    else {
      this.#lane.run(this.job, (outcome) => {
        this.answer = { key, outcome };
      });
    }
  }
}
