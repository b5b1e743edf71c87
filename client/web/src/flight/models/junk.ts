// What the wind carries. Each fits in a sphere of radius 1, and the white ones take their colour from a tint.
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { addFence } from '../../scene/kit/fence';
import { addWindow } from '../../scene/kit/house';
import type { Coat, Mesher } from '../../scene/kit/mesher';
import { addClothesHoist, addWheelieBin } from '../../scene/kit/outbuildings';
import { PALETTE } from '../../scene/kit/palette';
import { type Prop, SIDES } from './prop';
import { addSail } from './sail';

const WHITE = 0xffffff;
const CORRUGATIONS = 12;

function addBothFaces(mesher: Mesher, corners: Point[], coat: Coat): void {
  mesher.face(corners, coat);
  mesher.face([...corners].reverse(), coat);
}

/** Corrugated iron, with one corner sheared off. */
export const SHEET: Prop = {
  build(mesher) {
    const edge = (fold: number, end: number): Point => {
      const share = fold / CORRUGATIONS;
      const shear = end > 0 ? Math.max(0, share - 0.5) * 1.3 : 0;
      return [share - 0.5, (fold % 2) * 0.04 + 0.3 * (share - 0.5) ** 2, end * 0.84 - shear];
    };
    for (let fold = 0; fold < CORRUGATIONS; fold++) {
      addBothFaces(mesher, [edge(fold, -1), edge(fold, 1), edge(fold + 1, 1), edge(fold + 1, -1)], WHITE);
    }
  },
};

export const STRUT: Prop = {
  build(mesher) {
    mesher.box([0, 0, -0.08], [0.06, 0.09, 1.7], WHITE);
    mesher.rod([0, 0.015, 0.75], [0, 0.035, 0.98], 0.035, WHITE, 0, 3);
    mesher.box([0, 0, -0.8], [0.075, 0.11, 0.12], 0x777777);
  },
};

/** Boxes nailed together at hard angles. */
export function fragment(boxes: number): Prop {
  return {
    seed: `fragment of ${boxes}`,
    build(mesher, random) {
      mesher.box([0, 0, 0], [0.75, 0.1, 1.1], { colour: WHITE, boards: [5, 0, 0] });
      for (let box = 1; box < boxes; box++) {
        const turn: Point = [random(-0.7, 0.7), (box * TURN) / 5, random(-0.5, 0.5)];
        mesher.box(
          [random(-0.15, 0.15), 0.08, random(-0.2, 0.2)],
          [random(0.1, 0.22), 0.12, random(1, 1.4)],
          0xcccccc,
          turn,
        );
      }
    },
  };
}

export const TORN_SAIL: Prop = {
  build: (mesher) =>
    addSail(
      mesher,
      [
        [-0.65, 0.3, -0.6],
        [0.6, -0.25, -0.65],
        [0.65, 0.35, 0.6],
        [-0.4, -0.4, 0.5],
      ],
      0.5,
    ),
};

export const FLYING_BIN: Prop = { build: (mesher) => addWheelieBin(mesher, PALETTE.yellow) };

export const FLYING_HOIST: Prop = {
  build: (mesher) => mesher.within([0, -0.6, 0], 0, () => addClothesHoist(mesher), 0.4),
};

export const LEAF: Prop = {
  build: (mesher) =>
    addBothFaces(
      mesher,
      [
        [0, 0, -1],
        [-0.4, 0, 0],
        [0, 0, 1],
        [0.4, 0, 0],
      ],
      WHITE,
    ),
};

/** A house, at its real size, that has lost most of its roof. */
export const RUIN: Prop = {
  casts: true,
  build(mesher, random) {
    const [width, depth, height, pitch] = [11, 7, 3, 0.5];
    mesher.box([0, height / 2, 0], [width, height, depth], { colour: PALETTE.walls[1], boards: [0, 4.2, 0] });
    mesher.box([0, height, 0], [width - 0.4, 0.06, depth - 0.4], PALETTE.soil);
    mesher.box([3, 4.3, 0], [0.8, 3, 0.7], PALETTE.brick);
    mesher.box([0, height + 1.9, 0], [width, 0.2, 0.16], PALETTE.timber);
    for (const side of SIDES) {
      mesher.within([0, 0, (side * depth) / 2], side > 0 ? 0 : TURN / 2, () => {
        [-3.5, 0, 3.5].forEach((x) => addWindow(mesher, x, 1.8, 1.4, 1.2));
        for (let x = -5; x <= 5; x++) {
          mesher.box([x, height + 0.9, -1.7], [0.14, 0.16, 4.1], PALETTE.timber, [pitch, 0, 0]);
          if (x * side < -1 || random() < 0.2) {
            mesher.box([x, height + 1.05, -1.6], [1.02, 0.05, 4.3], { colour: PALETTE.roofs[0], ribs: [3, 0, 0] }, [
              pitch,
              0,
              0,
            ]);
          }
        }
      });
    }
    if (!mesher.coarse) {
      addFence(mesher, random, [-8, 7], [2, 7], () => 0);
    }
  },
};
