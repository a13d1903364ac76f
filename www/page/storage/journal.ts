// Decides which record a change goes to. A record is only ever overwritten by the visit that made it, while it is still
// the same battle. Anything else starts a new one, so neither a second tab nor a friend's link can replace anything.
import type { Tab } from "../link.ts";
import { contentOf, distinct, gameOf, placeOf, type Saved } from "./record.ts";
import type { Store } from "./store.ts";

/** After a pause this long, an edit is for another battle. */
const SAME_BATTLE_MS = 120_000;

export interface Change extends Pick<Saved, "document" | "view"> {
  /** Whether a side has no units, as after Clear. */
  isBlank: boolean;
}

interface Own {
  id: string;
  /** When the player last edited it, if ever. */
  editedAt?: number;
  isBlank: boolean;
}

export class Journal {
  /** What the calculator shows. */
  shown: Saved;
  readonly #store: Store;
  /** The record that this visit has made of it. */
  #own: Own | undefined;
  readonly #unwritten = new Map<string, { record: Saved; isEdited: boolean }>();

  constructor(store: Store, tab: Tab) {
    this.#store = store;
    this.shown = { tab, document: {}, view: {}, time: 0 };
  }

  /** The player's own, the most recent first, and then those from links. */
  get records(): Saved[] {
    this.flush();
    return this.#store
      .records(this.shown.tab)
      .sort((one, other) => Number(one.isGuest ?? 0) - Number(other.isGuest ?? 0));
  }

  /** What the player has worked on, the most recent first. */
  get recent(): Saved[] {
    return distinct(
      this.#store.records(this.shown.tab).filter(({ summary }) => summary !== undefined),
      contentOf,
    );
  }

  open(saved: Saved): void {
    this.shown = saved;
    this.#own = undefined;
  }

  /** Makes what is on show the most recent record. */
  adopt(changes: Partial<Saved> = {}, time = Date.now()): void {
    this.#keep({ ...this.shown, ...changes, time }, { id: newId(), isBlank: false });
  }

  note({ isBlank, ...state }: Change, time = Date.now()): void {
    const [before, own] = [this.shown, this.#own];
    const next = { ...before, ...state, time };
    if (placeOf(next) !== placeOf(before)) {
      const isGuest = gameOf(next) === gameOf(before) ? before.isGuest : this.#isGuest(next);
      this.adopt({ ...state, isGuest, summary: undefined }, time);
    } else if (contentOf(next) === contentOf(before)) {
      this.#keep(next, own ?? { id: newId(), isBlank });
    } else {
      const goesOn = own?.editedAt !== undefined && time - own.editedAt < SAME_BATTLE_MS && (own.isBlank || !isBlank);
      this.#keep(
        { ...next, summary: isBlank && !before.isGuest && !goesOn ? undefined : "" },
        { id: goesOn ? own.id : newId(), editedAt: time, isBlank },
      );
    }
  }

  /** The result of what is on show is known. */
  summarise(summary: string): void {
    if (this.#own && this.shown.summary === "") this.#keep({ ...this.shown, summary }, this.#own);
  }

  flush(): void {
    if (this.#unwritten.size === 0) return;
    this.#store.prune();
    for (const [id, { record, isEdited }] of this.#unwritten) this.#store[isEdited ? "put" : "putLatest"](id, record);
    this.#unwritten.clear();
  }

  #isGuest(saved: Saved): true | undefined {
    return this.records.find((record) => contentOf(record) === contentOf(saved))?.isGuest;
  }

  #keep(record: Saved, own: Own): void {
    // Records are told apart by their time, even within one millisecond.
    this.shown = { ...record, time: Math.max(record.time, this.shown.time + 0.01) };
    this.#own = own;
    this.#unwritten.set(own.id, { record: this.shown, isEdited: own.editedAt !== undefined });
  }
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
