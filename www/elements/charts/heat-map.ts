// The win map, with the retreat boundary on it. Rust fills the pixels.
import { html } from "lit";
import { type BestRetreat, paintWinMap, type WinMap } from "../../../js/battles/guarded.ts";
import { SEARCH_ERROR_BOUND } from "../../../js/outcomes.ts";
import { Part, part, properties } from "../controls/part.ts";
import type { Words } from "../words/words.ts";
import { along, frame, pointerAt } from "./frame.ts";
import { countAxis } from "./plots.ts";

interface Picture {
  map: WinMap;
  policy: BestRetreat | undefined;
  /** What the axes count. */
  counted: "units" | "hitPoints";
  /** The chance that is read off. To hold is all but a capture. */
  measure: "capture" | "hold" | "attacker";
  words: Words;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function heatMap(picture: Picture): unknown {
  if (picture.map.rows < 2 || picture.map.columns < 2) return html`<p>${picture.words.say("mapNeedsUnits")}</p>`;
  return part(HeatMap, { picture });
}

class HeatMap extends Part {
  static override properties = properties("picture", "cursor");
  declare picture: Picture;
  declare cursor: [attacker: number, defender: number] | undefined;
  #painted: WinMap | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    darkScheme.addEventListener("change", this.#paint);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    darkScheme.removeEventListener("change", this.#paint);
  }

  protected override updated(): void {
    if (this.#painted !== this.picture.map) this.#paint();
  }

  readonly #paint = (): void => {
    const context = this.querySelector("canvas")?.getContext("2d", { willReadFrequently: true });
    if (!context) return;
    // Drawing each theme colour turns any CSS colour syntax into RGB.
    const palette = [...this.querySelectorAll(".palette i")].flatMap((swatch) => {
      context.fillStyle = getComputedStyle(swatch).color;
      context.fillRect(0, 0, 1, 1);
      return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    });
    const { map, policy } = this.picture;
    paintWinMap(
      context,
      map.captures ?? map.attackerWins,
      policy?.retreats ?? new Uint8Array(),
      map.columns,
      Uint8Array.from(palette),
    );
    this.#painted = map;
  };

  protected override render(): unknown {
    const { map, policy, counted, measure, words } = this.picture;
    const { format, say } = words;
    const label = say(`${measure}.label`);
    const within = (value: number, size: number) => Math.max(1, Math.min(size - 1, value));
    const attacker = within(this.cursor?.[0] ?? map.rows, map.rows);
    const defender = within(this.cursor?.[1] ?? map.columns, map.columns);
    const chart = {
      title: say("mapTitle", { label }),
      x: countAxis(format, say(`defending.${counted}`), 0.5, map.columns - 0.5),
      y: countAxis(format, say(`attacking.${counted}`), 0.5, map.rows - 0.5),
    };
    const point = (event: PointerEvent) => {
      const [across, up] = pointerAt(event);
      this.cursor = [1 + Math.floor(up * (map.rows - 1)), 1 + Math.floor(across * (map.columns - 1))];
    };
    const key = (event: KeyboardEvent) => {
      const [up, across] =
        { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowRight: [0, 1], ArrowLeft: [0, -1] }[event.key] ?? [];
      if (up === undefined || across === undefined) return;
      event.preventDefault();
      const stride = event.shiftKey ? 10 : 1;
      this.cursor = [attacker + up * stride, defender + across * stride];
    };
    const plot = html`<div class="probe map" role="application" tabindex="0" aria-label=${say("mapKeys")}
      @pointerdown=${point} @pointermove=${point} @keydown=${key}>
      <canvas aria-hidden="true"></canvas>
      <i class="dot" .style=${`left:${along(chart.x, defender)}%;bottom:${along(chart.y, attacker)}%`}></i>
    </div>`;
    const cell = attacker * map.columns + defender;
    const verdict = policy && say(policy.fightOn[cell] ? "fightOn" : policy.retreats[cell] ? "retreat" : "battleOver");
    const shown = (attackers: number) => (measure === "hold" ? 1 - attackers : attackers);
    const chance = format.chance(shown((map.captures ?? map.attackerWins)[cell] ?? 0), SEARCH_ERROR_BOUND);
    return frame(
      { ...chart, isTall: true },
      plot,
      html`<p class="legend">
          <span>${format.percent(shown(0))} <i class="scale"></i> ${format.percent(shown(1))}</span>
          ${policy ? html`<span><i class="hatched"></i>${say("betterToRetreat")}</span>` : ""}
        </p>
        <span class="palette"><i class="second"></i><i class="faint"></i><i class="first"></i><i></i></span>
        <p aria-live="polite">${say("against", { attacker, defender })}: <strong>${chance}</strong> ${label}. ${verdict}</p>`,
    );
  }
}
