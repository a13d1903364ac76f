// Tells a screen reader the answer, politely, and once for a whole drag.
import { html, type ReactiveControllerHost } from "lit";

const PAUSE_MS = 500;

export class Announcer {
  readonly #host: ReactiveControllerHost;
  #spoken = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
  }

  /** The live region, which takes on `text` once that has stopped changing. */
  region(text: string): unknown {
    clearTimeout(this.#timer);
    if (text !== this.#spoken) {
      this.#timer = setTimeout(() => {
        this.#spoken = text;
        this.#host.requestUpdate();
      }, PAUSE_MS);
    }
    return html`<p class="unseen" role="status">${this.#spoken}</p>`;
  }
}
