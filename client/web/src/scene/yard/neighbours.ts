// Beyond the fence: next door, a back lane, and more of the suburb.
import { TURN } from '../../maths';
import type { Point, Yard } from '../../protocol/model';
import { addFence } from '../kit/fence';
import { addShrub } from '../kit/foliage';
import { addGumTree } from '../kit/gum_tree';
import { addHouse } from '../kit/house';
import type { Mesher } from '../kit/mesher';
import { addClothesHoist, addShed, addWheelieBin } from '../kit/outbuildings';
import { PALETTE } from '../kit/palette';
import { pick, type Random } from '../kit/random';
import { cornersOf, landHeight, onGround } from './layout';

const BLOCK_WIDTH = 19;
const FAR_TREES = 40;
const LANE_REACH = 64;
const LANE_STEP = 4;

/** The edges of the yard with its buildings. */
function boundsOf(yard: Yard): { west: number; east: number; north: number; south: number } {
  const corners = [yard.fence, ...yard.buildings].flatMap(cornersOf);
  const [xs, zs] = [corners.map(([x]) => x), corners.map(([, z]) => z)];
  return { west: Math.min(...xs), east: Math.max(...xs), north: Math.min(...zs), south: Math.max(...zs) };
}

function addNeighbour(mesher: Mesher, random: Random, at: Point, index: number): void {
  const wall = PALETTE.walls[1 + (index % (PALETTE.walls.length - 1))];
  const roof = PALETTE.roofs[(index * 3) % PALETTE.roofs.length];
  mesher.within(at, 0, () =>
    addHouse(mesher, {
      width: random(10, 12.5),
      depth: random(6.5, 8),
      height: 3.1,
      wall,
      roof,
      doorAt: random(-2, 2),
    }),
  );
}

/** Near enough to need leaves. Nothing tall stands to the south, where the camera is. */
export function addNextDoor(mesher: Mesher, random: Random, yard: Yard): void {
  const { west, east, north, south } = boundsOf(yard);
  const middle = yard.fence.center[1];
  for (const [side, edge] of [
    [-1, west],
    [1, east],
  ]) {
    const out = (metres: number): number => edge + side * metres;
    addNeighbour(mesher, random, [out(10), 0, north + 3], side < 0 ? 0 : 3);
    addFence(mesher, random, [edge, south], [out(BLOCK_WIDTH), south], (x, z) => landHeight(yard, x, z));
    const colours = side < 0 ? PALETTE.jacaranda : PALETTE.gumLeaves;
    mesher.within(onGround(yard, out(2.8), north - 2), 0, () =>
      addGumTree(mesher, random, { height: 8.5, crown: 3.6, leaves: 70, colours }),
    );
    mesher.within(onGround(yard, out(4.6), middle - 1), 0.4 - side * 0.4, () =>
      side > 0 ? addClothesHoist(mesher) : addShed(mesher, [2.8, 2, 2.4]),
    );
  }
}

export function addVerges(mesher: Mesher, random: Random, yard: Yard): void {
  const { west, east, south } = boundsOf(yard);
  for (let i = 0; i < 12; i++) {
    const x = i % 2 === 0 ? west - random(1.5, 12) : east + random(1.5, 12);
    addShrub(
      mesher,
      random,
      onGround(yard, x, random(yard.fence.center[1] + 2, south - 1.5)),
      random(0.6, 1.2),
      pick(random, PALETTE.blossoms),
    );
  }
  for (let i = 0; i < 16; i++) {
    const [x, z] = [random(west - 8, east + 8), south + (i % 2 === 0 ? random(1.2, 1.6) : random(8, 15))];
    addShrub(
      mesher,
      random,
      onGround(yard, x, z),
      random(0.45, 0.9),
      random() < 0.5 ? pick(random, PALETTE.blossoms) : undefined,
    );
  }
  [PALETTE.red, PALETTE.yellow].forEach((lid, i) =>
    mesher.within([east - 3 - i * 0.85, 0.55, south + 2.2], random(-0.2, 0.2), () => addWheelieBin(mesher, lid)),
  );
}

/** In short lengths, so that it bends with the land. */
function addLane(mesher: Mesher, yard: Yard, z: number): void {
  const middle = yard.fence.center[0];
  for (let x = middle - LANE_REACH; x < middle + LANE_REACH; x += LANE_STEP) {
    const strip = (width: number, lift: number): Point[] =>
      cornersOf({ center: [x, z], size: [LANE_STEP, width] })
        .reverse()
        .map(([east, south]) => [east, landHeight(yard, east, south) + lift, south]);
    mesher.face(strip(4.2, 0.04), PALETTE.paving);
    mesher.face(strip(3.6, 0.08), { colour: PALETTE.road, mottle: 0.1 });
  }
}

export function addDistance(mesher: Mesher, random: Random, yard: Yard): void {
  const { west, east, north, south } = boundsOf(yard);
  const [x, z] = yard.fence.center;
  [south + 4.8, north - 7].forEach((lane) => addLane(mesher, yard, lane));
  for (let block = -1; block <= 1; block++) {
    const across = x + block * BLOCK_WIDTH + 4;
    addNeighbour(mesher, random, [across, landHeight(yard, across, north - 13), north - 16], block + 3);
  }
  const beyond = Math.max(z - north, (east - west) / 2) + 21;
  for (let i = 0; i < FAR_TREES; i += mesher.coarse ? 3 : 1) {
    const bearing = ((i + random()) / FAR_TREES - 0.5) * TURN * 0.7;
    const away = beyond + random(0, 9);
    const tree = {
      height: random(5, 8.5),
      crown: random(2.6, 4),
      leaves: 0,
      colours: random() < 0.1 ? PALETTE.jacaranda : PALETTE.gumLeaves,
    };
    mesher.within(onGround(yard, x + Math.sin(bearing) * away, z - Math.cos(bearing) * away), 0, () =>
      addGumTree(mesher, random, tree),
    );
  }
}
