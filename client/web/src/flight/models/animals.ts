// Each faces −z.
import { PALETTE } from '../../scene/kit/palette';
import { type Prop, SIDES } from './prop';

const FUR = 0xb98558;
const PALE_FUR = 0xe3c39c;

/** A sulphur-crested cockatoo, without its wings. */
export const BIRD: Prop = {
  paint: 'bright',
  build(mesher) {
    mesher.blob([0, 0, 0], [0.15, 0.14, 0.38], PALETTE.trim);
    mesher.blob([0, 0.07, -0.38], [0.12, 0.12, 0.14], PALETTE.trim);
    mesher.rod([0, 0.06, -0.48], [0, -0.02, -0.58], 0.05, PALETTE.iron, 0.01, 4);
    mesher.rod([0, 0.13, -0.4], [0, 0.4, -0.22], 0.07, PALETTE.yellow, 0.01, 4);
    mesher.blob([0, 0, 0.45], [0.15, 0.025, 0.26], 0xfff3b8, 6);
  },
};

/** It reaches along +x, and is the same on both faces, so that it serves for either side. */
export const WING: Prop = {
  paint: 'bright',
  build(mesher) {
    mesher.blob([0.34, 0, -0.04], [0.38, 0.035, 0.22], PALETTE.trim, 6);
    mesher.blob([0.7, 0, 0.02], [0.32, 0.025, 0.16], PALETTE.trim, 6, [0, -0.4, 0]);
  },
};

export const KANGAROO: Prop = {
  casts: true,
  build(mesher) {
    mesher.blob([0, 0.68, 0.05], [0.3, 0.36, 0.38], FUR);
    mesher.rod([0, 0.72, 0], [0, 1.25, -0.48], 0.31, FUR, 0.11);
    mesher.blob([0, 0.82, -0.24], [0.19, 0.28, 0.18], PALE_FUR, 6, [-0.7, 0, 0]);
    mesher.blob([0, 1.33, -0.58], [0.12, 0.12, 0.17], FUR, 6);
    mesher.rod([0, 1.32, -0.66], [0, 1.27, -0.88], 0.085, FUR, 0.04, 5);
    mesher.rod([0, 0.6, 0.3], [0, 0.3, 0.85], 0.16, FUR, 0.09, 5);
    mesher.rod([0, 0.3, 0.85], [0, 0.3, 1.5], 0.09, FUR, 0.02, 5);
    for (const side of SIDES) {
      mesher.blob([side * 0.1, 1.53, -0.5], [0.045, 0.14, 0.03], FUR, 5, [0.2, 0, -side * 0.35]);
      mesher.blob([side * 0.24, 0.56, 0], [0.13, 0.27, 0.24], FUR, 6);
      mesher.rod([side * 0.26, 0.45, -0.08], [side * 0.26, 0.06, 0.2], 0.07, FUR, 0.045, 4);
      mesher.rod([side * 0.26, 0.06, 0.2], [side * 0.26, 0.03, -0.3], 0.05, PALETTE.darkTimber, 0.035, 4);
      mesher.rod([side * 0.16, 1.02, -0.38], [side * 0.12, 0.78, -0.6], 0.05, FUR, 0.03, 4);
    }
  },
};

export const SHEEP: Prop = {
  casts: true,
  build(mesher) {
    mesher.blob([0, 0.68, 0], [0.42, 0.4, 0.64], 0xf2ead8, 7);
    mesher.blob([0, 0.62, -0.72], [0.14, 0.16, 0.24], PALETTE.iron, 5, [-0.7, 0, 0]);
    for (const side of SIDES) {
      SIDES.forEach((end) =>
        mesher.rod([side * 0.2, -0.1, end * 0.35], [side * 0.2, 0.5, end * 0.35], 0.06, PALETTE.iron, 0.06, 3),
      );
    }
  },
};
