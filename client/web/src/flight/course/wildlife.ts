// Animals that are running from the storm too.
import { type Random } from '../../scene/kit/random';
import { evenly, type Placement } from './course';

export type BirdModel = 'bird' | 'wing';

const HOP_S = 0.62;

/** Birds flying toward −z, spread around a point. */
export function flock(random: Random, center: { x: number; y: number; z: number }, count: number, time_s: number): Placement<BirdModel>[] {
  return Array.from({ length: count }).flatMap((): Placement<BirdModel>[] => {
    const phase = random(0, 100);
    const beat = Math.sin(time_s * random(9, 12) + phase);
    const veer = time_s * 0.9 + phase;
    const at = { x: center.x + random(-5, 5) + Math.sin(veer), y: center.y + random(-1.2, 1.2) - 0.06 * beat, z: center.z + random(-8, 8) };
    const [yaw, bank] = [-0.15 * Math.cos(veer), 0.25 * Math.sin(veer)];
    const lift = 0.15 + 0.65 * beat;
    return [
      { model: 'bird', ...at, yaw, roll: bank },
      { model: 'wing', ...at, yaw, roll: bank + lift },
      { model: 'wing', ...at, yaw, roll: bank + Math.PI - lift },
    ];
  });
}

/** Kangaroos bounding toward −z, spread around a point. */
export function mob(random: Random, center: { x: number; z: number }, count: number, time_s: number, groundAt: (x: number, z: number) => number): Placement<'kangaroo'>[] {
  return Array.from({ length: count }, () => {
    const [x, z] = [center.x + random(-6, 6), center.z + random(-10, 10)];
    const hop = (time_s / HOP_S + random()) % 1;
    const size = random(1, 1.5);
    return { model: 'kangaroo', x, y: groundAt(x, z) + 3.4 * hop * (1 - hop), z, pitch: 0.22 * Math.sin(2 * Math.PI * hop), scale: evenly(size) };
  });
}
