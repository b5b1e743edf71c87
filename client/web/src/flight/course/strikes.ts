// When lightning strikes during a flight, and where.
import { seededRandom } from '../../scene/kit/random';
import { eitherWay } from './course';

/** There is one strike in each stretch of this length, early enough to have faded by its end. */
const STRETCH_S = 6;
const FADE_S = 2;

export interface Strike {
  start_s: number;
  /** Radians to the left of the heading at that time. */
  bearing: number;
  strength: number;
}

/** The strike of the present stretch, which may be yet to come. */
export function strikeAround(seed: string, time_s: number): Strike {
  const stretch = Math.floor(time_s / STRETCH_S);
  const random = seededRandom(`${seed}/strike/${stretch}`);
  return {
    start_s: stretch * STRETCH_S + random(0.5, STRETCH_S - FADE_S),
    bearing: eitherWay(random()) * random(0.05, 0.4),
    strength: random(0.6, 1),
  };
}
