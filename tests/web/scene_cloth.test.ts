import assert from 'node:assert/strict';
import { test } from 'node:test';
import { measureStretch, sampleGrid, spreadWater } from '../../client/web/src/scene/sail/cloth_grid';

const SIDE = 10;
const ANCHORS = [
  { x: 0, y: 4, z: 0 },
  { x: 8, y: 2, z: 0 },
  { x: 7, y: 4, z: 6 },
  { x: 0, y: 2, z: 7 },
];

function patchAt(u, v) {
  const weights = [(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v];
  return ['x', 'y', 'z'].map((axis) => ANCHORS.reduce((sum, anchor, i) => sum + anchor[axis] * weights[i], 0));
}

function patchNodes(side = SIDE) {
  return Float32Array.from(
    Array.from({ length: side * side }, (_, node) =>
      patchAt((node % side) / (side - 1), Math.floor(node / side) / (side - 1)),
    ).flat(),
  );
}

test('cloth at rest is drawn on its bilinear patch, whatever the grid', () => {
  for (const side of [2, 3, SIDE, 32]) {
    const nodes = patchNodes(side);
    for (const [u, v] of [
      [0, 0],
      [1, 1],
      [0.03, 0.98],
      [0.5, 0.37],
    ]) {
      patchAt(u, v).forEach((expected, axis) =>
        assert.ok(Math.abs(sampleGrid(nodes, side, 3, axis, u, v) - expected) < 1e-5),
      );
    }
  }
});

test('the drawn cloth passes through a raised node with no crease', () => {
  const heights = new Float32Array(SIDE * SIDE);
  heights[4 * SIDE + 4] = 1;
  const at = (offset) => sampleGrid(heights, SIDE, 1, 0, 4 / 9 + offset, 4 / 9 + offset);
  assert.ok(Math.abs(at(0) - 1) < 1e-6);
  // Straight lines between the nodes would have dropped by 0.018 here.
  assert.ok(at(0.001) > 0.999 && at(-0.001) > 0.999);
});

test('stretch is measured against the patch between the anchors', () => {
  const stretch = new Float32Array(SIDE * SIDE);
  for (const scale of [1, 1.05, 0.9]) {
    measureStretch(
      patchNodes().map((value) => value * scale),
      SIDE,
      ANCHORS,
      stretch,
    );
    assert.ok(stretch.every((share) => Math.abs(share - (scale - 1)) < 1e-5));
  }
});

test('a heavy node is drawn as a pool of the same volume', () => {
  const water = new Float32Array(SIDE * SIDE);
  const depths = new Float32Array(SIDE * SIDE);
  water[4 * SIDE + 5] = 200;
  spreadWater(water, SIDE, { x: 6.3, y: 6.3 }, depths);
  const litres = depths.reduce((sum, depth) => sum + depth * 0.7 * 0.7 * 1000, 0);
  assert.ok(Math.abs(litres - 200) < 10, `${litres} litres`);
  assert.ok(depths.filter((depth) => depth > 0).length > 12);
  assert.equal(depths.indexOf(Math.max(...depths)), 4 * SIDE + 5);
});
