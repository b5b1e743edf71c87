// Down a creek that winds between sandstone walls.
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { pick, type Random, seededRandom } from '../../scene/kit/random';
import {
  chunksAhead,
  type Course,
  eitherWay,
  evenly,
  inSight,
  modulo,
  type Placement,
  type Pose,
  softened,
  weaving,
} from './course';
import { dampedRate } from './easing';
import { type BirdModel, flock } from './wildlife';

export type GullyModel =
  | 'walls'
  | 'creek'
  | 'trestle'
  | 'gum'
  | 'ghostGum'
  | 'grassTree'
  | 'boulders'
  | 'reeds'
  | 'log'
  | 'kangaroo'
  | BirdModel;

export const CHUNK_LENGTH = 84;
export const CHUNK_ROWS = 28;
/** No wall is nearer than this to the middle of the creek. */
export const CLEARANCE = 13;
/** One side, from the middle of the creek outward: how far out, and how high. */
export const PROFILE = [
  [0, -0.9],
  [2.4, -0.35],
  [4.2, 0.2],
  [6.5, 0.5],
  [10.5, 0.9],
  [CLEARANCE, 1.8],
  [13.5, 4.2],
  [13.2, 6.4],
  [15.6, 7],
  [15.9, 9.6],
  [15.5, 12],
  [18, 12.7],
  [18.2, 15],
  [17.8, 17],
  [22, 18],
  [60, 19],
] as const;
export const WALL_FOOT = 5;

const BANK_LEVEL = 3;
const LEDGE_LEVELS = [7, 10];
const RIM_LEVEL = 14;
const SWING = 4;
const SPEED = 15;
const RANGE = 190;
const YAW_SHARE = 0.55;
const BANK_PER_RATE_S = 1.1;
const CHUNKS_PER_TRESTLE = 3;

export function gullyOffset(z: number): number {
  return SWING * Math.sin((TURN * z) / CHUNK_LENGTH);
}

/** A corner of the land's mesh. Rows repeat with the chunk, and their roughness only ever widens the gully. */
export function gullyPoint(side: number, level: number, row: number): Point {
  const [out, height] = PROFILE[level];
  const z = (row * CHUNK_LENGTH) / CHUNK_ROWS;
  const phase = (TURN * row) / CHUNK_ROWS + side;
  const random = seededRandom(`gully/${side}/${level}/${modulo(row, CHUNK_ROWS)}`);
  if (level < WALL_FOOT) {
    const spread = level === 0 ? 0 : 0.9 * Math.sin(3 * phase) + random(-0.3, 0.3);
    return [gullyOffset(z) + side * (out + spread), height, z];
  }
  const buttress =
    2.6 * Math.abs(Math.sin(2 * phase)) +
    1.2 * (1 + Math.sin(7 * phase + Math.floor(level / 3) * 2)) * Math.min(1, level - WALL_FOOT + 0.3);
  return [
    gullyOffset(z) + side * (out + buttress + random(0, 0.7)),
    height * (1 + 0.13 * Math.sin(phase + side)) + random(-0.25, 0.25),
    z,
  ];
}

function dressChunk(random: Random, chunk: number): Placement<GullyModel>[] {
  const strew = (
    model: GullyModel,
    count: number,
    levels: number[],
    smallest: number,
    largest: number,
  ): Placement<GullyModel>[] =>
    Array.from({ length: count }, () => {
      const [side, level, row] = [
        eitherWay(random()),
        pick(random, levels),
        chunk * CHUNK_ROWS + Math.floor(random(1, CHUNK_ROWS)),
      ];
      const [inner, outer] = [gullyPoint(side, level, row), gullyPoint(side, level + 1, row)];
      const share = level === RIM_LEVEL ? random(0, 0.2) : random(0.55, 0.95);
      const [x, y, z] = inner.map((value, axis) => value + (outer[axis] - value) * share);
      return { model, x, y, z, yaw: random(0, TURN), scale: evenly(random(smallest, largest)) };
    });
  return [
    ...strew('ghostGum', 7, [BANK_LEVEL + 1], 0.8, 1.2),
    ...strew('gum', 12, [RIM_LEVEL], 0.7, 1.1),
    ...strew('ghostGum', 4, LEDGE_LEVELS, 0.4, 0.6),
    ...strew('grassTree', 18, [BANK_LEVEL, ...LEDGE_LEVELS], 0.7, 1.2),
    ...strew('boulders', 9, [0, 1, 2], 0.4, 0.9),
    ...strew('boulders', 9, [BANK_LEVEL + 1], 1.2, 2.2),
    ...strew('reeds', 30, [1, 2, BANK_LEVEL], 0.7, 1.3),
    ...strew('log', 1, [1], 0.9, 1.1),
    ...strew('kangaroo', 2, [2], 1, 1.25),
  ];
}

export function gullyCourse(seed: string): Course<GullyModel> {
  const start = seededRandom(seed)(0, CHUNK_LENGTH);
  const zAt = (time_s: number): number => start - SPEED * time_s;
  const yawAt = (time_s: number): number =>
    YAW_SHARE * Math.atan(gullyOffset(zAt(time_s) + 0.5) - gullyOffset(zAt(time_s) - 0.5));
  const poseAt = (time_s: number, calm: boolean): Pose => {
    const z = zAt(time_s);
    const roll = softened(BANK_PER_RATE_S * dampedRate(yawAt, time_s), calm);
    return weaving(
      {
        x: gullyOffset(z),
        y: 4.2 + 1.2 * Math.sin(time_s * 0.4),
        z,
        heading: 0,
        yaw: yawAt(time_s),
        pitch: 0.03,
        roll,
      },
      time_s,
      0.5,
    );
  };
  const chunkAt = (chunk: number): Placement<GullyModel>[] => {
    const middle = { x: 0, y: 0, z: (chunk + 0.5) * CHUNK_LENGTH, radius: CHUNK_LENGTH };
    const trestle: Placement<GullyModel>[] =
      modulo(chunk, CHUNKS_PER_TRESTLE) === 1 ? [{ model: 'trestle', ...middle, radius: 30 }] : [];
    return [
      { model: 'walls', ...middle },
      { model: 'creek', ...middle },
      ...trestle,
      ...dressChunk(seededRandom(`${seed}/${chunk}`), chunk),
    ];
  };
  return {
    range: RANGE,
    poseAt,
    placementsAt(time_s) {
      // The camera slowly overhauls the birds, and passes under them.
      const z = zAt(time_s) - 34 + 2.2 * time_s;
      const birds = flock(seededRandom(`${seed}/birds`), { x: gullyOffset(z) * 0.6, y: 8.4, z }, 11, time_s);
      return inSight(poseAt(time_s, false), RANGE, [
        ...chunksAhead(zAt(time_s), RANGE, CHUNK_LENGTH).flatMap(chunkAt),
        ...birds,
      ]);
    },
  };
}
