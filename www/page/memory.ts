// What the page keeps between visits. docs/page.md has the format. Nothing that storage does can stop the page.
import type { PageState, Tab } from "./link.ts";

const KEY = "oddsmith";
const VERSION = 1;

export interface Recent {
  text: string;
  /** The fragment of a link. */
  link: string;
}

export interface Memory {
  tab?: Tab;
  language?: string;
  states: Partial<Record<Tab, Omit<PageState, "tab">>>;
  /** The latest battle in each game and theatre. */
  battles: unknown[];
  recent: Recent[];
}

/** Stands in for storage that is blocked or full, until the page is closed. */
let unsaved: Memory | undefined;

function stored(): Partial<Memory> & { version?: number } {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** Read afresh each time, since the page may be open twice. What is damaged is left out. */
export function recall(): Memory {
  const { version, ...all } = stored();
  const { tab, language, states, battles, recent } = version === VERSION ? all : ({} as typeof all);
  const isWhole = (entry: Partial<Recent> | null) => typeof entry?.text === "string" && typeof entry.link === "string";
  return (
    unsaved ?? {
      tab,
      language,
      states: states?.constructor === Object ? states : {},
      battles: Array.isArray(battles) ? battles : [],
      recent: Array.isArray(recent) ? recent.filter(isWhole) : [],
    }
  );
}

export function remember(changes: Partial<Memory>): void {
  unsaved = { ...recall(), ...changes };
  // What a later release has stored is not this one's to replace.
  if (Number(stored().version) > VERSION) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...unsaved }));
    unsaved = undefined;
  } catch {
    // It stays unsaved.
  }
}
