// The raised bed and its crop.
import { Group, type InstancedMesh, Object3D, type ShaderMaterial, Vector3 } from 'three';
import { clamp, TURN } from '../../maths';
import type { Point, Yard } from '../../protocol/model';
import { groundHeight } from '../ground_height';
import { addLeaf } from '../kit/foliage';
import { type Mesher, model } from '../kit/mesher';
import { PALETTE } from '../kit/palette';
import type { Random } from '../kit/random';
import { addCopy, copies } from '../kit/studio';
import { cornersOf } from './layout';

const BED_HEIGHT = 0.3;
const PLANT_SPACING = 0.62;
const GOLDEN_ANGLE = 2.4;
/** About the gap between a sail's nodes, in metres. */
const CLOTH_REACH = 0.8;
const CLOTH_FALL_OFF = 3;
/** Of cloth that lies on flattened plants, above the bed. */
const DRAPE_HEIGHT = 0.2;
const FLATTEST = 0.08;

const give = (y: number): number => 0.3 * y * y;

/** Leaves in a spiral up a stem, from height `from` to `to`. */
function addWhorl(
  mesher: Mesher,
  count: number,
  from: number,
  to: number,
  length: number,
  rise: number,
  colour: number,
): void {
  for (let i = 0; i < count; i++) {
    const up = i / count;
    const along = new Vector3()
      .setFromCylindricalCoords(1, i * GOLDEN_ANGLE, rise * (0.4 + up))
      .setLength(length * (1 - 0.3 * up));
    const facing = new Vector3(-along.x * rise, length, -along.z * rise).normalize();
    addLeaf(mesher, new Vector3(0, from + (to - from) * up, 0), along, facing, 0.7, { colour, give });
  }
}

function sunflower(mesher: Mesher): void {
  const head = new Vector3(0, 1.2, 0.05);
  const facing = new Vector3(0, 0.55, 0.84);
  mesher.rod([0, 0, 0], [0, 0.6, 0], 0.025, { colour: PALETTE.leaf, give }, 0.022, 4);
  mesher.rod([0, 0.6, 0], [0, 1.2, 0], 0.022, { colour: PALETTE.leaf, give }, 0.02, 4);
  addWhorl(mesher, 8, 0.2, 1, 0.36, 0.25, PALETTE.leaf);
  for (let petal = 0; petal < 12; petal++) {
    const along = new Vector3(0.26, 0, 0).applyAxisAngle(facing, (petal * TURN) / 12);
    addLeaf(mesher, head, along, facing, 0.5, { colour: PALETTE.yellow, give });
  }
  mesher.blob(head.toArray(), [0.11, 0.11, 0.05], { colour: PALETTE.soil, give }, 7, [-0.58, 0, 0]);
}

function tomato(mesher: Mesher): void {
  mesher.blob([0, 0.38, 0], [0.15, 0.38, 0.15], { colour: PALETTE.shrubs[0], give }, 6);
  addWhorl(mesher, 22, 0.1, 0.8, 0.36, 0.3, PALETTE.leaf);
  for (let i = 0; i < 7; i++) {
    const at = new Vector3().setFromCylindricalCoords(0.23 - i * 0.01, i * GOLDEN_ANGLE + 1, 0.26 + i * 0.075);
    mesher.blob(at.toArray(), [0.07, 0.065, 0.07], { colour: PALETTE.red, give }, 6);
  }
}

function flowers(mesher: Mesher): void {
  addWhorl(mesher, 12, 0.03, 0.25, 0.32, 0.7, PALETTE.leaf);
  for (let i = 0; i < 6; i++) {
    const at = new Vector3().setFromCylindricalCoords(0.05 + i * 0.032, i * GOLDEN_ANGLE, 0.52 - i * 0.035).toArray();
    mesher.rod([0, 0, 0], at, 0.01, { colour: PALETTE.leaf, give }, 0.01, 3);
    mesher.blob(at, [0.08, 0.05, 0.08], { colour: PALETTE.blossoms[2 + (i % 3)], give }, 6);
  }
}

function lettuce(mesher: Mesher): void {
  addWhorl(mesher, 16, 0.02, 0.12, 0.36, 0.9, PALETTE.youngLeaf);
  mesher.blob([0, 0.14, 0], [0.12, 0.12, 0.12], 0xc6ea80, 6);
}

/** Tallest first, since the north row is furthest from the camera. */
const CROPS = [
  { build: sunflower, height: 1.55 },
  { build: tomato, height: 1 },
  { build: flowers, height: 0.65 },
  { build: lettuce, height: 0.45 },
];

export function addBed(mesher: Mesher, yard: Yard): void {
  const {
    center: [x, z],
    size: [width, depth],
  } = yard.bed;
  const top = groundHeight(yard, x, z) + BED_HEIGHT;
  const sleepers = { colour: PALETTE.timber, boards: [0, 6, 0] as Point, mottle: 0.3 };
  mesher.box([x, top - 0.45, z], [width - 0.1, 0.8, depth - 0.1], {
    colour: PALETTE.soil,
    ribs: [0, 0, 1 / PLANT_SPACING],
    mottle: 0.4,
  });
  for (const side of [-1, 1]) {
    mesher.box([x, top - 0.4, z + (side * depth) / 2], [width, 0.8, 0.14], sleepers);
    mesher.box([x + (side * width) / 2, top - 0.4, z], [0.14, 0.8, depth], sleepers);
  }
  cornersOf(yard.bed).forEach(([east, south]) =>
    mesher.box([east, top - 0.35, south], [0.2, 0.85, 0.2], PALETTE.darkTimber),
  );
}

/** The server's cloth meets only the ground. Drawn there, it would be lost inside the raised bed. */
export function drapedOverBed(yard: Yard, nodes: Float32Array): Float32Array {
  const { center, size } = yard.bed;
  const top = groundHeight(yard, ...center) + BED_HEIGHT + DRAPE_HEIGHT;
  const draped = nodes.slice();
  for (let i = 0; i < nodes.length; i += 3) {
    const beside = Math.max(
      Math.abs(nodes[i] - center[0]) - size[0] / 2,
      Math.abs(nodes[i + 2] - center[1]) - size[1] / 2,
    );
    draped[i + 1] = Math.max(nodes[i + 1], top - Math.max(0, beside - CLOTH_REACH / 2));
  }
  return draped;
}

/** The lowest that cloth at these nodes hangs over a spot. Cloth beside the spot counts as higher, so that plants ease down. */
export function ceilingAt(nodes: Float32Array, x: number, z: number): number {
  let ceiling = Infinity;
  for (let i = 0; i < nodes.length; i += 3) {
    const beside = Math.sqrt((nodes[i] - x) ** 2 + (nodes[i + 2] - z) ** 2) - CLOTH_REACH;
    ceiling = Math.min(ceiling, nodes[i + 1] + Math.max(0, beside) * CLOTH_FALL_OFF);
  }
  return ceiling;
}

export class Crops extends Group {
  private readonly rows: InstancedMesh[];
  private readonly plants: { at: Object3D; row: InstancedMesh; grown: number; height: number }[] = [];

  constructor(random: Random, yard: Yard, material: ShaderMaterial, coarse: boolean) {
    super();
    const { center, size } = yard.bed;
    const [columns, rows] = size.map((length) => Math.max(1, Math.round(length / PLANT_SPACING)));
    this.rows = CROPS.map(({ build }) => copies(model(build, coarse), material, columns * rows));
    this.add(...this.rows);
    const soil = groundHeight(yard, ...center) + BED_HEIGHT - 0.05;
    const spot = (axis: number, index: number, count: number): number =>
      center[axis] + ((index + random(0.3, 0.7)) / count - 0.5) * (size[axis] - 0.15);
    for (let row = 0; row < rows; row++) {
      const crop = Math.floor(((row + 0.5) / rows) * CROPS.length);
      for (let column = 0; column < columns; column++) {
        const at = new Object3D();
        at.position.set(spot(0, column, columns), soil, spot(1, row, rows));
        at.rotation.y = random(-0.7, 0.7);
        at.scale.set(1.3, 1, 1.3).multiplyScalar(random(0.85, 1.15));
        this.plants.push({ at, row: this.rows[crop], grown: at.scale.y, height: CROPS[crop].height });
      }
    }
  }

  /** A fallen sail flattens what is under it. */
  update(nodes: Float32Array): void {
    this.rows.forEach((row) => (row.count = 0));
    for (const { at, row, grown, height } of this.plants) {
      const room = ceilingAt(nodes, at.position.x, at.position.z) - at.position.y;
      at.scale.y = clamp(room / height, FLATTEST, grown);
      addCopy(row, at);
    }
  }
}
