// A side's survivors. Choosing a bar tells how unlucky that result would be.
import { html } from "lit";
import { Part, part, properties } from "../controls/part.ts";
import type { Words } from "../words/words.ts";
import { drawing, frame, pointerAt, type Tone } from "./frame.ts";
import { barShapes, chanceAxis, countAxis, type Point } from "./plots.ts";

interface Survivors {
  title: string;
  tone: Tone;
  /** Entry k is the chance that k units are left. */
  chances: number[];
  errorBound: number;
  /** Shown until a bar is chosen. */
  summary: string;
  words: Words;
}

export function survivorChart(survivors: Survivors): unknown {
  return part(Bars, { survivors });
}

class Bars extends Part {
  static override properties = properties("survivors", "chosen");
  declare survivors: Survivors;
  declare chosen: number | undefined;

  #readout(left: number): string {
    const { chances, errorBound, words } = this.survivors;
    const between = (from: number, to: number) => {
      const sum = (chances: number[]) => chances.reduce((sum, chance) => sum + chance, 0);
      const rest = sum(chances.slice(0, from)) + sum(chances.slice(to + 1));
      return words.format.chance(
        sum(chances.slice(from, to + 1)),
        to - from + 1 === chances.length ? 0 : errorBound,
        rest,
      );
    };
    return words.say("barReadout", { count: left, exactly: between(left, left), orWorse: between(0, left) });
  }

  protected override render(): unknown {
    const { title, tone, chances, summary, words } = this.survivors;
    const { format, say } = words;
    const most = chances.length - 1;
    const chosen = this.chosen === undefined ? undefined : Math.min(this.chosen, most);
    const peak = Math.max(...chances);
    const chart = {
      title,
      x: countAxis(format, say("unitsLeft"), -0.5, most + 0.5),
      y: chanceAxis(format, say("chance"), Math.min(1, peak * 1.1)),
    };
    const points = chances.map((chance, left): Point => [left, chance]).filter(([, chance]) => chance > peak / 1000);
    const isWorse = ([left]: Point) => chosen === undefined || left <= chosen;
    const shapes = [
      barShapes(chart, chosen === undefined ? [] : [[chosen, chart.y.max]], "faint"),
      barShapes(chart, points.filter(isWorse), tone),
      barShapes(
        chart,
        points.filter((point) => !isWorse(point)),
        `${tone} muted`,
      ),
    ];
    const point = (event: PointerEvent) => {
      this.chosen = Math.floor(pointerAt(event)[0] * chances.length);
    };
    const key = (event: KeyboardEvent) => {
      const by = {
        ArrowLeft: -1,
        ArrowDown: -1,
        ArrowRight: 1,
        ArrowUp: 1,
        PageDown: -10,
        PageUp: 10,
        Home: -most,
        End: most,
      }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      this.chosen = Math.max(0, Math.min(most, (chosen ?? 0) + by));
    };
    const plot = html`<div class="probe" role="slider" tabindex="0" aria-label=${title} aria-valuemin="0" aria-valuemax=${most}
      aria-valuenow=${chosen ?? 0} aria-valuetext=${this.#readout(chosen ?? 0)}
      @pointerdown=${point} @pointermove=${(event: PointerEvent) => event.buttons && point(event)} @keydown=${key}>${drawing(shapes)}</div>`;
    const readout = chosen === undefined ? say("chooseBar") : html`<strong>${this.#readout(chosen)}</strong>`;
    return frame(chart, plot, html`<p class="hint">${summary}<br />${readout}</p>`);
  }
}
