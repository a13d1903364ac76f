// The win map, with the retreat boundary on it. Rust fills the pixels.
import { html } from "lit";
import type { Format } from "../../../js/format.ts";
import { type BestRetreat, paintWinMap, type WinMap } from "../engine/core.ts";
import { Part, properties } from "../part.ts";
import { along, frame, pointerAt } from "./frame.ts";
import { countAxis } from "./plots.ts";

interface Picture {
  map: WinMap;
  policy: BestRetreat | undefined;
  /** What the axes count: "units" or "hit points". */
  counted: string;
  format: Format;
}

/** A map gives no error bound, but a cell's is never more than this. */
const ERROR_BOUND = 1e-9;
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function heatMap(picture: Picture): unknown {
  if (picture.map.rows < 2 || picture.map.columns < 2) return html`<p>A map needs units on both sides.</p>`;
  return html`<oddsmith-internal-heat-map .picture=${picture}></oddsmith-internal-heat-map>`;
}

export class HeatMap extends Part {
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
    paintWinMap(context, map.attackerWins, policy?.retreats ?? new Uint8Array(), map.columns, Uint8Array.from(palette));
    this.#painted = map;
  };

  protected override render(): unknown {
    const { map, policy, counted, format } = this.picture;
    const within = (value: number, size: number) => Math.max(1, Math.min(size - 1, value));
    const attacker = within(this.cursor?.[0] ?? map.rows, map.rows);
    const defender = within(this.cursor?.[1] ?? map.columns, map.columns);
    const chart = {
      title: "The attacker's chance to win from any point",
      x: countAxis(format, `Defending ${counted}`, 0.5, map.columns - 0.5),
      y: countAxis(format, `Attacking ${counted}`, 0.5, map.rows - 0.5),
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
    const plot = html`<div class="probe map" role="application" tabindex="0" aria-label="Win map. The arrow keys move between states."
      @pointerdown=${point} @pointermove=${point} @keydown=${key}>
      <canvas aria-hidden="true"></canvas>
      <i class="dot" .style=${`left:${along(chart.x, defender)}%;bottom:${along(chart.y, attacker)}%`}></i>
    </div>`;
    const cell = attacker * map.columns + defender;
    const verdict =
      policy && (policy.fightOn[cell] ? "Fight on." : policy.retreats[cell] ? "Retreat." : "The battle is over.");
    const chance = format.chance(map.attackerWins[cell] ?? 0, ERROR_BOUND);
    return frame(
      chart,
      plot,
      html`<p class="legend">
          <span>${format.percent(0)} <i class="scale"></i> ${format.percent(1)}</span>
          ${policy ? html`<span><i class="hatched"></i>Better to retreat</span>` : ""}
        </p>
        <span class="palette"><i class="second"></i><i class="faint"></i><i class="first"></i><i></i></span>
        <p aria-live="polite">${format.number(attacker)} against ${format.number(defender)}: <strong>${chance}</strong> to win. ${verdict}</p>`,
    );
  }
}
