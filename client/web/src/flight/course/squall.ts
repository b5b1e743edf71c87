// Through hail, between banks of cloud, with farms passing below.
import { TURN } from '../../maths';
import { pick } from '../../scene/kit/random';
import { type Air, aloftCourse, type AloftCourse } from './aloft';
import { evenly } from './course';

export type SquallModel = 'hail' | 'cloud' | 'copse' | 'homestead';

const RANGE = 190;
const ALTITUDE = 36;
/** Hail is drawn this much longer than it is wide, as a camera at speed would see it. */
const HAIL_BLUR = 3.5;

const CLOUD_TINTS = [0xffffff, 0xd0e8e4, 0xb8c4dc];

const SQUALL: Air<SquallModel> = {
  speed: 25,
  altitude: ALTITUDE,
  range: RANGE,
  layers: [
    {
      name: 'hail',
      spacing: 0.055,
      range: 34,
      halfWidth: 20,
      heights: [ALTITUDE - 12, ALTITUDE + 11],
      tube: 1.8,
      shape(random) {
        const size = 0.035 + 0.1 * random() ** 3;
        return { model: 'hail', scale: [size, size, size * HAIL_BLUR], radius: size * HAIL_BLUR, pitch: 0.3 };
      },
    },
    {
      name: 'cloud',
      spacing: 3,
      range: RANGE,
      halfWidth: 100,
      heights: [ALTITUDE - 16, ALTITUDE + 48],
      tube: 1,
      shape(random) {
        const radius = random(14, 36);
        return {
          model: 'cloud',
          scale: [radius, radius * random(0.5, 0.8), 1],
          radius,
          yaw: random(0, TURN),
          tint: pick(random, CLOUD_TINTS),
        };
      },
    },
    {
      name: 'copse',
      spacing: 7,
      range: RANGE,
      halfWidth: 130,
      heights: [0, 0],
      tube: 3,
      shape: (random) => ({ model: 'copse', scale: evenly(random(0.8, 1.2)), radius: 16, yaw: random(0, TURN) }),
    },
    {
      name: 'farm',
      spacing: 55,
      range: RANGE,
      halfWidth: 60,
      heights: [0, 0],
      tube: 3,
      shape: (random) => ({ model: 'homestead', scale: evenly(1), radius: 16, yaw: random(-0.8, 0.8) }),
    },
  ],
};

export function squallCourse(seed: string): AloftCourse<SquallModel> {
  return aloftCourse(seed, SQUALL);
}
