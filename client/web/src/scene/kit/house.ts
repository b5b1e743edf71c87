// A weatherboard house under a hipped roof of corrugated iron. It is centred on the origin, with its door toward +z.
import type { Point } from '../../protocol/model';
import type { Mesher } from './mesher';
import { PALETTE } from './palette';

export interface House {
  width: number;
  depth: number;
  height: number;
  wall: number;
  roof: number;
  /** Along the door's wall, from its middle. */
  doorAt: number;
}

const EAVE = 0.35;
const ROOF_SLOPE = 0.55;
const FLOOR = 0.3;
/** Deep enough to reach the ground on a slope. */
const FOOTING = 4;
const WINDOW_BAY = 2.9;
const TWO_STOREYS = 4.9;

/** On the wall z = 0, facing +z. */
export function addWindow(mesher: Mesher, x: number, y: number, width: number, height: number): void {
  mesher.panel([x, y, 0.03], width + 0.24, height + 0.24, PALETTE.trim);
  mesher.panel([x, y, 0.05], width, height, { colour: PALETTE.glass, glow: 1, mottle: 0.3 });
  mesher.panel([x, y, 0.07], 0.06, height, PALETTE.trim);
  mesher.panel([x, y + height * 0.16, 0.07], width, 0.05, PALETTE.trim);
  mesher.box([x, y - height / 2 - 0.13, 0.08], [width + 0.4, 0.08, 0.2], PALETTE.trim);
}

function addDoor(mesher: Mesher, x: number): void {
  mesher.box([x, FLOOR + 1.08, 0.02], [1.25, 2.2, 0.08], PALETTE.trim);
  mesher.box([x, FLOOR + 1.02, 0.05], [0.98, 2.04, 0.06], PALETTE.door);
  mesher.box([x, FLOOR + 1.5, 0.07], [0.6, 0.65, 0.05], { colour: PALETTE.glass, glow: 1 });
  mesher.blob([x + 0.36, FLOOR + 0.95, 0.12], [0.05, 0.05, 0.05], PALETTE.yellow, 5);
  mesher.box([x, 0.05, 0.2], [1.6, 0.4, 0.4], { colour: PALETTE.timber, boards: [0, 0, 7] });
  mesher.blob([x + 0.88, FLOOR + 1.9, 0.12], [0.1, 0.14, 0.1], { colour: PALETTE.trim, glow: 1 }, 6);
}

/** One wall's trim, and the slope of roof above it. The wall is z = 0, with the house behind. */
function addSide(mesher: Mesher, house: House, length: number, doorAt: number | null): void {
  const { height, roof } = house;
  const bays = Math.floor(length / WINDOW_BAY);
  const sill = Math.min(FLOOR + 1.55, height - 1);
  for (let bay = 0; bay < bays; bay++) {
    const x = ((bay + 0.5) / bays - 0.5) * length;
    if (height >= TWO_STOREYS) {
      addWindow(mesher, x, height - 1.2, 1.1, 0.95);
    }
    const offDoor = doorAt === null ? Infinity : Math.abs(x - doorAt);
    if (offDoor > 1.9) {
      addWindow(mesher, x, sill, 1.4, 1.2);
      mesher.box([x, sill + 0.84, 0.22], [1.85, 0.04, 0.55], { colour: roof, ribs: [5, 0, 0] }, [0.5, 0, 0]);
    }
  }
  if (doorAt !== null) {
    addDoor(mesher, doorAt);
  }
  mesher.box([length / 2, height / 2, 0], [0.18, height, 0.18], PALETTE.trim);
  mesher.rod([0.35 - length / 2, 0, 0.08], [0.35 - length / 2, height, 0.08], 0.05, PALETTE.zinc, 0.05, 5);

  const half = length / 2 + EAVE;
  const run = Math.min(house.width, house.depth) / 2 + EAVE;
  const ridge = (x: number): Point => [x, height + 0.1 + run * ROOF_SLOPE, EAVE - run];
  const eave = (x: number): Point => [x, height + 0.1, EAVE];
  mesher.face([eave(-half), eave(half), ridge(half - run), ridge(run - half)], {
    colour: roof,
    ribs: [3.2, 0, 0],
    mottle: 0.16,
  });
  mesher.rod(eave(half), ridge(half - run), 0.08, roof, 0.08, 5);
  if (half > run) {
    mesher.rod(ridge(run - half), ridge(half - run), 0.09, roof, 0.09, 5);
  }
  mesher.box([0, height + 0.04, EAVE / 2], [2 * half + 0.1, 0.14, EAVE + 0.1], PALETTE.trim);
}

export function addHouse(mesher: Mesher, house: House): void {
  const { width, depth, height, wall } = house;
  mesher.box([0, height / 2, 0], [width, height, depth], { colour: wall, boards: [0, 4.2, 0] });
  mesher.box([0, FLOOR - FOOTING / 2, 0], [width + 0.06, FOOTING, depth + 0.06], {
    colour: PALETTE.brick,
    mottle: 0.4,
  });
  for (let side = 0; side < 4; side++) {
    const [length, out] = side % 2 === 0 ? [width, depth / 2] : [depth, width / 2];
    const yaw = (side * Math.PI) / 2;
    mesher.within([Math.sin(yaw) * out, 0, Math.cos(yaw) * out], yaw, () =>
      addSide(mesher, house, length, side === 0 ? house.doorAt : null),
    );
  }
  const top = height + (Math.min(width, depth) / 2) * ROOF_SLOPE + 0.7;
  const [x, z] = [width * 0.22, depth * 0.1];
  mesher.box([x, (top + height) / 2, z], [0.8, top - height, 0.6], {
    colour: PALETTE.brick,
    boards: [0, 6, 0],
    mottle: 0.4,
  });
  mesher.box([x, top, z], [0.95, 0.12, 0.75], PALETTE.paving);
  mesher.rod([x, top, z], [x, top + 0.4, z], 0.14, PALETTE.roofs[3], 0.11);
}
