// One chunk of the gully, centred on the origin.
import type { Point } from '../../protocol/model';
import type { Finish } from '../../scene/kit/mesher';
import { PALETTE } from '../../scene/kit/palette';
import { CHUNK_LENGTH, CHUNK_ROWS, gullyPoint, PROFILE } from '../course/gully';
import { type Prop, SIDES } from './prop';

const SAND = { colour: 0xe6c895 };
const GRASS = { colour: PALETTE.lawn, mottle: 1 };
const SCRUB = { colour: 0xc98f58, mottle: 0.9 };
const rock = (colour: number): Finish => ({ colour, ribs: [0, 1.1, 0.02] });

/** From each level of the profile to the next. */
const BANDS: Finish[] = [
  SAND,
  SAND,
  SAND,
  GRASS,
  GRASS,
  rock(0xa8583a),
  rock(0xd9854a),
  SCRUB,
  rock(0xe8b078),
  rock(0xc96a3c),
  SCRUB,
  rock(0xf0c898),
  rock(0xd47a45),
  SCRUB,
  SCRUB,
];
const DECK_HEIGHT = 13;

function corner(side: number, level: number, row: number): Point {
  const [x, y, z] = gullyPoint(side, level, row);
  return [x, y, z - CHUNK_LENGTH / 2];
}

export const WALLS: Prop = {
  paint: 'land',
  casts: true,
  build(mesher) {
    for (const side of SIDES) {
      for (let row = 0; row < CHUNK_ROWS; row++) {
        for (let level = 0; level + 1 < PROFILE.length; level++) {
          const [a, b, c, d] = [
            corner(side, level, row),
            corner(side, level, row + 1),
            corner(side, level + 1, row + 1),
            corner(side, level + 1, row),
          ];
          [
            [a, b, c],
            [a, c, d],
          ].forEach((facet) => mesher.face(side > 0 ? facet : facet.reverse(), BANDS[level]));
        }
      }
    }
  },
};

export const CREEK: Prop = {
  paint: 'water',
  build(mesher) {
    const edge = (side: number, row: number): Point => {
      const [x, , z] = corner(side, 3, row);
      return [x, 0, z];
    };
    for (let row = 0; row < CHUNK_ROWS; row++) {
      mesher.face([edge(-1, row), edge(-1, row + 1), edge(1, row + 1), edge(1, row)], 0x2a9a9a);
    }
  },
};

/** A timber railway bridge, high enough to fly under. */
export const TRESTLE: Prop = {
  casts: true,
  build(mesher) {
    const beam = (from: Point, to: Point, radius = 0.16): void =>
      mesher.rod(from, to, radius, PALETTE.darkTimber, radius, 4);
    mesher.box([0, DECK_HEIGHT, 0], [50, 0.5, 4.2], { colour: PALETTE.timber, boards: [1.6, 0, 0] });
    for (const z of [-1.9, 1.9]) {
      beam([-25, DECK_HEIGHT + 1.5, z], [25, DECK_HEIGHT + 1.5, z], 0.12);
      for (let x = -24; x < 24; x += 3) {
        beam([x, DECK_HEIGHT, z], [x, DECK_HEIGHT + 1.5, z], 0.09);
        beam([x, DECK_HEIGHT, z], [x + 3, DECK_HEIGHT + 1.5, z], 0.07);
      }
      for (const side of SIDES) {
        const [inner, outer] = [side * 8, side * 13];
        [inner, outer].forEach((x) => beam([x, -1, z * 1.6], [x, DECK_HEIGHT, z], 0.32));
        beam([inner, 9, z * 1.15], [side * 3, DECK_HEIGHT, z], 0.22);
        for (const y of [1, 5, 9]) {
          beam([inner, y, z * 1.3], [outer, y + 4, z * 1.3]);
          beam([outer, y, z * 1.3], [inner, y + 4, z * 1.3]);
          beam([inner, y, z * 1.4], [inner, y + 4, -z * 1.2]);
        }
      }
    }
  },
};
