// What this browser tab shows, so that a reload returns to it whatever other tabs have done, and whatever the address is.
import { TABS, type Tab } from "../link.ts";
import { isSaved, type Saved } from "./record.ts";
import { attempt } from "./store.ts";

const KEY = "oddsmith";

interface Session {
  tab: Tab;
  shown: Saved[];
}

export function keepSession(session: Session): void {
  // One that cannot be brought up to date must not be returned to.
  attempt(() => sessionStorage.removeItem(KEY));
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(session)));
}

/** Only after a reload. */
export function lastSession(): Session | undefined {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const { tab, shown } = Object(attempt(() => JSON.parse(sessionStorage.getItem(KEY) ?? "")));
  const isWhole = TABS.includes(tab) && Array.isArray(shown) && shown.every(isSaved);
  return navigation?.type === "reload" && isWhole ? { tab, shown } : undefined;
}
