// Keeps an element in the language of the page around it.
import type { ReactiveController, ReactiveElement } from "lit";
import type { Catalogue } from "../api/types.ts";
import { addCatalogue, wordsFor } from "./words.ts";

export class Language implements ReactiveController {
  static readonly #connected = new Set<Language>();

  static add(language: string, catalogue: Catalogue): void {
    addCatalogue(language, catalogue);
    for (const controller of Language.#connected) controller.#read();
  }

  words = wordsFor("en");
  readonly #host: ReactiveElement;
  readonly #observer = new MutationObserver(() => this.#read());

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    Language.#connected.add(this);
    for (const root of new Set([document, this.#host.getRootNode()]))
      this.#observer.observe(root, { subtree: true, attributeFilter: ["lang"] });
    this.#read();
  }

  hostDisconnected(): void {
    Language.#connected.delete(this);
    this.#observer.disconnect();
  }

  #read(): void {
    this.words = wordsFor(languageOf(this.#host));
    this.#host.requestUpdate();
  }
}

function languageOf(element: Element): string {
  const root = element.getRootNode();
  return element.closest("[lang]")?.getAttribute("lang") || (root instanceof ShadowRoot ? languageOf(root.host) : "en");
}
