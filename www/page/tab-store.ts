// Keeps one calculator as the player left it. What a link brings is only a guest, until the player changes it.
import type { OddsmithBattleElement } from "../elements/api/types.ts";
import { calculator } from "./dom.ts";
import type { PageState, Tab } from "./link.ts";
import { recall, remember } from "./memory.ts";
import { closeRecent, noteRecent } from "./recent.ts";

const FIRST_VISIT: Partial<Record<Tab, object>> = { battle: { game: "axis-allies-1942" } };

export class TabStore {
  readonly #tab: Tab;
  /** The input that a link brought, as JSON, once the calculator has filled its gaps. */
  #guest: string | undefined;
  /** Where the latest input is from, until it has been answered. */
  #pending: "memory" | "link" | undefined;

  constructor(tab: Tab) {
    this.#tab = tab;
    for (const name of ["oddsmith-result", "oddsmith-error"]) {
      calculator(tab).addEventListener(name, (event) => {
        const pending = this.#pending;
        this.#pending = undefined;
        if (pending === "link") this.#guest = JSON.stringify(calculator(tab).input);
        // Only what was answered is stored, so this has been damaged since.
        if (pending === "memory" && (event as CustomEvent).detail.code === "invalid-input")
          this.open({ input: FIRST_VISIT[tab] ?? {}, view: {} });
      });
    }
  }

  get state(): PageState {
    const { input, view } = calculator(this.#tab);
    return { tab: this.#tab, input, view };
  }

  get hasGuest(): boolean {
    return this.#pending === "link" || this.#guest === JSON.stringify(this.state.input);
  }

  get #battle(): OddsmithBattleElement | undefined {
    return this.#tab === "battle" ? (calculator("battle") as OddsmithBattleElement) : undefined;
  }

  /** Makes this the player's own. */
  open({ input, view }: Omit<PageState, "tab">): void {
    this.#guest = this.#pending = undefined;
    closeRecent();
    // An element ignores what was set last, in case it is a framework that repeats itself.
    Object.assign(calculator(this.#tab), { input: undefined, view: undefined });
    Object.assign(calculator(this.#tab), { input, view });
  }

  restore(): void {
    const { states, battles } = recall();
    if (this.#battle) this.#battle.battles = battles as OddsmithBattleElement["battles"];
    this.open(states[this.#tab] ?? { input: FIRST_VISIT[this.#tab] ?? {}, view: {} });
    this.#pending = "memory";
  }

  /** A link to what is stored anyway, or to a calculator that has never been used, is no guest. */
  visit(state: PageState): void {
    const own = recall().states[this.#tab];
    this.open(state);
    if (own && JSON.stringify(own.input) !== JSON.stringify(state.input)) this.#pending = "link";
  }

  save(): void {
    if (this.hasGuest || calculator(this.#tab).result === undefined) return;
    const [{ input, view }, { states, battles }, element] = [this.state, recall(), this.#battle];
    remember({ states: { ...states, [this.#tab]: { input, view } } });
    if (!element) return;
    const own = element.battles.filter((battle) => JSON.stringify(battle) !== this.#guest);
    element.battles = [...own, ...(battles as typeof own)];
    remember({ battles: element.battles });
    if (JSON.stringify(states.battle?.input) !== JSON.stringify(input)) noteRecent(element);
  }
}
