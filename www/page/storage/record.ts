import { TABS, type Tab } from "../link.ts";

/** One document, as it is stored. docs/page.md has the format. */
export interface Saved {
  tab: Tab;
  document: object;
  view: object;
  time: number;
  /** Only of what the player has worked on. It is empty while there is no result. */
  summary?: string | undefined;
  /** It came from a link, so the page does not open on it. */
  isGuest?: true | undefined;
}

export function isSaved(value: unknown): value is Saved {
  const { tab, document, view, time, summary = "" } = (value ?? {}) as Partial<Saved>;
  return (
    TABS.some((name) => name === tab) &&
    [document, view].every((part) => part?.constructor === Object) &&
    typeof time === "number" &&
    typeof summary === "string"
  );
}

export function gameOf({ document }: Pick<Saved, "document">): string {
  const { game } = document as { game?: string | { id?: string } };
  return typeof game === "object" ? `own ${game?.id}` : String(game);
}

/** Its calculator, game and theatre. */
export function placeOf(saved: Saved): string {
  return `${saved.tab}/${gameOf(saved)}/${Reflect.get(saved.document, "theatre")}`;
}

export function contentOf({ tab, document }: Pick<Saved, "tab" | "document">): string {
  return tab + JSON.stringify(document);
}

/** Keeps the first of each key. */
export function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = items.map(keyOf);
  return items.filter((_, place) => keys.indexOf(keys[place] as string) === place);
}
