// Charts stretch to fit: lines are drawn on a unit square, and labels are placed over it as HTML.
import { el, setVariable, svg } from './dom';
import type { Child } from './dom';

/** Shares of the width from the left, and of the height from the bottom. */
export type PlotPoint = readonly [x: number, y: number];

const SIZE = 1000;

function coordinates(points: PlotPoint[]): string {
  return points.map(([x, y]) => `${Math.round(x * SIZE)},${Math.round((1 - y) * SIZE)}`).join(' ');
}

export function plotLine(style: string, points: PlotPoint[]): SVGElement {
  return svg('polyline', { class: `line ${style}`, points: coordinates(points) });
}

export function plotArea(style: string, points: PlotPoint[]): SVGElement {
  const feet: PlotPoint[] = [
    [points.at(-1)?.[0] ?? 0, 0],
    [points.at(0)?.[0] ?? 0, 0],
  ];
  return svg('polygon', { class: `area ${style}`, points: coordinates([...points, ...feet]) });
}

export function plotLabel(style: string, [x, y]: PlotPoint, ...children: Child[]): HTMLElement {
  return setVariable(setVariable(el('span', `plot-label ${style}`, ...children), 'x', x), 'y', y);
}

export function plot(description: string, shapes: SVGElement[], labels: Child[]): HTMLElement {
  const drawing = svg('svg', { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: 'none' }, ...shapes);
  return el('div', { class: 'plot', role: 'img', 'aria-label': description }, drawing, ...labels);
}

export function legend(entries: Record<string, string>): HTMLElement {
  const keys = Object.entries(entries).map(([style, label]) => el('span', `key ${style}`, label));
  return el('p', { class: 'legend', 'aria-hidden': 'true' }, ...keys);
}
