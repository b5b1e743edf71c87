// Sums on the square grid of a frame's nodes.
import type { Vector2, Vector3 } from 'three';

const WATER_KG_PER_M3 = 1000;
const POOL_RADIUS_PER_CUBE_ROOT_KG = 0.32;

function catmullRom(a: number, b: number, c: number, d: number, t: number): number {
  return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

/** A smooth curve through `count` values, `stride` apart from `first`, at `along` from 0 to 1. It runs straight off each end. */
function curve(values: Float32Array, first: number, stride: number, count: number, along: number): number {
  const cell = Math.min(Math.floor(along * (count - 1)), count - 2);
  const at = first + cell * stride;
  const b = values[at];
  const c = values[at + stride];
  const a = cell > 0 ? values[at - stride] : 2 * b - c;
  const d = cell < count - 2 ? values[at + 2 * stride] : 2 * c - b;
  return catmullRom(a, b, c, d, along * (count - 1) - cell);
}

const rows = new Float32Array(4);

/** One channel of the grid, smoothly between its nodes, at (u, v) from 0 to 1. */
export function sampleGrid(
  values: Float32Array,
  side: number,
  channels: number,
  channel: number,
  u: number,
  v: number,
): number {
  const cell = Math.min(Math.floor(v * (side - 1)), side - 2);
  const first = Math.max(cell - 1, 0);
  const count = Math.min(cell + 2, side - 1) - first + 1;
  for (let row = 0; row < count; row++) {
    rows[row] = curve(values, (first + row) * side * channels + channel, channels, side, u);
  }
  return curve(rows, 0, 1, count, (v * (side - 1) - first) / (count - 1));
}

/**
 * The depth of water, in metres, to draw at each node. A node's mass may be far more than its own
 * cell could hold, so each is spread into a shallow bowl of the same volume.
 */
export function spreadWater(water: Float32Array, side: number, size: Vector2, depths: Float32Array): void {
  const stepX = size.x / (side - 1);
  const stepY = size.y / (side - 1);
  depths.fill(0);
  for (let source = 0; source < water.length; source++) {
    const radius = Math.max(stepX, stepY, POOL_RADIUS_PER_CUBE_ROOT_KG * Math.cbrt(water[source]));
    const deepest = (2 * water[source]) / (WATER_KG_PER_M3 * Math.PI * radius ** 2);
    for (let node = 0; deepest > 0 && node < water.length; node++) {
      const x = ((node % side) - (source % side)) * stepX;
      const y = (Math.floor(node / side) - Math.floor(source / side)) * stepY;
      depths[node] += deepest * Math.max(0, 1 - (x * x + y * y) / radius ** 2);
    }
  }
}

function gap(nodes: Float32Array, a: number, b: number): number {
  return Math.hypot(
    nodes[3 * a] - nodes[3 * b],
    nodes[3 * a + 1] - nodes[3 * b + 1],
    nodes[3 * a + 2] - nodes[3 * b + 2],
  );
}

/** The length across the bilinear patch, `along` the way from the edge a–b to the edge c–d. */
function span(a: Vector3, b: Vector3, c: Vector3, d: Vector3, along: number): number {
  const near = 1 - along;
  return Math.hypot(
    (b.x - a.x) * near + (d.x - c.x) * along,
    (b.y - a.y) * near + (d.y - c.y) * along,
    (b.z - a.z) * near + (d.z - c.z) * along,
  );
}

/** For each node, the share by which its more stretched thread is longer than on the bilinear patch between `anchors`. */
export function measureStretch(
  nodes: Float32Array,
  side: number,
  anchors: readonly Vector3[],
  stretch: Float32Array,
): void {
  const last = side - 1;
  for (let node = 0; node < side * side; node++) {
    const u = node % side;
    const v = Math.floor(node / side);
    const left = u > 0 ? 1 : 0;
    const right = u < last ? 1 : 0;
    const up = v > 0 ? 1 : 0;
    const down = v < last ? 1 : 0;
    const across =
      gap(nodes, node - left, node + right) /
      (left + right) /
      span(anchors[0], anchors[1], anchors[3], anchors[2], v / last);
    const along =
      gap(nodes, node - up * side, node + down * side) /
      (up + down) /
      span(anchors[0], anchors[3], anchors[1], anchors[2], u / last);
    stretch[node] = Math.max(across, along) * last - 1;
  }
}
