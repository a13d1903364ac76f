// One of the page's calculators, and the record of what it shows.
import type { GameChoice, OddsmithBattleElement } from "../elements/api/types.ts";
import { calculator } from "./dom.ts";
import type { PageState, Tab } from "./link.ts";
import { Journal } from "./storage/journal.ts";
import { contentOf, distinct, gameOf, placeOf, type Saved } from "./storage/record.ts";
import type { Store } from "./storage/store.ts";

const FIRST_VISIT: Record<Tab, object> = { duel: {}, battle: { game: "axis-allies-1942" }, wager: {}, attack: {} };

export class Panel {
  readonly journal: Journal;
  readonly #tab: Tab;
  /** Where what the calculator was last given is from, until it has answered. */
  #source: "storage" | "link" | "picker" | undefined;

  /** `settled` is told when the calculator has answered, and whether that showed a link to be damaged. */
  constructor(tab: Tab, store: Store, settled: (isDamagedLink: boolean) => void) {
    this.#tab = tab;
    this.journal = new Journal(store, tab);
    const [element, latest] = [
      calculator(tab),
      distinct(this.journal.records, placeOf).map(({ document }) => document),
    ];
    if (tab === "battle") Object.assign(element, { battles: latest });
    if (tab === "attack") Object.assign(element, { attacks: latest });
    element.addEventListener("oddsmith-change", () => this.#note());
    element.addEventListener("oddsmith-result", () => settled(this.#settle(true)));
    element.addEventListener("oddsmith-error", ({ detail }) => {
      if (detail.code === "unavailable") return;
      const isUnknown = Reflect.get(detail, "messageId") === "unknown-key" || detail.field.startsWith("game");
      settled(this.#settle(!isUnknown && (!this.#battle || this.#battle.document !== undefined)));
    });
  }

  get state(): PageState {
    // A calculator that has not loaded has only the properties that it was given.
    const { input = this.journal.shown.document, view } = calculator(this.#tab);
    return { tab: this.#tab, input, view, document: this.#battle?.document ?? input };
  }

  get #battle(): OddsmithBattleElement | undefined {
    return this.#tab === "battle" ? (calculator("battle") as OddsmithBattleElement) : undefined;
  }

  open(saved: Saved): void {
    const key = this.#battle ? "document" : "input";
    this.journal.open(saved);
    this.#source = "storage";
    // An element ignores what was set last, in case it is a framework that repeats itself.
    Object.assign(calculator(this.#tab), { [key]: undefined, view: undefined });
    Object.assign(calculator(this.#tab), { [key]: saved.document, view: saved.view });
  }

  openOwn(): void {
    const own = this.journal.records.find(({ isGuest }) => !isGuest);
    this.open(own ?? this.#example);
  }

  /** A link is a guest, unless the player has nothing else or has just this. */
  visit({ tab, document, view }: PageState): void {
    const own = this.journal.records.filter(({ isGuest }) => !isGuest);
    const isOwn = own.length === 0 || own.some((record) => contentOf(record) === contentOf({ tab, document }));
    this.open({ tab, document, view, time: 0, summary: "", isGuest: isOwn ? undefined : true });
    this.#source = "link";
  }

  /** As it was left, or else on its example. The calculator may not have loaded yet, so the records say which. */
  openGame(game: GameChoice["game"]): void {
    const { journal } = this;
    const isInGame = (saved: Saved) => gameOf(saved) === gameOf({ document: { game } });
    if (typeof game !== "object" && isInGame(journal.shown)) return;
    const { document, isGuest } = journal.records.find(isInGame) ?? {};
    this.open({ ...this.#example, document: { ...document, game }, view: journal.shown.view, isGuest });
    this.#source = "picker";
  }

  get #example(): Saved {
    return { tab: this.#tab, document: FIRST_VISIT[this.#tab], view: {}, time: 0 };
  }

  #note(): void {
    const { input, view, document } = this.state;
    const sides = this.#battle ? [Reflect.get(input, "attacker"), Reflect.get(input, "defender")] : [];
    const isBlank = sides.some((side) => !side?.units.some(({ count }: { count: number }) => count > 0));
    this.#source = undefined;
    this.journal.note({ document, view, isBlank });
  }

  /** Says whether a link could not be shown. */
  #settle(isShown: boolean): boolean {
    const [source, { journal }] = [this.#source, this];
    this.#source = undefined;
    if (!isShown) {
      if (source === "link") this.openOwn();
      else if (source === "storage" && journal.shown.time > 0) this.open(this.#example);
      return source === "link";
    }
    // The calculator has filled the gaps in what it was given.
    const { document } = this.state;
    if (source === "link" || source === "picker") journal.adopt({ document });
    else if (contentOf({ tab: this.#tab, document }) !== contentOf(journal.shown))
      journal.open({ ...journal.shown, document });
    const summary = journal.shown.summary === "" && calculator(this.#tab).summary;
    if (summary) journal.summarise(summary);
    return false;
  }
}
