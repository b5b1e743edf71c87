// Low over the paddocks of a long valley, with the storm standing at the end of it.
import { TURN } from '../../maths';
import { type Random, seededRandom } from '../../scene/kit/random';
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
import { sineSquared, swell } from './easing';
import { thunderhead, type ThunderheadModel } from './thunderhead';
import { mob } from './wildlife';

/** The land repeats after these, laid end to end. */
const STRIPS = ['strip0', 'strip1', 'strip2', 'strip3', 'strip4', 'strip5'] as const;

export type HillsModel =
  | (typeof STRIPS)[number]
  | 'gum'
  | 'copse'
  | 'homestead'
  | 'windmill'
  | 'vanes'
  | 'sheep'
  | 'bale'
  | 'boulders'
  | 'kangaroo'
  | ThunderheadModel;

export const LAND_WIDTH = 280;
export const STRIP_LENGTH = 100;
export const GROUND_CLEARANCE = 6.5;
export const WINDMILL_HEIGHT = 11;

const PERIOD = STRIPS.length * STRIP_LENGTH;
const SPEED = 19;
const RANGE = 280;
const ARC_S = 12;
/** There is one arc in each stretch of this length. */
const ARC_STRETCH_S = 20;
const ARC = { sideways: 38, yaw: 0.22, roll: 0.18 };
const WEAVE = 1.6;
/** Nothing tall is set down nearer than this to the path. */
const BERTH = 19;
/** Kangaroos cross the path this often, and this far in front of the camera. */
const MOB_GAP_S = 9;
const MOB_CROSSES_AHEAD = 24;
/** Enough that each sets out beyond the fog. */
const MOBS_AT_ONCE = 4;

export function hillsHeight(x: number, z: number): number {
  const along = (TURN * z) / PERIOD;
  const rolling =
    4.5 * Math.sin(2 * along + x * 0.021) +
    2.6 * Math.sin(5 * along - x * 0.034 + 1) +
    2.2 * Math.sin(x * 0.06 + 2 * Math.sin(3 * along));
  return rolling + sineSquared((Math.abs(x) - 45) / 88) * (27 + 8 * Math.sin(3 * along + Math.sign(x) * 2));
}

/** The progress of the present arc, from 0 to 1 and back. It is negative in an arc to the left. */
export function arcAt(seed: string, time_s: number): number {
  const stretch = Math.floor(time_s / ARC_STRETCH_S);
  const random = seededRandom(`${seed}/arc/${stretch}`);
  const start_s = stretch * ARC_STRETCH_S + random(3, ARC_STRETCH_S - ARC_S);
  return eitherWay(random()) * swell((time_s - start_s) / ARC_S);
}

function standing(model: HillsModel, x: number, z: number, yaw: number, scale = 1): Placement<HillsModel> {
  return { model, x, y: hillsHeight(x, z), z, yaw, scale: evenly(scale) };
}

function dressStrip(
  random: Random,
  strip: number,
  pathAt: (z: number) => number,
  time_s: number,
): Placement<HillsModel>[] {
  const anyZ = (): number => (strip + random(0.1, 0.9)) * STRIP_LENGTH;
  const [farmZ, farmSide] = [anyZ(), eitherWay(random())];
  const farm = standing(
    strip % 2 === 0 ? 'homestead' : 'windmill',
    pathAt(farmZ) + farmSide * (strip % 2 === 0 ? 25 : 12),
    farmZ,
    -farmSide * 0.5,
  );
  const vanes: Placement<HillsModel>[] =
    farm.model === 'windmill' ? [{ ...farm, model: 'vanes', y: farm.y + WINDMILL_HEIGHT, roll: time_s * 2.6 }] : [];
  const strew = (model: HillsModel, count: number, nearest: number, furthest: number): Placement<HillsModel>[] =>
    Array.from({ length: count }, () =>
      standing(model, eitherWay(random()) * random(nearest, furthest), anyZ(), random(0, TURN), random(0.85, 1.35)),
    ).filter(
      ({ x, z }) =>
        Math.abs(x - pathAt(z)) > (model === 'copse' ? BERTH : BERTH * 0.6) &&
        Math.hypot(x - farm.x, z - farm.z) > BERTH,
    );
  const gather = (model: HillsModel, count: number, spread: number): Placement<HillsModel>[] => {
    const z = anyZ();
    const x = pathAt(z) - farmSide * random(4, 16);
    return Array.from({ length: count }, () =>
      standing(model, x + random(-spread, spread), z + random(-spread, spread), random(0, TURN)),
    );
  };
  return [
    farm,
    ...vanes,
    ...strew('gum', 13, 0, 75),
    ...strew('copse', 17, 65, 132),
    ...strew('boulders', 8, 0, 90),
    ...gather('sheep', 20, 10),
    ...gather('bale', 6, 14),
  ];
}

export function hillsCourse(seed: string): Course<HillsModel> {
  const start = seededRandom(seed)(0, PERIOD);
  const pathAt = (z: number): number => ARC.sideways * arcAt(seed, (start - z) / SPEED);
  const poseAt = (time_s: number, calm: boolean): Pose => {
    const arc = arcAt(seed, time_s);
    const level = { x: ARC.sideways * arc, y: GROUND_CLEARANCE, z: start - SPEED * time_s, heading: 0 };
    const pose = weaving(
      { ...level, yaw: -ARC.yaw * arc, pitch: -0.05, roll: softened(-ARC.roll * arc, calm) },
      time_s,
      WEAVE,
    );
    return { ...pose, y: pose.y + hillsHeight(pose.x, pose.z) };
  };
  const stripAt = (strip: number, time_s: number): Placement<HillsModel>[] => [
    { model: STRIPS[modulo(strip, STRIPS.length)], x: 0, y: 0, z: (strip + 0.5) * STRIP_LENGTH, radius: LAND_WIDTH },
    ...dressStrip(seededRandom(`${seed}/${strip}`), strip, pathAt, time_s),
  ];
  const mobAt = (index: number, time_s: number): Placement<HillsModel>[] => {
    const random = seededRandom(`${seed}/mob/${index}`);
    const crosses_s = (index + 0.5) * MOB_GAP_S;
    const z = start - SPEED * crosses_s - MOB_CROSSES_AHEAD;
    const crossing = { x: pathAt(z), z, heading: eitherWay(random()) * random(1, 1.4) };
    return mob(random, crossing, time_s - crosses_s, hillsHeight).filter(({ x }) => Math.abs(x) < LAND_WIDTH / 2);
  };
  return {
    range: RANGE,
    poseAt,
    placementsAt(time_s) {
      const camera = poseAt(time_s, false);
      const firstMob = Math.floor(time_s / MOB_GAP_S) - 1;
      const kangaroos = Array.from({ length: MOBS_AT_ONCE }, (_, later) => mobAt(firstMob + later, time_s)).flat();
      const land = chunksAhead(camera.z, RANGE, STRIP_LENGTH).flatMap((strip) => stripAt(strip, time_s));
      return [
        ...thunderhead(seededRandom(`${seed}/storm`), camera),
        ...inSight(camera, RANGE, [...land, ...kangaroos]),
      ];
    },
  };
}
