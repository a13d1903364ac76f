import { LitElement } from "lit";
import { Directive, directive } from "lit/directive.js";

/** An internal element. It renders into its calculator's shadow root, where the styles and `::part` reach it. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }
}

const defined = new WeakSet<typeof Part>();

/** Each script has its own copy of these classes, so each takes the first tag that is free. */
function create(Kind: typeof Part): Part {
  for (let number = 0; !defined.has(Kind); number++) {
    const tag = `oddsmith-internal-${number}`;
    if (customElements.get(tag)) continue;
    customElements.define(tag, Kind);
    defined.add(Kind);
  }
  return new Kind();
}

const drawPart = directive(
  class extends Directive {
    #element: Part | undefined;

    render(Kind: typeof Part, values: object): Part {
      if (!(this.#element instanceof Kind)) this.#element = create(Kind);
      return Object.assign(this.#element, values);
    }
  },
);

/** Draws an internal element with these properties. */
export function part<Own extends Part>(Kind: typeof Part & (new () => Own), values: Partial<Own>): unknown {
  return drawPart(Kind, values);
}

export type Properties = typeof LitElement.properties;

/** Declares reactive properties that have no attribute. */
export function properties(...names: string[]): Properties {
  return Object.fromEntries(names.map((name) => [name, { attribute: false }]));
}

/** A boolean attribute. Vue writes `false` into it where it means to remove it. */
export function flag(attribute: string): Properties[string] {
  return { attribute, converter: (value) => value !== null && value !== "false" };
}
