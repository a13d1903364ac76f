// Keeps an element's numbers in the language of the page around it.
import type { ReactiveController, ReactiveElement } from "lit";
import { Format } from "../../js/format.ts";

export class Language implements ReactiveController {
  format = new Format("en");
  #locale = "en";
  readonly #host: ReactiveElement;
  readonly #observer = new MutationObserver(() => this.#read());

  constructor(host: ReactiveElement) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(document, { subtree: true, attributeFilter: ["lang"] });
    this.#read();
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
  }

  #read(): void {
    const locale = languageOf(this.#host);
    if (locale === this.#locale) return;
    this.#locale = locale;
    this.format = new Format(locale);
    this.#host.requestUpdate();
  }
}

function languageOf(element: Element): string {
  const root = element.getRootNode();
  return element.closest("[lang]")?.getAttribute("lang") || (root instanceof ShadowRoot ? languageOf(root.host) : "en");
}
