// What every chart has: a title, labelled axes, a legend and a text equivalent. The labels are HTML and
// the plot stretches, so a chart fits any width without being measured.
import { html, nothing } from "lit";

/** A colour, by what it stands for. */
export type Tone = "first" | "first-pale" | "second" | "second-pale" | "both" | "retreat" | "neutral" | "faint";

export interface Axis {
  label: string;
  min: number;
  max: number;
  format(value: number): string;
  /** Whether only whole numbers make sense as ticks. */
  whole?: boolean;
}

export interface Frame {
  title: string;
  x: Axis;
  y: Axis;
  legend?: { label: string; tone: Tone }[];
  isTall?: boolean;
}

/** How far along the axis a value lies, as a percentage. */
export function along({ min, max }: Axis, value: number): number {
  return max > min ? Math.round((1e4 * (value - min)) / (max - min)) / 100 : 50;
}

function ticks({ min, max, whole }: Axis): number[] {
  const rough = (max - min) / 5;
  if (!(rough > 0 && Number.isFinite(rough))) return [min];
  const power = 10 ** Math.floor(Math.log10(rough));
  const steps = whole ? [1, 2, 5, 10] : [1, 2, 2.5, 5, 10];
  const step = Math.max(whole ? 1 : 0, power * (steps.find((step) => step * power >= rough * 0.999) ?? 10));
  const first = Math.ceil(min / step);
  return Array.from({ length: Math.floor(max / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step + 0);
}

export function legend(entries: NonNullable<Frame["legend"]>): unknown {
  return html`<p class="legend" part="legend">${entries.map(({ label, tone }) => html`<span><i class=${tone}></i>${label}</span> `)}</p>`;
}

export function frame({ title, x, y, legend: entries, isTall }: Frame, plot: unknown, footer: unknown): unknown {
  return html`<figure part="chart">
    <figcaption>${title}</figcaption>
    <div class="axes">
      <div class="y-label" aria-hidden="true">${y.label}</div>
      <div class="y-ticks" aria-hidden="true">
        ${ticks(y).map((tick) => html`<span .style=${`bottom:${along(y, tick)}%`}>${y.format(tick)}</span>`)}
      </div>
      <div class="plot ${isTall ? "tall" : ""}">
        ${ticks(y).map((tick) => html`<b class="rule ${tick === 0 ? "zero" : ""}" .style=${`bottom:${along(y, tick)}%`}></b>`)}
        ${plot}
      </div>
      <div class="x-ticks" aria-hidden="true">
        ${ticks(x).map((tick) => html`<span .style=${`left:${along(x, tick)}%`}>${x.format(tick)}</span>`)}
      </div>
      <div class="x-label" aria-hidden="true">${x.label}</div>
    </div>
    ${entries ? legend(entries) : nothing} ${footer}
  </figure>`;
}

export function drawing(shapes: unknown): unknown {
  return html`<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">${shapes}</svg>`;
}

/** Where a pointer is within its target, from 0 to just under 1 on each axis, and from the bottom left. */
export function pointerAt({ currentTarget, clientX, clientY }: PointerEvent): [number, number] {
  const { left, bottom, width, height } = (currentTarget as Element).getBoundingClientRect();
  const within = (share: number) => Math.max(0, Math.min(0.9999, share));
  return [within((clientX - left) / width), within((bottom - clientY) / height)];
}
