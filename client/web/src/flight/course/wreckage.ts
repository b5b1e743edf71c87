// Over the rooftops, through what the storm has torn off them.
import { TURN } from '../../maths';
import { PALETTE } from '../../scene/kit/palette';
import { pick, type Random } from '../../scene/kit/random';
import { type Air, aloftCourse, type AloftCourse } from './aloft';
import { evenly } from './course';
import type { Shape } from './field';

/** Each model fits in a sphere of radius 1. */
const JUNK = ['sheet', 'sheet', 'sheet', 'strut', 'strut', 'fragment2', 'fragment3', 'fragment4'] as const;
const KEEPSAKES = ['sail', 'bin', 'bin', 'hoist'] as const;

export type WreckageModel = (typeof JUNK)[number] | (typeof KEEPSAKES)[number] | 'copse' | 'ruin';

export const ACCENTS: readonly number[] = [PALETTE.red, PALETTE.yellow, PALETTE.door, 0xf76b1c];
const ACCENT_CHANCE = 0.3;
const METALS = [PALETTE.zinc, PALETTE.steel, PALETTE.roofs[2]];
const RANGE = 105;
/** Junk is strewn as far to each side as it is seen ahead, or the outside of a turn would be bare. */
const JUNK_RANGE = 80;
const ALTITUDE = 18;

function tumbling(random: Random): Pick<Shape<WreckageModel>, 'yaw' | 'pitch' | 'roll' | 'tumble'> {
  return { yaw: random(0, TURN), pitch: random(0, TURN), roll: random(0, TURN), tumble: random(0.4, 1.5) };
}

function junk(random: Random, size: number): Shape<WreckageModel> {
  const model = pick(random, JUNK);
  const radius = size * (model === 'strut' ? 1.6 : model === 'sheet' ? 1.2 : 0.8);
  const tint = pick(random, random() < ACCENT_CHANCE ? ACCENTS : model === 'sheet' ? METALS : PALETTE.palings);
  return {
    model,
    radius,
    tint,
    scale: [radius * random(0.6, 1), radius * random(0.6, 1), radius * random(0.8, 1)],
    ...tumbling(random),
  };
}

const WRECKAGE: Air<WreckageModel> = {
  speed: 21,
  altitude: ALTITUDE,
  range: RANGE,
  layers: [
    {
      name: 'junk',
      spacing: 0.23,
      range: JUNK_RANGE,
      halfWidth: JUNK_RANGE,
      heights: [8, 36],
      tube: 1.8,
      shape: (random) => junk(random, random(1.5, 3.2)),
    },
    {
      name: 'scraps',
      spacing: 0.22,
      range: 28,
      halfWidth: 17,
      heights: [11, 29],
      tube: 1.8,
      shape: (random) => junk(random, random(0.12, 0.4)),
    },
    {
      name: 'fallen',
      spacing: 0.9,
      range: JUNK_RANGE,
      halfWidth: JUNK_RANGE,
      heights: [0.2, 0.4],
      tube: 2,
      shape: (random) => ({ ...junk(random, random(1.2, 2.2)), pitch: random(-0.2, 0.2), roll: 0, tumble: 0 }),
    },
    {
      name: 'keepsakes',
      spacing: 23,
      range: RANGE,
      halfWidth: 10,
      heights: [ALTITUDE - 3, ALTITUDE + 3],
      tube: 2,
      shape(random) {
        const model = pick(random, KEEPSAKES);
        const radius = { sail: 4.5, bin: 1.2, hoist: 3 }[model];
        return { model, radius, scale: evenly(radius), ...tumbling(random) };
      },
    },
    {
      name: 'copse',
      spacing: 12,
      range: RANGE,
      halfWidth: 85,
      heights: [0, 0],
      tube: 3,
      shape: (random) => ({ model: 'copse', scale: evenly(random(0.7, 0.9)), radius: 13, yaw: random(0, TURN) }),
    },
    {
      name: 'ruins',
      spacing: 8,
      range: RANGE,
      halfWidth: 66,
      heights: [0, 0],
      tube: 11,
      shape: (random) => ({ model: 'ruin', scale: evenly(1), radius: 11, yaw: (Math.floor(random(0, 4)) * TURN) / 4 }),
    },
  ],
};

export function wreckageCourse(seed: string): AloftCourse<WreckageModel> {
  return aloftCourse(seed, WRECKAGE);
}
