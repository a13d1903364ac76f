// A fold for rare controls. A fleet has over a hundred, so they are built only while it is open.
import { html, nothing } from "lit";
import { Part, properties } from "../part.ts";

/** It opens by itself when `isNeeded` turns true. */
export function more(summary: unknown, content: () => unknown, isNeeded = false): unknown {
  return html`<oddsmith-internal-more .summary=${summary} .content=${content} .isNeeded=${isNeeded}></oddsmith-internal-more>`;
}

export class More extends Part {
  static override properties = properties("summary", "content", "isNeeded", "isOpen");
  declare summary: unknown;
  declare content: () => unknown;
  declare isNeeded: boolean;
  declare isOpen: boolean | undefined;

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("isNeeded") && this.isNeeded) this.isOpen = true;
  }

  protected override render(): unknown {
    const toggle = (event: Event) => {
      event.preventDefault();
      this.isOpen = !this.isOpen;
    };
    return html`<details .open=${this.isOpen === true}>
      <summary @click=${toggle}>${this.summary}</summary>
      ${this.isOpen ? this.content() : nothing}
    </details>`;
  }
}
