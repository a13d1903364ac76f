// What the page keeps between visits: its settings, and one record for each document. Nothing that storage does can
// stop the page: what it cannot take is kept until the page is closed.
import type { GameTab, Tab } from "../link.ts";
import { recordsOfFormat1 } from "./migrate.ts";
import { contentOf, distinct, isSaved, placeOf, type Saved } from "./record.ts";

const SETTINGS = "oddsmith";
const RECORD = "oddsmith/";
const VERSION = 2;
const MOST_RECORDS = 100;
/** Browsers allow about 2.5 million for a whole site. */
const MOST_CHARACTERS = 1_500_000;

export interface Settings {
  tab?: Tab;
  /** Which of the two was shown last. */
  gameTab?: GameTab | undefined;
  language?: string;
}

export class Store {
  readonly #storage: () => Storage;
  readonly #unsaved = new Map<string, unknown>();

  /** Even reaching for storage can throw. */
  constructor(storage: () => Storage) {
    this.#storage = storage;
    const { version, tab, language, ...old } = Object(this.#read(SETTINGS));
    if (version !== 1) return;
    // Two tabs may migrate at once, so the keys are the same each time. The old entry goes only once all are written.
    for (const [place, record] of recordsOfFormat1(old).entries()) this.#write(`${RECORD}1-${place}`, record);
    const settings = { version: VERSION, tab, language };
    if (this.#unsaved.size === 0) this.#write(SETTINGS, settings);
    else this.#unsaved.set(SETTINGS, settings);
  }

  get settings(): Settings {
    const { version, tab, gameTab, language } = Object(this.#read(SETTINGS));
    return version === VERSION ? { tab, language, ...(gameTab === "attack" && { gameTab }) } : {};
  }

  set(changes: Settings): void {
    const settings = { version: VERSION, ...this.settings, ...changes };
    if (this.#storedVersion === 1) this.#unsaved.set(SETTINGS, settings);
    else this.#write(SETTINGS, settings);
  }

  /** The most recent first. They are read afresh each time, since the page may be open twice. */
  records(tab: Tab): Saved[] {
    return this.#entries().flatMap(([, record]) => (record.tab === tab ? record : []));
  }

  put(id: string, record: Saved): void {
    this.#write(RECORD + id, record);
  }

  /** Stores a record that will never be edited, in place of those with the same document. */
  putLatest(id: string, record: Saved): void {
    const copies = this.#entries().filter(([, other]) => contentOf(other) === contentOf(record));
    const summary = copies.find(([, other]) => other.summary !== undefined)?.[1].summary;
    if (!this.#write(RECORD + id, { ...record, summary: record.summary ?? summary })) return;
    for (const [key] of copies) if (key !== RECORD + id) this.#remove(key);
  }

  /** Past the limits the oldest go, but never the player's latest in any game or theatre. */
  prune(): void {
    const entries = this.#entries();
    const latest = distinct(
      entries.filter(([, record]) => !record.isGuest),
      ([, record]) => placeOf(record),
    );
    let characters = 0;
    for (const [place, entry] of [...latest, ...entries.filter((entry) => !latest.includes(entry))].entries()) {
      characters += contentOf(entry[1]).length;
      if (place >= Math.max(latest.length, MOST_RECORDS) || (place >= latest.length && characters > MOST_CHARACTERS))
        this.#remove(entry[0]);
    }
  }

  #entries(): [key: string, Saved][] {
    const stored = this.#isOurs ? (attempt(() => Object.keys(this.#storage())) ?? []) : [];
    return [...new Set([...stored, ...this.#unsaved.keys()])]
      .filter((key) => key.startsWith(RECORD))
      .map((key): [string, unknown] => [key, this.#read(key)])
      .filter((entry): entry is [string, Saved] => isSaved(entry[1]))
      .sort(([, one], [, other]) => other.time - one.time);
  }

  get #storedVersion(): unknown {
    return attempt(() => JSON.parse(this.#storage().getItem(SETTINGS) ?? "").version);
  }

  /** What a later release has stored is not this one's to read or replace. */
  get #isOurs(): boolean {
    return !(Number(this.#storedVersion) > VERSION);
  }

  #read(key: string): unknown {
    return this.#unsaved.get(key) ?? attempt(() => JSON.parse(this.#storage().getItem(key) ?? ""));
  }

  /** Says whether storage took it. */
  #write(key: string, value: unknown): boolean {
    this.#unsaved.set(key, value);
    const write = () => {
      this.#storage().setItem(key, JSON.stringify(value));
      return this.#unsaved.delete(key);
    };
    return this.#isOurs && attempt(write) === true;
  }

  #remove(key: string): void {
    this.#unsaved.delete(key);
    if (this.#isOurs) attempt(() => this.#storage().removeItem(key));
  }
}

export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
