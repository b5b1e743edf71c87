// Finds places on the cloth of a frame.
import type { Frame, Point } from './model';

function nodePoint({ nodes }: Frame, node: number): Point {
  return [nodes[node * 3], nodes[node * 3 + 1], nodes[node * 3 + 2]];
}

export function cornerPoint(frame: Frame, corner: number): Point {
  const count = frame.water.length;
  const side = Math.round(Math.sqrt(count));
  return nodePoint(frame, [0, side - 1, count - 1, count - side][corner]);
}

export function deepestWaterPoint(frame: Frame): Point {
  return nodePoint(frame, frame.water.indexOf(Math.max(...frame.water)));
}
