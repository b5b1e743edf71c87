// The smaller things that stand in a yard. Each is centred on the origin, with its front toward +z.
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { addWindow } from './house';
import type { Finish, Mesher } from './mesher';
import { PALETTE } from './palette';

function addGabled(mesher: Mesher, [width, height, depth]: Point, walls: Finish, roof: number): void {
  const slope = 0.38;
  const peak = height + (width / 2) * Math.tan(slope);
  const run = (width / 2 + 0.2) / Math.cos(slope);
  mesher.box([0, height / 2 - 0.25, 0], [width, height + 0.5, depth], walls);
  for (const side of [-1, 1]) {
    const z = (side * depth) / 2;
    mesher.face(
      [
        [(-side * width) / 2, height, z],
        [(side * width) / 2, height, z],
        [0, peak, z],
      ],
      walls,
    );
    const [x, y] = [(side * run * Math.cos(slope)) / 2, peak + 0.04 - (run * Math.sin(slope)) / 2];
    mesher.box([x, y, 0], [run, 0.06, depth + 0.4], { colour: roof, ribs: [0, 0, 3.6], mottle: 0.25 }, [
      0,
      0,
      -side * slope,
    ]);
    mesher.box([x, y - 0.05, depth / 2 + 0.2], [run, 0.15, 0.05], PALETTE.trim, [0, 0, -side * slope]);
  }
}

export function addShed(mesher: Mesher, size: Point): void {
  const [width, height, depth] = size;
  addGabled(mesher, size, { colour: PALETTE.shed, ribs: [4.5, 0, 4.5], mottle: 0.15 }, PALETTE.zinc);
  const door = Math.min(1.95, height - 0.15);
  mesher.within([0, 0, depth / 2], 0, () => {
    const x = -width * 0.2;
    mesher.box([x, door / 2, 0.01], [1.15, door + 0.16, 0.06], PALETTE.trim);
    mesher.box([x, door / 2, 0.03], [0.95, door, 0.06], { colour: PALETTE.darkTimber, boards: [5, 0, 0] });
    mesher.box([x, door / 2, 0.07], [0.1, Math.hypot(door, 0.8) - 0.1, 0.03], PALETTE.timber, [
      0,
      0,
      Math.atan2(0.8, door),
    ]);
  });
  for (const side of [-1, 1]) {
    mesher.within([(side * width) / 2, 0, 0], (side * Math.PI) / 2, () =>
      addWindow(mesher, 0, height * 0.62, 0.8, 0.55),
    );
  }
}

export function addGarage(mesher: Mesher, size: Point): void {
  const [width, height, depth] = size;
  addGabled(mesher, size, { colour: PALETTE.walls[0], boards: [0, 4.2, 0] }, PALETTE.roofs[1]);
  const [across, up] = [Math.min(width - 0.8, 4.8), Math.min(height - 0.35, 2.3)];
  mesher.box([0, up / 2, depth / 2], [across + 0.26, up + 0.26, 0.08], PALETTE.trim);
  mesher.box([0, up / 2, depth / 2], [across, up, 0.12], { colour: PALETTE.zinc, ribs: [0, 5, 0] });
  mesher.box([0, 0.5, depth / 2 + 0.06], [0.4, 0.06, 0.06], PALETTE.iron);
  for (const side of [-1, 1]) {
    mesher.within([(side * width) / 2, 0, 0], (side * Math.PI) / 2, () =>
      addWindow(mesher, 0, height * 0.58, 1.2, 0.7),
    );
  }
}

export function addTank(mesher: Mesher, [width, height, depth]: Point): void {
  const radius = Math.min(width, depth) / 2;
  mesher.box([0, -0.15, 0], [width, 0.6, depth], PALETTE.paving);
  mesher.rod([0, 0, 0], [0, height, 0], radius, { colour: PALETTE.zinc, ribs: [0, 5, 0], mottle: 0.2 }, radius, 20);
  mesher.rod([0, height, 0], [0, height + 0.28, 0], radius + 0.05, PALETTE.steel, 0.15, 20);
  mesher.rod([0, height, 0], [0, height + 0.36, 0], 0.18, PALETTE.iron);
  mesher.rod([0, 0.55, radius], [0, 0.55, radius + 0.2], 0.04, PALETTE.yellow);
  mesher.blob([0, 0.64, radius + 0.15], [0.08, 0.03, 0.08], PALETTE.red, 6);
}

/** A rotary clothes line, with the washing still out. */
export function addClothesHoist(mesher: Mesher): void {
  const arm = (index: number, reach: number): Point => [
    Math.cos((index * TURN) / 4) * reach,
    2.2 + reach * 0.15,
    Math.sin((index * TURN) / 4) * reach,
  ];
  mesher.rod([0, -0.3, 0], [0, 2.9, 0], 0.06, PALETTE.zinc);
  for (let i = 0; i < 4; i++) {
    mesher.rod(arm(i, 0), arm(i, 2.1), 0.035, PALETTE.zinc, 0.03, 4);
    for (const reach of [1, 1.5, 2]) {
      mesher.rod(arm(i, reach), arm(i + 1, reach), 0.014, PALETTE.trim, 0.014, 3);
    }
    const [from, to] = [arm(i, 2), arm(i + 1, 2)];
    const peg = (along: number, drop: number): Point => [
      from[0] + (to[0] - from[0]) * along,
      from[1] - drop,
      from[2] + (to[2] - from[2]) * along,
    ];
    for (const along of [0.15, 0.55]) {
      const cloth = {
        colour: PALETTE.blossoms[(i * 2 + Math.round(along)) % PALETTE.blossoms.length],
        give: (y: number) => (from[1] - y) * 1.1,
      };
      mesher.leaf(
        [peg(along, 0), peg(along + 0.26, 0), peg(along + 0.26, 0.85), peg(along, 0.85)],
        [0, 0.6, 0.8],
        cloth,
      );
    }
  }
}

/** About a metre tall, and centred on its middle. */
export function addWheelieBin(mesher: Mesher, lid: number): void {
  const green = 0x2b7a4b;
  mesher.box([0, -0.02, 0], [0.52, 0.86, 0.56], green);
  mesher.box([0, 0.32, 0], [0.6, 0.2, 0.64], green);
  mesher.box([0, 0.46, 0.01], [0.64, 0.08, 0.7], lid);
  mesher.rod([-0.24, 0.42, -0.4], [0.24, 0.42, -0.4], 0.03, PALETTE.iron);
  for (const side of [-1, 1]) {
    mesher.rod([side * 0.26, -0.37, -0.26], [side * 0.34, -0.37, -0.26], 0.14, PALETTE.iron, 0.14, 10);
  }
}
