// Every technology, card and other effect of the game, to search and to switch on for either side.
import { html, nothing } from "lit";
import { Part, properties } from "../../controls/part.ts";
import type { EffectDescription, Role } from "../../engine/core.ts";
import { aboutText, type Board, ROLE_TONES, ROLES } from "../model/board.ts";
import { withEffects } from "../model/changes.ts";

export function setCopies({ input, edit }: Board, role: Role, id: string, copies: number): void {
  const effects = input[role].effects ?? [];
  const place = effects.includes(id) ? effects.indexOf(id) : effects.length;
  const others = effects.filter((other) => other !== id);
  edit({ [role]: withEffects(input[role], others.toSpliced(place, 0, ...Array(copies).fill(id))) });
}

export class EffectList extends Part {
  static override properties = properties("board", "search");
  declare board: Board;
  declare search: string | undefined;

  protected override render(): unknown {
    const { game, say, named } = this.board;
    const words = (this.search ?? "").toLowerCase().split(/\s+/);
    const matches = (effect: EffectDescription) => {
      const text = [named(effect.name), named(effect.kind ?? ""), aboutText(this.board, effect)]
        .join(" ")
        .toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const all = new Map(ROLES.flatMap((role) => game[role].effects).map((effect) => [effect.id, effect]));
    const found = [...all.values()].filter(matches);
    const kinds = [...new Set(found.map(({ kind }) => kind))];
    const type = ({ target }: Event) => {
      this.search = (target as HTMLInputElement).value;
    };
    return html`<input class="search" part="input" type="search" aria-label=${say("searchEffects")} placeholder=${say("searchEffects")} @input=${type} />
      ${found.length === 0 ? html`<p class="reply hint">${say("nothingFound")}</p>` : nothing}
      ${kinds.map(
        (kind) => html`<p class="kind">${kind && named(kind)}</p>
          <ul>${found.filter((effect) => effect.kind === kind).map((effect) => this.#item(effect))}</ul>`,
      )}`;
  }

  #item({ id, name, about }: EffectDescription): unknown {
    const { board } = this;
    const { input, game, named } = board;
    const toggle = (role: Role) => {
      if (!game[role].effects.some((effect) => effect.id === id)) return html`<span></span>`;
      const isOn = input[role].effects?.includes(id) ?? false;
      return html`<button class="tick ${ROLE_TONES[role]}" part="button" aria-label="${board.title(role)}: ${named(name)}" aria-pressed=${isOn}
        @click=${() => setCopies(board, role, id, isOn ? 0 : 1)}></button>`;
    };
    return html`<li class="effect">${toggle("attacker")}<span>${named(name)} <small>${aboutText(board, { id, about })}</small></span>${toggle("defender")}</li>`;
  }
}
