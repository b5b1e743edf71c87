// What each kind of debris looks like. Each is centred on the origin, and made to fit a sphere of radius 1.
import { Matrix4, SphereGeometry } from 'three';
import { TURN } from '../../maths';
import type { DebrisKind, Point } from '../../protocol/model';
import { addClump } from '../kit/foliage';
import type { Mesher } from '../kit/mesher';
import { addWheelieBin } from '../kit/outbuildings';
import { PALETTE } from '../kit/palette';
import { seededRandom } from '../kit/random';

/** A pogo stick's coil hangs from this height down to its foot, at −1. */
export const POGO_PEGS = 0.05;

function crate(mesher: Mesher): void {
  mesher.box([0, 0, 0], [1.6, 1.6, 1.6], { colour: 0xdba86a, boards: [0, 2.5, 0] });
  for (const a of [-0.75, 0.75]) {
    for (const b of [-0.75, 0.75]) {
      mesher.box([a, 0, b], [0.26, 1.76, 0.26], PALETTE.darkTimber);
      mesher.box([0, a, b], [1.75, 0.25, 0.25], PALETTE.darkTimber);
      mesher.box([a, b, 0], [0.25, 0.25, 1.75], PALETTE.darkTimber);
    }
  }
}

function tub(mesher: Mesher): void {
  mesher.rod([0, -0.65, 0], [0, 0.6, 0], 0.8, { colour: PALETTE.blue, ribs: [0, 2.5, 0] }, 1.1, 14);
  mesher.rod([0, 0.6, 0], [0, 0.62, 0], 1, 0x123a66, 1, 14);
  mesher.ring([0, 0.62, 0], 1.1, 0.1, PALETTE.water, [Math.PI / 2, 0, 0]);
  [-1.15, 1.15].forEach((x) => mesher.ring([x, 0.8, 0], 0.28, 0.07, PALETTE.trim, [0, Math.PI / 2, 0]));
}

function branch(mesher: Mesher): void {
  const random = seededRandom('branch');
  const bark = { colour: PALETTE.bark, mottle: 0.8 };
  mesher.rod([0, -0.3, -1.9], [0.1, 0, 0], 0.2, bark, 0.14);
  for (const tip of [
    [0.1, 0.3, 1.6],
    [0.8, -0.3, 0.8],
    [-0.7, 0.4, 0.6],
  ] as Point[]) {
    mesher.rod([0.1, 0, -0.1], tip, 0.13, bark, 0.05);
    addClump(mesher, random, {
      center: tip,
      radii: [0.3, 0.25, 0.35],
      colours: PALETTE.gumLeaves,
      leaves: 22,
      leafLength: 0.75,
      droop: 0,
      give: 0.1,
    });
  }
}

/** A rubber duck. */
function toy(mesher: Mesher): void {
  mesher.blob([0, -0.15, 0], [1.25, 0.85, 0.95], PALETTE.yellow, 10);
  mesher.blob([0.6, 0.95, 0], [0.65, 0.65, 0.62], PALETTE.yellow, 10);
  mesher.rod([-0.7, 0, 0], [-1.55, 0.7, 0], 0.5, PALETTE.yellow, 0.05);
  mesher.blob([1.3, 0.85, 0], [0.42, 0.15, 0.36], 0xf76707);
  [-0.42, 0.42].forEach((z) => mesher.blob([0.98, 1.15, z], [0.12, 0.12, 0.12], PALETTE.iron, 5));
}

function ball(mesher: Mesher): void {
  [PALETTE.red, PALETTE.trim, PALETTE.blue, PALETTE.trim, PALETTE.yellow, PALETTE.trim].forEach((colour, gore, gores) =>
    mesher.add(
      new SphereGeometry(1, 3, 12, (gore * TURN) / gores.length, TURN / gores.length),
      new Matrix4().makeRotationX(0.7),
      colour,
    ),
  );
}

/** All but the coil. */
function pogo(mesher: Mesher): void {
  mesher.rod([0, POGO_PEGS, 0], [0, 1.5, 0], 0.1, PALETTE.red);
  mesher.box([0, POGO_PEGS + 0.04, 0], [0.24, 0.09, 0.9], PALETTE.iron);
  mesher.rod([0, 1.5, -0.3], [0, 1.5, 0.3], 0.06, PALETTE.steel);
  [-1, 1].forEach((side) => mesher.rod([0, 1.5, side * 0.25], [0, 1.5, side * 0.58], 0.09, PALETTE.yellow));
}

export const DEBRIS_MODELS: Record<DebrisKind, (mesher: Mesher) => void> = {
  crate,
  bin: (mesher) => mesher.within([0, 0, 0], 0, () => addWheelieBin(mesher, PALETTE.red), 2.2),
  tub,
  branch,
  toy,
  ball,
  pogo,
};
