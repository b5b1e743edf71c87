// Beyond the fence: next door, a back lane, more of the suburb, and the ranges.
import type { Yard } from '../../protocol/model';
import { addFence } from '../kit/fence';
import { addShrub } from '../kit/foliage';
import { addGumTree } from '../kit/gum_tree';
import { addHouse } from '../kit/house';
import { TURN } from '../kit/maths';
import type { Mesher } from '../kit/mesher';
import { addClothesHoist, addShed, addWheelieBin } from '../kit/outbuildings';
import { PALETTE } from '../kit/palette';
import { pick, type Random } from '../kit/random';
import { cornersOf, onGround } from './layout';
import { WORLD_RADIUS } from './lawn';

const BLOCK_WIDTH = 19;
const FAR_TREES = 46;
const HILLS = 26;

/** The edges of the yard with its buildings. */
function boundsOf(yard: Yard): { west: number; east: number; north: number; south: number } {
  const corners = [yard.fence, ...yard.buildings].flatMap(cornersOf);
  const [xs, zs] = [corners.map(([x]) => x), corners.map(([, z]) => z)];
  return { west: Math.min(...xs), east: Math.max(...xs), north: Math.min(...zs), south: Math.max(...zs) };
}

function addNeighbour(mesher: Mesher, random: Random, x: number, z: number, index: number): void {
  const wall = PALETTE.walls[1 + (index % (PALETTE.walls.length - 1))];
  const roof = PALETTE.roofs[(index * 3) % PALETTE.roofs.length];
  mesher.within([x, 0, z], 0, () => addHouse(mesher, { width: random(10, 12.5), depth: random(6.5, 8), height: 3.1, wall, roof, doorAt: random(-2, 2) }));
}

/** Near enough to cast shadows and to need leaves. Nothing tall stands to the south, where the camera is. */
export function addNextDoor(mesher: Mesher, random: Random, yard: Yard): void {
  const { west, east, north, south } = boundsOf(yard);
  const middle = yard.fence.center[1];
  for (const [side, edge] of [[-1, west], [1, east]]) {
    const out = (metres: number): number => edge + side * metres;
    addNeighbour(mesher, random, out(10), north + 3, side < 0 ? 0 : 3);
    addFence(mesher, random, [edge, south], [out(BLOCK_WIDTH), south], () => 0);
    const colours = side < 0 ? PALETTE.jacaranda : PALETTE.gumLeaves;
    mesher.within([out(2.8), 0, north - 2], 0, () => addGumTree(mesher, random, { height: 8.5, crown: 3.6, leaves: 40, colours }));
    mesher.within(onGround(yard, out(4.6), middle - 1), 0.4 - side * 0.4, () => (side > 0 ? addClothesHoist(mesher) : addShed(mesher, [2.8, 2, 2.4])));
    for (let i = 0; i < 7; i++) {
      addShrub(mesher, random, onGround(yard, out(random(1.5, 12)), random(middle + 2, south - 1)), random(0.6, 1.2), pick(random, PALETTE.blossoms));
    }
  }
  for (let i = 0; i < 22; i++) {
    const [x, z] = [random(west - 8, east + 8), south + (i % 2 === 0 ? random(0.7, 1.2) : random(8, 15))];
    addShrub(mesher, random, onGround(yard, x, z), random(0.45, 0.9), random() < 0.5 ? pick(random, PALETTE.blossoms) : undefined);
  }
  [PALETTE.red, PALETTE.yellow].forEach((lid, i) => mesher.within([east - 3 - i * 0.85, 0.55, south + 2.2], random(-0.2, 0.2), () => addWheelieBin(mesher, lid)));
}

export function addDistance(mesher: Mesher, random: Random, yard: Yard): void {
  const { west, east, north, south } = boundsOf(yard);
  const [x, z] = yard.fence.center;
  for (const [lane, top] of [[south + 4.8, 0.04], [north - 7, 0.04]]) {
    mesher.box([x, 0, lane], [2 * WORLD_RADIUS, 2 * top, 3.8], { colour: PALETTE.road, mottle: 0.12 });
    [-2, 2].forEach((kerb) => mesher.box([x, 0.04, lane + kerb], [2 * WORLD_RADIUS, 0.16, 0.25], { colour: PALETTE.paving, boards: [0.6, 0, 0] }));
  }
  for (let block = -2; block <= 2; block++) {
    addNeighbour(mesher, random, x + block * BLOCK_WIDTH + 4, north - 19, block + 3);
  }
  addNeighbour(mesher, random, west - 10 - BLOCK_WIDTH, north + 3, 6);
  addNeighbour(mesher, random, east + 10 + BLOCK_WIDTH, north + 3, 5);
  const beyond = Math.max(z - north, (east - west) / 2) + 27;
  for (let i = 0; i < FAR_TREES; i++) {
    const bearing = ((i + random()) / FAR_TREES - 0.5) * TURN * 0.62;
    const away = beyond + random(0, 22);
    const tree = { height: random(6, 10), crown: random(3, 4.6), leaves: 0, colours: random() < 0.1 ? PALETTE.jacaranda : PALETTE.gumLeaves };
    mesher.within([x + Math.sin(bearing) * away, 0, z - Math.cos(bearing) * away], 0, () => addGumTree(mesher, random, tree));
  }
  for (let i = 0; i < HILLS; i++) {
    const bearing = ((i + random()) / HILLS) * TURN;
    const away = WORLD_RADIUS * random(0.9, 1.05);
    mesher.blob([x + Math.sin(bearing) * away, -3, z - Math.cos(bearing) * away], [random(32, 48), random(7, 14), random(32, 48)], PALETTE.hills, 14);
  }
}
