// The page around the elements: tabs, links and sharing. It uses only what the elements offer any host.
import type {} from "../elements/api.ts";
import { embedCode } from "./embed-code.ts";
import { decodeLink, encodeLink, type PageState, TABS, type Tab } from "./link.ts";
import { keepOffline } from "./offline.ts";

/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 250;

let tab: Tab = "duel";
let addressTimer: ReturnType<typeof setTimeout> | undefined;

function byId<Found extends HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

function calculator(): { input: object; view: object } {
  return byId(tab).firstElementChild as HTMLElementTagNameMap[`oddsmith-${Tab}`];
}

function state(): PageState {
  const { input, view } = calculator();
  return { tab, input, view };
}

function link(): string {
  return new URL(`#${encodeLink(state())}`, location.href).href;
}

function show(chosen: Tab): void {
  tab = chosen;
  for (const name of TABS) {
    byId(name).hidden = name !== tab;
    byId(`${name}-tab`).setAttribute("aria-selected", String(name === tab));
    byId(`${name}-tab`).tabIndex = name === tab ? 0 : -1;
  }
}

function saveInAddress(): void {
  clearTimeout(addressTimer);
  history.replaceState(null, "", link());
}

function changed(): void {
  byId("notice").textContent = byId("copied").textContent = "";
  byId("shared").hidden = true;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(saveInAddress, ADDRESS_DELAY_MS);
}

function openAddress(): void {
  clearTimeout(addressTimer);
  const fragment = location.hash.slice(1);
  const named = TABS.find((name) => fragment.split(".").includes(name));
  let opened: PageState = { tab: named ?? "duel", input: {}, view: {} };
  byId("notice").textContent = "";
  try {
    if (fragment && fragment !== named) opened = decodeLink(fragment);
  } catch (error) {
    byId("notice").textContent = `${(error as Error).message} Here is the example instead.`;
  }
  show(opened.tab);
  Object.assign(calculator(), { input: opened.input, view: opened.view });
}

/** Shows the text too, for where the clipboard is out of reach. */
async function share(text: string, what: string): Promise<void> {
  const box = byId<HTMLTextAreaElement>("shared");
  box.value = text;
  box.hidden = false;
  try {
    await navigator.clipboard.writeText(text);
    byId("copied").textContent = `Copied the ${what}.`;
  } catch {
    byId("copied").textContent = `Copy the ${what} from the box.`;
    box.focus();
    box.select();
  }
}

for (const [index, name] of TABS.entries()) {
  byId(`${name}-tab`).addEventListener("click", () => {
    show(name);
    changed();
  });
  byId(`${name}-tab`).addEventListener("keydown", (event) => {
    const place = { ArrowLeft: index - 1, ArrowRight: (index + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    const next = byId(`${TABS.at(place)}-tab`);
    next.focus();
    next.click();
  });
}
byId("copy-link").addEventListener("click", () => share(link(), "link"));
byId("copy-embed").addEventListener("click", () =>
  share(embedCode(state(), new URL("oddsmith.js", location.href).href), "embed code"),
);
byId("update").addEventListener("click", () => {
  saveInAddress();
  location.reload();
});
addEventListener("oddsmith-change", changed);
addEventListener("hashchange", openAddress);
openAddress();
keepOffline(() => {
  byId("update").hidden = false;
});
