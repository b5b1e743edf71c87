// Animals that are running from the storm too.
import { TURN } from '../../maths';
import type { Random } from '../../scene/kit/random';
import { evenly, modulo, offsetFrom, type Placement, type Station } from './course';

export type BirdModel = 'bird' | 'wing';

const HOP_S = 0.62;
const HOP_HEIGHT = 0.85;
const HOP_SPEED = 5.5;
const MOB_SIZE = 9;

/** Birds flying toward −z, spread around a point. */
export function flock(
  random: Random,
  center: { x: number; y: number; z: number },
  count: number,
  time_s: number,
): Placement<BirdModel>[] {
  return Array.from({ length: count }).flatMap((): Placement<BirdModel>[] => {
    const phase = random(0, 100);
    const beat = Math.sin(time_s * random(9, 12) + phase);
    const veer = time_s * 0.9 + phase;
    const at = {
      x: center.x + random(-5, 5) + Math.sin(veer),
      y: center.y + random(-1.2, 1.2) - 0.06 * beat,
      z: center.z + random(-8, 8),
    };
    const [yaw, bank] = [-0.15 * Math.cos(veer), 0.25 * Math.sin(veer)];
    const lift = 0.15 + 0.65 * beat;
    return [
      { model: 'bird', ...at, yaw, roll: bank },
      { model: 'wing', ...at, yaw, roll: bank + lift },
      { model: 'wing', ...at, yaw, roll: bank + Math.PI - lift },
    ];
  });
}

/** Kangaroos that bound through a station, on its heading, at time 0. */
export function mob(
  random: Random,
  through: Station,
  time_s: number,
  groundAt: (x: number, z: number) => number,
): Placement<'kangaroo'>[] {
  return Array.from({ length: MOB_SIZE }, () => {
    const { x, z } = offsetFrom(through, random(-6, 6), random(-9, 9) + HOP_SPEED * time_s);
    const hop = modulo(time_s / HOP_S + random(), 1);
    const y = groundAt(x, z) + 4 * HOP_HEIGHT * hop * (1 - hop);
    return {
      model: 'kangaroo',
      x,
      y,
      z,
      yaw: through.heading,
      pitch: 0.22 * Math.sin(TURN * hop) - 0.15,
      scale: evenly(random(1, 1.6)),
    };
  });
}
