// Roads, and what stands beside them. A length of road runs along z.
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import type { Coat, Mesher } from '../../scene/kit/mesher';
import { addWheelieBin } from '../../scene/kit/outbuildings';
import { PALETTE } from '../../scene/kit/palette';
import { FRONTAGE, LOT, ROAD_HALF_WIDTH } from '../course/suburb';
import { type Prop, SIDES } from './prop';

const BITUMEN = 0x66656b;
const KERB = 0xd8d2c4;
const KERB_WIDTH = 0.35;
const PATH_FROM = 7.2;
const PATH_TO = 8.7;
const CORNER_STEPS = 6;
const POLE_HEIGHT = 9;
const WIRE_STEPS = 8;
const INSULATORS = [-1.05, 0.4, 1.05];

/** A level rectangle. Each `layer` lies a little above the one before. */
export function addSlab(
  mesher: Mesher,
  [left, right]: number[],
  [far, near]: number[],
  layer: number,
  coat: Coat,
): void {
  const y = layer * 0.025;
  mesher.face(
    [
      [left, y, far],
      [left, y, near],
      [right, y, near],
      [right, y, far],
    ],
    coat,
  );
}

export const ROAD: Prop = {
  paint: 'land',
  build(mesher) {
    const ends = [-LOT / 2, LOT / 2];
    addSlab(mesher, [-ROAD_HALF_WIDTH, ROAD_HALF_WIDTH], ends, 2, BITUMEN);
    [-7.5, -1.5, 4.5].forEach((z) => addSlab(mesher, [-0.08, 0.08], [z, z + 3], 3, PALETTE.trim));
    for (const side of SIDES) {
      mesher.box([side * (ROAD_HALF_WIDTH + KERB_WIDTH / 2), 0.06, 0], [KERB_WIDTH, 0.24, LOT], KERB);
      mesher.box([(side * (PATH_FROM + PATH_TO)) / 2, 0, 0], [PATH_TO - PATH_FROM, 0.14, LOT], {
        colour: PALETTE.paving,
        ribs: [0, 0, 0.667],
      });
    }
  },
};

/** The corner at +x, +z: a rounded kerb, with the footpath behind it. */
function addCorner(mesher: Mesher): void {
  const radius = FRONTAGE - ROAD_HALF_WIDTH;
  const around = (step: number, inset: number, y: number): Point => {
    const angle = (step / CORNER_STEPS) * (TURN / 4);
    return [FRONTAGE - (radius - inset) * Math.cos(angle), y, FRONTAGE - (radius - inset) * Math.sin(angle)];
  };
  for (let step = 0; step < CORNER_STEPS; step++) {
    const band = (inset: number, y: number, innerInset: number, innerY: number, coat: Coat): void =>
      mesher.face(
        [
          around(step, inset, y),
          around(step, innerInset, innerY),
          around(step + 1, innerInset, innerY),
          around(step + 1, inset, y),
        ],
        coat,
      );
    band(0, 0, 0, 0.18, KERB);
    band(0, 0.18, KERB_WIDTH, 0.18, KERB);
    band(KERB_WIDTH, 0.12, radius - 0.01, 0.12, PALETTE.paving);
  }
}

function addGiveWaySign(mesher: Mesher): void {
  mesher.rod([0, 0, 0], [0, 2.7, 0], 0.04, PALETTE.zinc, 0.04, 5);
  const triangle = (size: number, z: number): Point[] => [
    [0, 2.5 - size * 1.15, z],
    [size, 2.5 + size * 0.58, z],
    [-size, 2.5 + size * 0.58, z],
  ];
  mesher.face(triangle(0.55, 0.05), PALETTE.red);
  mesher.face(triangle(0.34, 0.07), PALETTE.trim);
  mesher.face(triangle(0.55, 0.05).reverse(), PALETTE.zinc);
}

export const CROSSING: Prop = {
  paint: 'land',
  casts: true,
  build(mesher) {
    addSlab(mesher, [-FRONTAGE, FRONTAGE], [-FRONTAGE, FRONTAGE], 2, BITUMEN);
    for (let arm = 0; arm < 4; arm++) {
      mesher.within([0, 0, 0], (arm * TURN) / 4, () => {
        addCorner(mesher);
        for (let x = -3.9; x < 4; x += 1.2) {
          addSlab(mesher, [x, x + 0.6], [FRONTAGE - 2.4, FRONTAGE + 0.4], 4, PALETTE.trim);
        }
        mesher.within([-5.4, 0, FRONTAGE + 2], 0, () => addGiveWaySign(mesher));
      });
    }
  },
};

export const POLE: Prop = {
  casts: true,
  build(mesher) {
    mesher.rod([0, 0, 0], [0, POLE_HEIGHT + 0.5, 0], 0.17, PALETTE.darkTimber, 0.12);
    mesher.box([0, POLE_HEIGHT - 0.2, 0], [2.4, 0.14, 0.14], PALETTE.darkTimber);
    mesher.rod([0, 7, 0], [-1.9, 7.7, 0], 0.04, PALETTE.zinc, 0.04, 4);
    mesher.blob([-2.1, 7.68, 0], [0.36, 0.11, 0.17], { colour: PALETTE.steel, glow: 1 }, 6);
    INSULATORS.forEach((x) => mesher.blob([x, POLE_HEIGHT - 0.05, 0], [0.07, 0.12, 0.07], PALETTE.trim, 4));
  },
};

/** They hang between poles that are a lot away on either side. */
export const WIRES: Prop = {
  build(mesher) {
    for (const x of INSULATORS) {
      const hung = (step: number): Point => {
        const share = (2 * step) / WIRE_STEPS - 1;
        return [x, POLE_HEIGHT - 1.1 * (1 - share ** 2), share * LOT];
      };
      for (let step = 0; step < WIRE_STEPS; step++) {
        mesher.rod(hung(step), hung(step + 1), 0.022, PALETTE.iron, 0.022, 3);
      }
    }
  },
};

/** Its paintwork is white, to take a tint. It faces −z. */
export const UTE: Prop = {
  casts: true,
  build(mesher) {
    const white = 0xffffff;
    mesher.box([0, 0.72, 0], [1.75, 0.55, 4.7], white);
    mesher.box([0, 1.25, -0.4], [1.56, 0.52, 1.45], 0x3a4a58);
    mesher.box([0, 1.54, -0.4], [1.62, 0.09, 1.5], white);
    mesher.box([0, 1, 1.35], [1.5, 0.04, 1.8], PALETTE.iron);
    for (const side of SIDES) {
      mesher.box([0, 0.5, side * 2.37], [1.8, 0.16, 0.14], PALETTE.road);
      mesher.box([side * 0.65, 0.82, 2.35], [0.3, 0.16, 0.04], PALETTE.red);
      mesher.box([side * 0.62, 0.82, -2.35], [0.34, 0.18, 0.04], PALETTE.rope);
      for (const end of SIDES) {
        mesher.box([side * 0.77, 1.25, end * 0.71 - 0.4], [0.09, 0.54, 0.1], white);
        mesher.rod([side * 0.66, 0.42, end * 1.45], [side * 0.92, 0.42, end * 1.45], 0.38, 0x24282c, 0.38, 10);
      }
    }
  },
};

export const BINS: Prop = {
  casts: true,
  build: (mesher) =>
    [PALETTE.red, PALETTE.yellow].forEach((lid, i) =>
      mesher.within([i * 0.8, 0.55, 0], i * 0.2, () => addWheelieBin(mesher, lid)),
    ),
};
