// The flight through open air that `squall` and `wreckage` share. They differ only in what fills it.
import { seededRandom } from '../../scene/kit/random';
import { type Course, eitherWay, softened, weaving } from './course';
import { approach, dampedRate } from './easing';
import { Field, type Layer } from './field';
import { Track } from './track';

const TURN_LAG_S = 4;
const RIGHT_ANGLE_CHANCE = 0.4;
const BANK_PER_RATE_S = 1.25;
const WEAVE = 0.8;
/** Far more than a flight lasts for. */
const TURNS = 12;

export interface Turn {
  start_s: number;
  angle: number;
}

export interface Air<Model extends string> {
  speed: number;
  altitude: number;
  range: number;
  layers: Layer<Model>[];
}

export interface AloftCourse<Model extends string> extends Course<Model | 'ground'> {
  track: Track;
  fields: Field<Model>[];
}

export function turnsOf(seed: string): Turn[] {
  const random = seededRandom(`${seed}/turns`);
  let next_s = random(18, 40);
  return Array.from({ length: TURNS }, () => {
    const start_s = next_s;
    next_s += random(12, 22);
    return { start_s, angle: eitherWay(random()) * (random() < RIGHT_ANGLE_CHANCE ? Math.PI / 2 : random(0.4, 0.9)) };
  });
}

export function aloftCourse<Model extends string>(
  seed: string,
  { speed, altitude, range, layers }: Air<Model>,
): AloftCourse<Model> {
  const turns = turnsOf(seed);
  const headingAt = (time_s: number): number =>
    turns.reduce((sum, { start_s, angle }) => sum + angle * approach(time_s - start_s, TURN_LAG_S), 0);
  const track = new Track(speed, headingAt);
  const fields = layers.map((layer) => new Field(seed, track, altitude, layer));
  return {
    range,
    track,
    fields,
    poseAt(time_s, calm) {
      const station = track.at(time_s);
      const roll = softened(BANK_PER_RATE_S * dampedRate(headingAt, time_s) + 0.03 * Math.sin(time_s * 0.63), calm);
      return weaving({ ...station, y: altitude, yaw: station.heading, pitch: -0.08, roll }, time_s, WEAVE);
    },
    placementsAt(time_s) {
      const { x, z } = track.at(time_s);
      return [{ model: 'ground', x, y: 0, z }, ...fields.flatMap((field) => field.piecesAt(time_s))];
    },
  };
}
