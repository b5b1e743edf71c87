// Leafy things: clumps, shrubs and tufts of grass.
import { Vector3 } from 'three';
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import type { Finish, Mesher } from './mesher';
import { PALETTE } from './palette';
import { pick, type Random } from './random';

export interface Clump {
  center: Point;
  radii: Point;
  colours: readonly number[];
  leaves: number;
  leafLength: number;
  /** From 0 for leaves that stick out, to about 1 for leaves that hang as a gum's do. */
  droop: number;
  give: number;
}

function direction(random: Random, lowest: number): Vector3 {
  const y = random(lowest, 1);
  return new Vector3().setFromCylindricalCoords(Math.sqrt(1 - y * y), random(0, TURN), y);
}

/** A pointed leaf from `root` to `root + along`. */
export function addLeaf(
  mesher: Mesher,
  root: Vector3,
  along: Vector3,
  facing: Vector3,
  breadth: number,
  finish: Finish,
): void {
  const across = along
    .clone()
    .cross(facing)
    .setLength((along.length() * breadth) / 2);
  const widest = root.clone().addScaledVector(along, 0.42);
  const outline = [root, widest.clone().add(across), root.clone().add(along), widest.sub(across)];
  mesher.leaf(
    outline.map((corner) => corner.toArray()),
    facing.toArray(),
    finish,
  );
}

export function addClump(
  mesher: Mesher,
  random: Random,
  { center, radii, colours, leaves, leafLength, droop, give }: Clump,
): void {
  const count = mesher.coarse ? leaves / 6 : leaves;
  const core = leaves > 0 ? 0.84 : 1;
  mesher.blob(center, [radii[0] * core, radii[1] * core, radii[2] * core], { colour: pick(random, colours), give }, 8, [
    0,
    random(0, TURN),
    0,
  ]);
  for (let i = 0; i < count; i++) {
    const outward = direction(random, -0.45);
    const root = outward
      .clone()
      .multiply(new Vector3(...radii))
      .multiplyScalar(random(0.76, 0.9))
      .add(new Vector3(...center));
    const along = direction(random, -1)
      .multiplyScalar(0.7)
      .add(outward)
      .setY(outward.y * 0.9 - droop * (1 - 0.75 * outward.y));
    const facing = outward.setY(outward.y + 0.45).normalize();
    addLeaf(mesher, root, along.setLength(leafLength * random(0.7, 1.2)), facing, droop > 0 ? 0.4 : 0.6, {
      colour: pick(random, colours),
      give: give * random(1, 1.25),
    });
  }
}

export function addShrub(mesher: Mesher, random: Random, [x, y, z]: Point, radius: number, blossom?: number): void {
  const center: Point = [x, y + radius * 0.55, z];
  const give = 0.12 * radius;
  addClump(mesher, random, {
    center,
    radii: [radius, radius * 0.9, radius],
    colours: PALETTE.shrubs,
    leaves: 70,
    leafLength: 0.17 + radius * 0.22,
    droop: -0.2,
    give,
  });
  for (let i = 0; blossom !== undefined && i < 9; i++) {
    const at = direction(random, 0.1)
      .multiplyScalar(radius * 0.92)
      .add(new Vector3(...center));
    mesher.blob(at.toArray(), [0.1, 0.085, 0.1], { colour: blossom, give }, 4);
  }
}

export function addTuft(mesher: Mesher, random: Random, [x, y, z]: Point, height: number, colour: number): void {
  const finish = { colour, give: (at: number) => (at - y) * 0.8 };
  for (let blade = 0; blade < 4; blade++) {
    const heading = random(0, TURN);
    const [dx, dz] = [Math.cos(heading) * height, Math.sin(heading) * height];
    const tip: Point = [x + dx * 0.6, y + height * random(0.7, 1.2), z + dz * 0.6];
    mesher.leaf([[x - dz * 0.14, y, z + dx * 0.14], [x + dz * 0.14, y, z - dx * 0.14], tip], [0, 1, 0], finish);
  }
}
