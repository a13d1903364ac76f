// The page around the elements: tabs, links and memory. It uses only what the elements offer any host.
import { byId } from "./dom.ts";
import { decodeLink, TABS, type Tab } from "./link.ts";
import { recall, remember } from "./memory.ts";
import { keepOffline } from "./offline.ts";
import { showRecent } from "./recent.ts";
import { addressOf, hideShared, offerSharing } from "./share.ts";
import { TabStore } from "./tab-store.ts";
import { onTab, showTab } from "./tabs.ts";
import { say, speak, type Word } from "./words.ts";

/** Browsers limit how often the address may change, and storage is slow. */
const SAVE_DELAY_MS = 250;

const stores = { duel: new TabStore("duel"), battle: new TabStore("battle"), wager: new TabStore("wager") };
let tab: Tab = "duel";
let saveTimer: ReturnType<typeof setTimeout> | undefined;
/** Whether the player has done anything since the address was opened. Until then, nothing is saved. */
let isChanged = false;

function show(chosen: Tab, notice?: Word): void {
  tab = chosen;
  showTab(tab);
  const word = notice ?? (stores[tab].hasGuest ? "visiting" : undefined);
  byId("notice").textContent = word ? say(word) : "";
  byId("back").hidden = word !== "visiting";
  showRecent((link) => {
    open(link, "own");
    changed();
    scrollTo(0, 0);
  });
}

function save(): void {
  if (saveTimer === undefined) return;
  clearTimeout(saveTimer);
  saveTimer = undefined;
  history.replaceState(null, "", addressOf(stores[tab].state));
  stores[tab].save();
  remember({ tab });
  show(tab);
}

function changed(): void {
  isChanged = true;
  hideShared();
  clearTimeout(saveTimer);
  saveTimer = setTimeout(save, SAVE_DELAY_MS);
}

function open(fragment: string, as: "own" | "guest"): void {
  const named = TABS.find((name) => fragment.split(/\W/).includes(name));
  const usual = named ?? TABS.find((name) => name === recall().tab) ?? "duel";
  const state = fragment.replace(/\W+$/, "") === (named ?? "") ? undefined : decodeLink(fragment);
  if (typeof state !== "object") {
    stores[usual].restore();
    show(usual, state);
    return;
  }
  if (as === "own") stores[state.tab].open(state);
  else stores[state.tab].visit(state);
  show(state.tab);
}

function openAddress(): void {
  // The address has changed already, but the last edit is still to be kept.
  if (saveTimer !== undefined) stores[tab].save();
  clearTimeout(saveTimer);
  [saveTimer, isChanged] = [undefined, false];
  open(location.hash.slice(1), "guest");
}

speak(recall().language ?? navigator.language);
for (const name of TABS) stores[name].restore();
openAddress();

onTab((chosen) => {
  save();
  show(chosen);
  changed();
});
offerSharing(() => stores[tab].state);
byId("back").addEventListener("click", () => {
  stores[tab].restore();
  show(tab);
  changed();
});
byId("language").addEventListener("change", ({ target }) => {
  const language = (target as HTMLSelectElement).value;
  remember({ language });
  speak(language);
  show(tab);
});
byId("update").addEventListener("click", () => {
  save();
  location.reload();
});
addEventListener("oddsmith-change", changed);
// A large battle is answered some time after the change.
addEventListener("oddsmith-result", () => isChanged && changed());
addEventListener("hashchange", openAddress);
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
keepOffline(() => {
  byId("update").hidden = false;
});
