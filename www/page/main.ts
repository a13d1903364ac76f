// The page around the elements: tabs, links and storage. It uses only what the elements offer any host.
import "../elements/duel/define.ts";
import type { GameChoice } from "../elements/api/types.ts";
import { byId } from "./dom.ts";
import { decodeLink, type GameTab, TABS, type Tab } from "./link.ts";
import { keepOffline, onNewRelease } from "./offline.ts";
import { Panel } from "./panel.ts";
import { idle, isLoaded, isLoading, load, PARTS, type Part } from "./parts.ts";
import { sharePicker } from "./picker.ts";
import { showRecent } from "./recent.ts";
import { addressOf, hideShared, offerSharing } from "./share.ts";
import { keepSession, lastSession } from "./storage/session.ts";
import { attempt, Store } from "./storage/store.ts";
import { onTab, showTab } from "./tabs.ts";
import { languageOf, say, speak, type Word } from "./words.ts";

/** Safari lets the address change 100 times in 30 seconds, and storage is slow. */
const SAVE_EVERY_MS = 350;

const store = new Store(() => localStorage);
const panels = { duel: panelOf("duel"), battle: panelOf("battle"), wager: panelOf("wager"), attack: panelOf("attack") };
let tab: Tab = "duel";
/** What the Battle button returns to. */
let gameTab: GameTab = store.settings.gameTab ?? "battle";
let language = languageOf(store.settings.language ?? navigator.language);
let hasAnswered = false;
let linkProblem: Word | undefined;
let saveTimer: ReturnType<typeof setTimeout> | undefined;
/** Whether the player has done anything since the address was opened. Until then, it is left as it is. */
let isChanged = false;
/** The fragment that the page last opened or wrote. */
let knownHash = location.hash;

function panelOf(name: Tab): Panel {
  return new Panel(name, store, (isDamagedLink) => {
    if (isDamagedLink) linkProblem = "damagedLink";
    saveSoon();
    if (name === tab && !hasAnswered) void afterFirstAnswer();
  });
}

/** Nothing competes with the first answer for the network. */
async function afterFirstAnswer(): Promise<void> {
  hasAnswered = true;
  for (const part of PARTS) await idle().then(() => loadPart(part));
  keepOffline();
}

/** The parts that what is on show needs, and that have not come. */
function missingParts(): Part[] {
  const needed: Part[] = tab === "battle" || tab === "attack" ? [tab] : [];
  if (language === "de") needed.push("german");
  return needed.filter((part) => !isLoaded(part));
}

async function loadPart(part: Part): Promise<void> {
  await load(part);
  if (part === "german") speak(language);
  show();
}

function loadAndShow(): void {
  for (const part of missingParts()) void loadPart(part);
  show();
}

function show(): void {
  const { journal } = panels[tab];
  const missing = missingParts();
  const hasFailed = !missing.every(isLoading);
  const notice = hasFailed ? "notLoaded" : (linkProblem ?? (journal.shown.isGuest ? "visiting" : undefined));
  if (tab === "battle" || tab === "attack") gameTab = tab;
  showTab(tab);
  byId("notice").textContent = notice ? say(notice) : "";
  byId("back").hidden = notice !== "visiting";
  byId("loading").hidden = hasFailed || !missing.some((part) => part === tab);
  byId("retry").hidden = !hasFailed;
  byId("dismiss").hidden = !notice || hasFailed;
  byId("dismiss").textContent = say(notice === "visiting" ? "keepThis" : "close");
  showRecent(journal.recent, (saved) => {
    panels[tab].open(saved);
    journal.adopt();
    changed();
    scrollTo(0, 0);
  });
}

function save(): void {
  clearTimeout(saveTimer);
  saveTimer = undefined;
  for (const { journal } of Object.values(panels)) journal.flush();
  keepSession({ tab, shown: Object.values(panels).map(({ journal }) => journal.shown) });
  if (isChanged) store.set({ tab, gameTab });
  show();
}

function saveSoon(): void {
  saveTimer ??= setTimeout(() => {
    save();
    if (isChanged) writeAddress();
  }, SAVE_EVERY_MS);
}

function writeAddress(): void {
  // A timer can run before `hashchange` tells of an address that the player has just entered.
  if (location.hash !== knownHash) return;
  // The address is only a convenience, and a browser may refuse to change it.
  attempt(() => history.replaceState(null, "", addressOf(panels[tab].state)));
  knownHash = location.hash;
}

function changed(): void {
  [isChanged, linkProblem] = [true, undefined];
  hideShared();
  saveSoon();
}

function choose(chosen: Tab): void {
  tab = chosen;
  changed();
  loadAndShow();
}

function openGame(chosen: GameTab, game: GameChoice["game"]): void {
  panels[chosen].openGame(game);
  choose(chosen);
  scrollTo(0, 0);
}

function openAddress(): void {
  knownHash = location.hash;
  const fragment = knownHash.slice(1);
  const words = fragment.split(/\W+/).filter(Boolean);
  const named = TABS.find((name) => words.includes(name));
  const state = words.length <= Number(named !== undefined) ? undefined : decodeLink(fragment);
  [isChanged, linkProblem] = [false, typeof state === "string" ? state : undefined];
  tab = named ?? TABS.find((name) => name === store.settings.tab) ?? "duel";
  if (typeof state === "object") panels[tab].visit(state);
  else panels[tab].openOwn();
  loadAndShow();
}

speak(language);
const session = lastSession();
for (const panel of Object.values(panels)) panel.openOwn();
if (session) {
  for (const saved of session.shown) panels[saved.tab].open(saved);
  choose(session.tab);
} else openAddress();

onTab((chosen) => choose(chosen === "battle" ? gameTab : chosen));
sharePicker(openGame);
offerSharing(() => panels[tab].state);
for (const button of document.querySelectorAll<HTMLElement>("[data-game]"))
  button.addEventListener("click", () => {
    openGame(button.dataset.tab === "attack" ? "attack" : "battle", button.dataset.game);
    byId("battle-tab").focus();
  });
byId("back").addEventListener("click", () => {
  panels[tab].openOwn();
  choose(tab);
});
byId("dismiss").addEventListener("click", () => {
  if (!linkProblem) panels[tab].journal.adopt({ isGuest: undefined });
  choose(tab);
});
byId("language").addEventListener("change", ({ target }) => {
  language = languageOf((target as HTMLSelectElement).value);
  store.set({ language });
  speak(language);
  loadAndShow();
});
byId("retry").addEventListener("click", loadAndShow);
byId("update").addEventListener("click", () => location.reload());
addEventListener("oddsmith-change", changed);
addEventListener("hashchange", openAddress);
addEventListener("storage", show);
document.addEventListener("visibilitychange", save);
addEventListener("pagehide", save);
onNewRelease(() => {
  byId("update").hidden = false;
});
