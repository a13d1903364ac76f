// The charts that are only looked at. Each comes with a sentence that says what it shows.
import { html, nothing, svg } from "lit";
import type { Format } from "../../../js/format.ts";
import type { Length } from "../engine/length.ts";
import type { Words } from "../words/words.ts";
import { type Axis, along, drawing, type Frame, frame, type Tone } from "./frame.ts";

export type Point = [x: number, y: number];

export interface Series {
  label: string;
  tone: Tone;
  points: Point[];
}

export function chanceAxis(format: Format, label: string, max = 1): Axis {
  return {
    label,
    min: 0,
    max,
    format: (value) => format.percent(value, Number.isInteger(Math.round(value * 1e4) / 100) ? 0 : 1),
  };
}

export function countAxis(format: Format, label: string, min: number, max: number): Axis {
  return { label, min, max, whole: true, format: (value) => format.compact(value) };
}

function trace({ x, y }: Frame, points: Point[]): string {
  return points.map(([across, up]) => `${along(x, across)},${100 - along(y, up)}`).join(" ");
}

function described(chart: Frame, plot: unknown, description: string): unknown {
  return frame(chart, plot, html`<p class="hint">${description}</p>`);
}

/** Lines after the first are dashed, so that colour is not all that tells them apart. */
export function lineChart(chart: Frame, series: Series[], description: string, marker?: Point): unknown {
  const lines = series.map(
    ({ tone, points }, index) =>
      svg`<polyline class="${tone} ${index > 0 ? "dashed" : ""}" points=${trace(chart, points)} />`,
  );
  const dot = marker
    ? html`<i class="dot" .style=${`left:${along(chart.x, marker[0])}%;bottom:${along(chart.y, marker[1])}%`}></i>`
    : nothing;
  return described(series.length > 1 ? { ...chart, legend: series } : chart, [drawing(lines), dot], description);
}

/** Bars that stand on 0, or hang from it. */
export function barShapes({ x, y }: Frame, points: Point[], tone: string, width = 1): unknown {
  const half = width * (x.max - x.min > 120 * width ? 0.5 : 0.42);
  const base = 100 - along(y, 0);
  const bar = ([at, height]: Point) =>
    `M${along(x, at - half)},${base}V${100 - along(y, height)}H${along(x, at + half)}V${base}z`;
  return svg`<path class=${tone} d=${points.map(bar).join("")} />`;
}

export function barChart(chart: Frame, series: Series[], description: string, width = 1): unknown {
  return described(
    series.length > 1 ? { ...chart, legend: series } : chart,
    drawing(series.map(({ points, tone }) => barShapes(chart, points, tone, width))),
    description,
  );
}

/** What has happened by each round, stacked from the bottom up. Layers that never show are left out. */
export function timelineChart<Row extends { round: number; ongoing: number }>(
  { format, say }: Words,
  { rows, half, nineInTen }: Length<Row[]>,
  layers: { label: string; tone: Tone; share(row: Row): number }[],
): unknown {
  const last = rows.at(-1);
  if (!last || last.round === 0) return html`<p>${say(last?.ongoing ? "neverEnds" : "noRound")}</p>`;
  const shown = layers.filter(({ share }) => rows.some((row) => share(row) > 0));
  const chart = {
    title: say("timelineTitle"),
    x: countAxis(format, say("rounds"), 0, last.round),
    y: chanceAxis(format, say("chance")),
    legend: shown,
  };
  const top = (count: number) =>
    rows.map((row): Point => [row.round, shown.slice(0, count).reduce((sum, { share }) => sum + share(row), 0)]);
  const areas = shown.map(
    ({ tone }, index) =>
      svg`<polygon class=${tone} points=${trace(chart, [...top(index + 1), ...top(index).reverse()])} />`,
  );
  const by = (round: number | undefined, often: string) =>
    round === undefined ? "" : round === 0 ? say("overAtOnce", { often }) : say("overBy", { often, round });
  return described(
    chart,
    drawing(areas),
    `${by(half, say("halfTheTime"))} ${by(nineInTen, say("timesIn", { count: 9, outOf: 10 }))}`,
  );
}
