// The parts of "how many do I need?" that the duel and the battle share.
import { html } from "lit";
import type { Context } from "./context.ts";
import { field } from "./controls/field.ts";
import { button } from "./controls/widgets.ts";

export interface Suggestion {
  text: string;
  detail?: string | undefined;
  apply?(): void;
}

export function targetField<Input>(context: Context<Input>): unknown {
  const slider = { min: 0.05, max: 0.99, step: 0.01 };
  return field(context, {
    kind: "chance",
    label: "Target",
    value: context.view.target,
    slider,
    set: (target) => context.look({ target }),
  });
}

export function suggestionList<Input>({ focus }: Context<Input>, suggestions: Suggestion[]): unknown {
  const item = ({ text, detail, apply }: Suggestion) => {
    const applyAndStay = () => {
      apply?.();
      // The button goes away once its advice is taken.
      focus("[part=advice] summary");
    };
    return html`<li><span>${text} <small>${detail}</small></span>${apply && button("Apply", applyAndStay, `Apply: ${text}`)}</li>`;
  };
  return html`<ul class="suggestions">${suggestions.map(item)}</ul>`;
}
