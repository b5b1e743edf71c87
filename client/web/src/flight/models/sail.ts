import { Vector3 } from 'three';
import type { Point } from '../../protocol/model';
import type { Mesher } from '../../scene/kit/mesher';
import { PALETTE } from '../../scene/kit/palette';

const STRIPES = 7;
const STRIPE_COLOURS = [0xe8492f, PALETTE.trim];
/** The share by which each edge curves in at its middle. */
const HOLLOW = 0.16;

/** A striped shade sail between four corners, in order around it. The wind moves it by `give`. */
export function addSail(mesher: Mesher, corners: Point[], give: number): void {
  const [a, b, c, d] = corners.map((corner) => new Vector3(...corner));
  const hollowed = (along: number, across: number): number =>
    0.5 + (along - 0.5) * (1 - HOLLOW * Math.sin(Math.PI * across));
  const at = (column: number, row: number): Point => {
    const [u, v] = [hollowed(column / STRIPES, row / STRIPES), hollowed(row / STRIPES, column / STRIPES)];
    return a.clone().lerp(b, u).lerp(d.clone().lerp(c, u), v).toArray();
  };
  for (let column = 0; column < STRIPES; column++) {
    for (let row = 0; row < STRIPES; row++) {
      mesher.leaf([at(column, row), at(column, row + 1), at(column + 1, row + 1), at(column + 1, row)], [0, 1, 0.3], {
        colour: STRIPE_COLOURS[column % 2],
        give,
      });
    }
  }
}
