// Keeps an element in the language of the page around it.
import type { ReactiveController, ReactiveElement } from "lit";
import type { Catalogue } from "../api/types.ts";
import { addCatalogue, wordsFor } from "./words.ts";

/** Hosts add a language to any element, and mean those of every script. */
const ADDED = Symbol.for("oddsmith.languages");
const EVENT = "oddsmith-language";
const shared: typeof globalThis & { [ADDED]?: [string, Catalogue][] } = globalThis;
let taken = 0;

export class Language implements ReactiveController {
  static add(language: string, catalogue: Catalogue): void {
    shared[ADDED] = [...(shared[ADDED] ?? []), [language, catalogue]];
    document.dispatchEvent(new Event(EVENT));
  }

  words = wordsFor("en");
  readonly #host: ReactiveElement;
  readonly #observer = new MutationObserver(() => this.#read());

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    document.addEventListener(EVENT, this.#read);
    for (const root of new Set([this.#host.ownerDocument, this.#host.getRootNode()]))
      this.#observer.observe(root, { subtree: true, attributeFilter: ["lang"] });
    this.#read();
  }

  hostDisconnected(): void {
    document.removeEventListener(EVENT, this.#read);
    this.#observer.disconnect();
  }

  readonly #read = (): void => {
    for (const added of shared[ADDED]?.slice(taken) ?? []) {
      taken++;
      addCatalogue(...added);
    }
    this.words = wordsFor(languageOf(this.#host));
    this.#host.requestUpdate();
  };
}

function languageOf(element: Element): string {
  // An iframe's shadow root is no instance of this window's class.
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return element.closest("[lang]")?.getAttribute("lang") || (host ? languageOf(host) : "en");
}
