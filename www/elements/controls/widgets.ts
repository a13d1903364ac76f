// The small controls that need no state of their own.
import { html } from "lit";
import { live } from "lit/directives/live.js";

export function checkbox(
  label: string,
  checked: boolean | undefined,
  set: (checked: true | undefined) => void,
): unknown {
  const change = ({ target }: Event) => set((target as HTMLInputElement).checked || undefined);
  return html`<label class="check"><input type="checkbox" .checked=${live(checked === true)} @change=${change} />${label}</label>`;
}

export function select<Value>(
  label: string,
  choices: [Value, string][],
  chosen: Value,
  set: (value: Value) => void,
): unknown {
  const change = ({ target }: Event) => {
    const choice = choices[(target as HTMLSelectElement).selectedIndex];
    if (choice) set(choice[0]);
  };
  return html`<label class="select"><span>${label}</span>
    <select part="select" aria-label=${label} @change=${change}>
      ${choices.map(([value, text]) => html`<option .selected=${live(value === chosen)}>${text}</option>`)}
    </select>
  </label>`;
}

export function button(text: string, click: () => void, name = text): unknown {
  return html`<button class="wide" part="button" aria-label=${name} @click=${click}>${text}</button>`;
}

/** One that does nothing stays focusable, so that the keyboard's place is not lost at the end of a list. */
export function iconButton(icon: string, name: string, id: string, click: (() => void) | undefined): unknown {
  return html`<button part="button" data-id=${id} aria-label=${name} title=${name} aria-disabled=${!click} @click=${click}>${icon}</button>`;
}
