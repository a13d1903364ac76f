// The page around the elements: tabs, links and storage. It uses only what the elements offer any host.
import "../elements/duel/define.ts";
import type { GameChoice } from "../elements/api/types.ts";
import { attempt } from "../elements/engine/problem.ts";
import { keepArmies, takePastes } from "./bring.ts";
import { byId, calculator } from "./dom.ts";
import { isBuiltIn, offerGames, showGames, tabOf } from "./games.ts";
import { decodeLink, type GameTab, TABS, type Tab } from "./link.ts";
import { showList } from "./list.ts";
import { keepOffline, onNewRelease } from "./offline.ts";
import { Panel, type Source } from "./panel.ts";
import { idle, isLoaded, isLoading, load, PARTS, type Part } from "./parts.ts";
import { addressOf, hideShared, offerSharing } from "./share.ts";
import { Library } from "./storage/library.ts";
import type { Saved } from "./storage/saved.ts";
import { onTab, showTab } from "./tabs.ts";
import { languageOf, say, speak, type Word } from "./words.ts";

/** Safari lets the address change 100 times in 30 seconds, and storage is slow. */
const SAVE_EVERY_MS = 350;
const FIRST_GAME = "axis-allies-1942";

const library = new Library(() => localStorage);
const panels = { duel: panelOf("duel"), battle: panelOf("battle"), wager: panelOf("wager"), attack: panelOf("attack") };
const opened = new Set<Tab>();
let tab: Tab = "duel";
/** What the Battle button returns to. */
let gameTab: GameTab | undefined;
let language = languageOf(library.language ?? navigator.language);
let hasAnswered = false;
let mishap: Word | undefined;
let saveTimer: ReturnType<typeof setTimeout> | undefined;
/** The fragment that the page last opened or wrote. */
let knownHash = location.hash;

function panelOf(name: Tab): Panel {
  return new Panel(name, library, (news) => {
    mishap = news ?? mishap;
    if (news) show();
    // What the player has brought counts as an edit once it has an answer.
    if (panels[name].hasEdits) saveTimer ??= setTimeout(save, SAVE_EVERY_MS);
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
  if (part === "german") translate();
  show();
}

function translate(): void {
  speak(language);
  showGames();
}

function loadAndShow(): void {
  for (const part of missingParts()) void loadPart(part);
  show();
}

function show(): void {
  const missing = missingParts();
  const hasFailed = !missing.every(isLoading);
  const state = library.isFailing ? "notStored" : panels[tab].source === "link" ? "unsaved" : undefined;
  const notice = hasFailed ? "notLoaded" : (mishap ?? state);
  showTab(tab);
  byId("notice").textContent = notice ? say(notice) : "";
  byId("to-list").hidden = !notice || notice !== state;
  byId("loading").hidden = hasFailed || !missing.some((part) => part === tab);
  byId("retry").hidden = !hasFailed;
  byId("dismiss").hidden = !mishap || hasFailed;
}

/** The address holds what is on show, and the history entry says where that is from. */
function save(): void {
  for (const panel of Object.values(panels)) panel.save();
  // A timer can run before `hashchange` tells of an address that the player has just entered.
  if (saveTimer !== undefined && location.hash === knownHash) {
    // The address is only a convenience, and a browser may refuse to change it.
    attempt(() => history.replaceState({ source: panels[tab].source }, "", addressOf(panels[tab].state)));
    knownHash = location.hash;
  }
  clearTimeout(saveTimer);
  saveTimer = undefined;
  show();
}

function changed(): void {
  mishap = undefined;
  hideShared();
  saveTimer ??= setTimeout(save, SAVE_EVERY_MS);
}

function latestIn(...tabs: Tab[]): [id: string, Saved] | undefined {
  return library.list().find(([, saved]) => tabs.includes(saved.tab));
}

/** Shows a calculator, in which `open` may open a document. At first, it has the one that was edited last. */
function go(chosen: Tab, open?: (panel: Panel) => void): void {
  for (const panel of Object.values(panels)) panel.save();
  const [panel, latest] = [panels[chosen], open || opened.has(chosen) ? undefined : latestIn(chosen)];
  if (open) open(panel);
  else if (latest) panel.openSaved(...latest);
  else if (!opened.has(chosen)) panel.openExample(chosen === "battle" ? FIRST_GAME : undefined);
  opened.add(chosen);
  tab = chosen;
  if (chosen === "battle" || chosen === "attack") gameTab = chosen;
  offerGames(library.list().map(([, saved]) => saved));
  loadAndShow();
}

/** The same, as the player's own act. */
function choose(...args: Parameters<typeof go>): void {
  go(...args);
  changed();
  save();
}

function openGame(event: Event): void {
  const { game } = (event as CustomEvent<GameChoice>).detail;
  event.preventDefault();
  choose(tabOf(game), (panel) => panel.openGame(game));
  scrollTo(0, 0);
  requestAnimationFrame(() => calculator(tab).shadowRoot?.querySelector("select")?.focus({ preventScroll: true }));
}

function openAddress(): void {
  save();
  knownHash = location.hash;
  const fragment = knownHash.slice(1);
  const words = fragment.split(/\W+/).filter(Boolean);
  const named = TABS.find((name) => words.includes(name));
  const state = isBuiltIn(fragment) || words.length <= Number(named !== undefined) ? undefined : decodeLink(fragment);
  // After a reload or Back, the entry names the document. Storage may have a newer revision than the address, even where
  // the entry names that one: a save during a reload changes the entry, but not the address that is being loaded.
  const source: Source = history.state?.source ?? "link";
  const [id, stored] = typeof source === "object" ? [source.id, library.get(source.id)] : [];
  mishap = typeof state === "string" ? state : undefined;
  const isCurrent = typeof state === "object" && state.tab === stored?.tab && stored.time === Object(source).time;
  if (id && stored)
    go(stored.tab, (panel) => panel.openSaved(id, isCurrent ? { ...stored, view: state.view } : stored));
  else if (typeof state === "object") go(state.tab, (panel) => panel.open(state, source));
  else if (isBuiltIn(fragment)) go(tabOf(fragment), (panel) => panel.openGame(fragment));
  else go(named ?? (opened.size > 0 ? undefined : latestIn(...TABS)?.[1].tab) ?? "duel");
  scrollTo(0, 0);
}

function openList(): void {
  save();
  const { source } = panels[tab];
  const open = (id: string, saved: Saved) => fromList(saved.tab, (panel) => panel.openSaved(id, saved));
  showList({ library, shownId: typeof source === "object" ? source.id : undefined, open, changed: show });
}

function fromList(...args: Parameters<typeof go>): void {
  byId<HTMLDialogElement>("saved").close();
  choose(...args);
  scrollTo(0, 0);
}

function refresh(): void {
  for (const name of opened) panels[name].refresh();
  save();
}

translate();
openAddress();
onTab((chosen) => choose(chosen === "battle" ? (gameTab ?? latestIn("battle", "attack")?.[1].tab ?? chosen) : chosen));
offerSharing(() => panels[tab].state);
for (const id of ["open-list", "to-list"]) byId(id).addEventListener("click", openList);
byId("close-list").addEventListener("click", () => byId<HTMLDialogElement>("saved").close());
byId("new").addEventListener("click", () =>
  fromList(tab, (panel) => panel.openExample(Object(panel.state.document).game)),
);
byId("dismiss").addEventListener("click", () => choose(tab));
byId("language").addEventListener("change", ({ target }) => {
  language = languageOf((target as HTMLSelectElement).value);
  library.setLanguage(language);
  hideShared();
  translate();
  loadAndShow();
});
byId("retry").addEventListener("click", loadAndShow);
byId("update").addEventListener("click", () => location.reload());
takePastes(() => tab === "battle");
void keepArmies(library, show);
addEventListener("oddsmith-paste", (event) => {
  event.preventDefault();
  choose("battle", (panel) => panel.openNew((event as CustomEvent<{ input: Saved["document"] }>).detail.input));
});
addEventListener("oddsmith-change", changed);
addEventListener("oddsmith-game", openGame);
addEventListener("oddsmith-other-game", openGame);
addEventListener("hashchange", openAddress);
addEventListener("storage", refresh);
document.addEventListener("visibilitychange", refresh);
addEventListener("pagehide", save);
onNewRelease(() => {
  byId("update").hidden = false;
});
