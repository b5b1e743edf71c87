// What stands on the suburb's lots. Each is centred on its lot, with its front toward +z.
import { TURN } from '../../maths';
import type { Ground, Point } from '../../protocol/model';
import { addFence } from '../../scene/kit/fence';
import { addShrub } from '../../scene/kit/foliage';
import { addGumTree } from '../../scene/kit/gum_tree';
import { addHouse, addWindow } from '../../scene/kit/house';
import type { Mesher } from '../../scene/kit/mesher';
import { addClothesHoist, addGarage, addShed, addTank } from '../../scene/kit/outbuildings';
import { PALETTE } from '../../scene/kit/palette';
import { pick, type Random } from '../../scene/kit/random';
import { FRONTAGE, LOT, ROAD_HALF_WIDTH } from '../course/suburb';
import { addVerandah } from './farm';
import { type Prop, SIDES } from './prop';
import { addSlab } from './roads';
import { addSail } from './sail';

const EDGE = LOT / 2;
const KERB_Z = EDGE + FRONTAGE - ROAD_HALF_WIDTH;
const LEVEL = (): number => 0;

/** Low, and with a gap for the drive. */
function addFrontFence(mesher: Mesher, index: number, from: number, to: number): void {
  const [middle, length] = [(from + to) / 2, to - from];
  if (index % 3 === 1) {
    mesher.box([middle, 0.35, EDGE], [length, 0.7, 0.3], { colour: PALETTE.brick, boards: [0, 6, 0], mottle: 0.3 });
    mesher.box([middle, 0.73, EDGE], [length, 0.08, 0.38], PALETTE.paving);
    return;
  }
  [0.3, 0.75].forEach((y) => mesher.box([middle, y, EDGE - 0.04], [length, 0.08, 0.05], PALETTE.trim));
  for (let x = from; x <= to; x += mesher.coarse ? 1 : 0.28) {
    mesher.leaf(
      [
        [x - 0.07, 0, EDGE],
        [x + 0.07, 0, EDGE],
        [x + 0.07, 0.92, EDGE],
        [x, 1.02, EDGE],
        [x - 0.07, 0.92, EDGE],
      ],
      [0, 0.4, 1],
      PALETTE.trim,
    );
  }
}

export function home(index: number): Prop {
  const [wall, roof] = [PALETTE.walls[index], PALETTE.roofs[(index * 2) % PALETTE.roofs.length]];
  return {
    seed: `home ${index}`,
    casts: true,
    build(mesher, random) {
      const [width, depth] = [random(9.5, 11), random(7.5, 8.5)];
      mesher.within([-2.2, 0, -1.5], 0, () => {
        addHouse(mesher, { width, depth, height: 3.2, wall, roof, doorAt: random(-1.5, 1.5) });
        if (index % 2 === 0) {
          mesher.within([0, 0, depth / 2], 0, () => addVerandah(mesher, width, roof));
        }
      });
      mesher.within([6, 0, -3], 0, () =>
        index % 2 === 0 ? addGarage(mesher, [4, 2.6, 6]) : addTank(mesher, [2.6, 2.6, 2.6]),
      );
      addSlab(mesher, [4.5, 7.5], [0, KERB_Z], 1, PALETTE.paving);
      addFrontFence(mesher, index, -EDGE, 4.2);
      mesher.box([4.2, 0.55, EDGE + 0.1], [0.1, 1.1, 0.1], PALETTE.darkTimber);
      mesher.box([4.2, 1.2, EDGE + 0.1], [0.3, 0.28, 0.45], pick(random, [PALETTE.red, PALETTE.door, PALETTE.yellow]));
      if (!mesher.coarse) {
        addFence(mesher, random, [-EDGE, -EDGE], [-EDGE, 4], LEVEL);
        [-7.5, -5, -0.5, 2.5].forEach((x) =>
          addShrub(mesher, random, [x, 0, random(6.6, 7.8)], random(0.55, 1), pick(random, PALETTE.blossoms)),
        );
      }
    },
  };
}

/** The wall is z = 0, facing +z. */
function addShopFront(mesher: Mesher, width: number): void {
  [-3.6, 0, 3.6].forEach((x) => addWindow(mesher, x, 1.6, 2.7, 1.7));
  mesher.box([0, 4.3, 0.05], [width - 1.6, 1.3, 0.1], PALETTE.door);
  const stripes = 14;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const [x, colour] = [((stripe + 0.5) / stripes - 0.5) * width, stripe % 2 === 0 ? PALETTE.yellow : PALETTE.trim];
    mesher.box([x, 3.15, 1.2], [width / stripes, 0.06, 2.5], colour, [0.25, 0, 0]);
    mesher.box([x, 2.68, 2.4], [width / stripes, 0.34, 0.04], colour);
  }
  addLettering(mesher, 'MILK BAR', 3.9, 0.8);
}

/** Strokes through the points of a grid that is numbered as a telephone's keys are. */
const STROKES: Record<string, string> = {
  M: '71539',
  I: '28',
  L: '179',
  K: '174349',
  B: '713646974',
  A: '729',
  R: '7136459',
};

function addLettering(mesher: Mesher, text: string, foot: number, height: number): void {
  [...text].forEach((letter, place) => {
    const points = [...(STROKES[letter] ?? '')].map((key): Point => {
      const [column, row] = [(Number(key) - 1) % 3, Math.floor((Number(key) - 1) / 3)];
      return [(place - (text.length - 1) / 2 + (column - 1) * 0.3) * height * 1.2, foot + height * (1 - row / 2), 0.14];
    });
    points.slice(1).forEach((to, stroke) => mesher.rod(points[stroke], to, 0.07, PALETTE.trim, 0.07, 4));
  });
}

/** A corner shop. It has a second front toward +x, where the cross street is. */
export const MILK_BAR: Prop = {
  casts: true,
  build(mesher) {
    const side = 12;
    const middle = EDGE - side / 2 - 1.5;
    addSlab(mesher, [-EDGE + 3, EDGE], [-EDGE + 3, EDGE], 2, PALETTE.paving);
    mesher.within([middle, 0, middle], 0, () => {
      mesher.box([0, 2.6, 0], [side, 5.2, side], { colour: PALETTE.brick, boards: [0, 5, 0], mottle: 0.3 });
      mesher.box([0, 5.3, 0], [side + 0.4, 0.25, side + 0.4], PALETTE.trim);
      mesher.within([0, 0, side / 2], 0, () => addShopFront(mesher, side));
      mesher.within([side / 2, 0, 0], TURN / 4, () => addShopFront(mesher, side));
    });
  },
};

function addGarden(mesher: Mesher, random: Random): void {
  mesher.box([0, 0.15, 0], [4.4, 0.4, 3.4], { colour: PALETTE.timber, boards: [0, 5, 0] });
  mesher.box([0, 0.2, 0], [4.1, 0.36, 3.1], PALETTE.soil);
  for (let plant = 0; plant < 12; plant++) {
    addShrub(mesher, random, [(plant % 4) - 1.5, 0.3, Math.floor(plant / 4) - 1], 0.38, pick(random, PALETTE.blossoms));
  }
  const tops: Point[] = [
    [-3.8, 4.3, -3.2],
    [3.8, 2.9, -3.2],
    [3.8, 3.9, 3.2],
    [-3.8, 2.5, 3.2],
  ];
  tops.forEach(([x, y, z]) => mesher.rod([x, 0, z], [x, y + 0.2, z], 0.12, PALETTE.timber));
  addSail(mesher, tops, 0.1);
}

/** Where the street ends: a back yard with a sail over its garden, seen across the back fence. */
export const YARD: Prop = {
  casts: true,
  build(mesher, random) {
    const corners: Ground[] = [
      [-12, -10],
      [-12, 9],
      [12, 9],
      [12, -10],
    ];
    corners.slice(1).forEach((to, side) => addFence(mesher, random, corners[side], to, LEVEL));
    addGarden(mesher, random);
    mesher.within([0, 0, -12], 0, () =>
      addHouse(mesher, { width: 15, depth: 8, height: 3.2, wall: PALETTE.walls[0], roof: PALETTE.roofs[1], doorAt: 0 }),
    );
    mesher.within([-9, 0, -4], 0.2, () => addShed(mesher, [3, 2.2, 2.6]));
    mesher.within([9.5, 0, -9], 0, () => addTank(mesher, [2.4, 2.6, 2.4]));
    mesher.within([8.5, 0, 2], 0.4, () => addClothesHoist(mesher));
    for (const side of SIDES) {
      mesher.within([side * 23, 0, -8], 0, () =>
        addHouse(mesher, {
          width: 12,
          depth: 8,
          height: 3.2,
          wall: PALETTE.walls[3 + side],
          roof: PALETTE.roofs[3 + side],
          doorAt: 0,
        }),
      );
      for (const [x, z] of [
        [14, -1],
        [5, -22],
        [17, -20],
        [32, 2],
      ]) {
        const tree = { height: random(9, 13), crown: 4.4, leaves: mesher.coarse ? 0 : 26 };
        mesher.within([side * x, 0, z], 0, () => addGumTree(mesher, random, tree));
      }
    }
  },
};
