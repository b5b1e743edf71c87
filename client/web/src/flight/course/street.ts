// Down a street, round the corner at its crossing, and up to the yard's back fence.
import { TURN } from '../../maths';
import { pick, seededRandom } from '../../scene/kit/random';
import {
  type Course,
  eitherWay,
  evenly,
  inSight,
  type Placement,
  type Pose,
  softened,
  type Station,
  weaving,
} from './course';
import { approach, dampedRate, sineSquared, swell } from './easing';
import { Field, type Layer } from './field';
import { planSuburb, type SuburbModel, YARD_DISTANCE } from './suburb';
import { Track } from './track';

export type StreetModel = SuburbModel | 'ground' | 'dust' | 'leaf';

export const STREET_S = 24;
export const CORNER_START_S = 9;
export const CORNER_S = 3.5;

const SPEED = 10.5;
const RANGE = 150;
const ALTITUDE = 3.3;
const BANK_PER_RATE_S = 0.36;
/** Coming out of the corner, the drone rolls past level the other way before it settles. */
const OVER_ROLL = 0.12;
const OVER_ROLL_S = 2;
/** The camera comes to rest this far short of the middle of the yard. */
const STAND_OFF = 15;
const BRAKING_LAG_S = 1.1;
const CLIMB_S = 5;

const BLOWN: Layer<'dust' | 'leaf'>[] = [
  {
    name: 'dust',
    spacing: 2,
    range: 45,
    halfWidth: 7,
    heights: [0.3, 0.9],
    tube: 0,
    drift: 7,
    shape(random) {
      const radius = random(1.5, 3.2);
      return { model: 'dust', scale: [radius, radius * 0.45, 1], radius, yaw: random(0, TURN), tint: 0xecd0a4 };
    },
  },
  {
    name: 'leaves',
    spacing: 0.22,
    range: 26,
    halfWidth: 9,
    heights: [0.2, 5.5],
    tube: 1.2,
    drift: 5,
    shape: (random) => ({
      model: 'leaf',
      scale: evenly(random(0.08, 0.16)),
      radius: 0.16,
      tumble: random(3, 7),
      tint: pick(random, [0xb09ae3, 0x93ac6b, 0xd9a04e]),
    }),
  },
];

export function streetCourse(seed: string): Course<StreetModel> {
  const random = seededRandom(seed);
  const side = eitherWay(random());
  const headingAt = (time_s: number): number => ((side * TURN) / 4) * sineSquared((time_s - CORNER_START_S) / CORNER_S);
  const track = new Track(SPEED, headingAt);
  const cornerEnd_s = CORNER_START_S + CORNER_S;
  const exit = track.at(cornerEnd_s);
  // The suburb is moved to where the track comes out of its turn, so the camera is on the middle of both roads.
  const suburb = planSuburb(random, (side * TURN) / 4).map((placement) => ({ ...placement, z: placement.z + exit.z }));
  const fields = BLOWN.map((layer) => new Field(seed, track, ALTITUDE, layer));

  const rest_s = cornerEnd_s + (YARD_DISTANCE - STAND_OFF - Math.abs(exit.x)) / SPEED;
  const braking_s = rest_s - BRAKING_LAG_S;
  const flownAt = (time_s: number): number =>
    time_s < braking_s ? time_s : braking_s - BRAKING_LAG_S * Math.expm1((braking_s - time_s) / BRAKING_LAG_S);
  const stationAt = (time_s: number): Station => track.at(flownAt(time_s));
  const poseAt = (time_s: number, calm: boolean): Pose => {
    const station = stationAt(time_s);
    const overRoll = -side * OVER_ROLL * swell((time_s - cornerEnd_s + 0.2) / OVER_ROLL_S);
    const roll = softened(BANK_PER_RATE_S * dampedRate(headingAt, time_s) + overRoll, calm);
    const arrival = sineSquared((time_s - STREET_S) / CLIMB_S + 1);
    const swoop = 1 - approach(time_s, 1.6);
    return weaving(
      {
        ...station,
        y: ALTITUDE + 3.6 * arrival + 9 * swoop,
        yaw: station.heading,
        pitch: -0.03 - 0.27 * arrival - 0.25 * swoop,
        roll,
      },
      time_s,
      0.45,
    );
  };
  return {
    range: RANGE,
    poseAt,
    placementsAt(time_s): Placement<StreetModel>[] {
      const camera = stationAt(time_s);
      const blown = fields.flatMap((field) => field.piecesAt(time_s, flownAt(time_s)));
      return [{ model: 'ground', x: camera.x, y: 0, z: camera.z }, ...inSight(camera, RANGE, suburb), ...blown];
    },
  };
}
