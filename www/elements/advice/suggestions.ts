// Changes that the player can make in one tap, and the target that they aim at.
import { html } from "lit";
import type { Scene } from "../controls/context.ts";
import { field } from "../controls/field.ts";
import { button } from "../controls/widgets.ts";
import { attempt } from "../engine/problem.ts";
import { chanceOf } from "../engine/typed.ts";

export interface Suggestion {
  text: string;
  detail?: string | undefined;
  apply?(): void;
}

export function targetField(context: Scene, measure: string): unknown {
  return field(context, {
    kind: "chance",
    label: context.say("target", { measure }),
    value: context.view.target,
    slider: { min: 0.05, max: 0.99, step: 0.01 },
    set: (target) => context.look({ target }),
  });
}

/** Says so in place of any suggestions, if `chance` already meets the target. */
export function enough({ view, say }: Scene, chance: number): unknown {
  const { value: target } = attempt(() => chanceOf(view.target));
  return target !== undefined && chance >= target ? html`<p class="reply">${say("enough")}</p>` : undefined;
}

export function suggestionList({ say }: Scene, suggestions: Suggestion[]): unknown {
  const item = ({ text, detail, apply }: Suggestion) => {
    const applyAndStay = ({ target }: Event) => {
      // The button goes away once its advice is taken.
      (target as Element).closest("details")?.querySelector("summary")?.focus({ preventScroll: true });
      apply?.();
    };
    return html`<li><span>${text} <small>${detail}</small></span>${apply && button(say("apply"), applyAndStay, say("applyTo", { text }))}</li>`;
  };
  return html`<ul class="suggestions">${suggestions.map(item)}</ul>`;
}
