// Where there is only one kind of unit, a row of numbers is a whole chain of territories.
import { html, nothing } from "lit";
import { Part, properties } from "../../controls/part.ts";
import type { CampaignStep } from "../../engine/core.ts";
import type { Board } from "../model/board.ts";
import { withSteps } from "../model/steps.ts";

function onlyType({ game }: Board): string | undefined {
  const [only, other] = game.defender.units.filter(({ part }) => part !== "foreign");
  return other ? undefined : only?.type;
}

function hasOnly(object: object, ...keys: string[]): boolean {
  return Object.entries(object).every(([key, value]) => value === undefined || keys.includes(key));
}

/** The defenders of a step that has nothing else. */
function countOf(step: CampaignStep): number | undefined {
  const [unit, other] = step.kind === "advance" && hasOnly(step, "kind", "defender") ? step.defender.units : [];
  return unit && !other && hasOnly(unit, "type", "count") ? unit.count : undefined;
}

/** How many of the first steps the row of numbers says all about. */
export function chainLength(board: Board): number {
  const steps = onlyType(board) ? (board.input.then ?? []) : [];
  const first = steps.findIndex((step) => countOf(step) === undefined);
  return first < 0 ? steps.length : first;
}

export function chainField(board: Board): unknown {
  return onlyType(board) ? html`<oddsmith-internal-chain .board=${board}></oddsmith-internal-chain>` : nothing;
}

export class Chain extends Part {
  static override properties = properties("board", "draft");
  declare board: Board;
  /** What is being typed. */
  declare draft: string | undefined;

  #type(text: string): void {
    this.draft = text;
    const [first, ...rest] = countsIn(text) ?? [];
    if (first === undefined) return;
    const { input, edit } = this.board;
    const type = onlyType(this.board);
    const advances = rest.map((count): CampaignStep => ({ kind: "advance", defender: { units: [{ type, count }] } }));
    edit({
      defender: { ...input.defender, units: [{ ...input.defender.units[0], type, count: first }] },
      ...withSteps([...advances, ...(input.then ?? []).slice(chainLength(this.board))]),
    });
  }

  protected override render(): unknown {
    const { input, say } = this.board;
    const first = input.defender.units.reduce((sum, { count }) => sum + count, 0);
    const rest = (input.then ?? []).slice(0, chainLength(this.board)).map(countOf);
    const isBad = this.draft !== undefined && !countsIn(this.draft);
    const leave = () => {
      this.draft = undefined;
    };
    return html`<label class="chain">${say("chain")}
        <input part="input" type="text" inputmode="decimal" autocomplete="off" aria-invalid=${isBad}
          .value=${this.draft ?? [first, ...rest].join(" ")} @blur=${leave}
          @input=${({ target }: Event) => this.#type((target as HTMLInputElement).value)} />
      </label>
      <p class=${isBad ? "problem" : "hint"}>${say(isBad ? "badChain" : "chainHint")}</p>`;
  }
}

/** A phone's number pad has no space, so any punctuation divides them. */
function countsIn(text: string): number[] | undefined {
  return /^[\d\s,.;>+/→-]*$/.test(text) ? (text.match(/\d+/g) ?? []).map(Number) : undefined;
}
