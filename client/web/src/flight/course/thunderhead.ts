// A storm on the skyline, toward −z. It is so far off that it keeps its place in the sky as the camera moves.
import { TURN } from '../../maths';
import type { Random } from '../../scene/kit/random';
import type { Placement } from './course';

export type ThunderheadModel = 'farCloud' | 'downpour';

const DISTANCE = 700;
/** From the front to the back: a long shelf, a column, and the anvil that it spreads into. */
const TIERS = [
  { puffs: 6, x: 0, y: 95, pitch: 230, width: 250, height: 62 },
  { puffs: 5, x: 0, y: 135, pitch: 170, width: 170, height: 85 },
  { puffs: 4, x: -20, y: 185, pitch: 115, width: 125, height: 85 },
  { puffs: 3, x: -10, y: 235, pitch: 100, width: 110, height: 85 },
  { puffs: 2, x: 10, y: 280, pitch: 100, width: 110, height: 75 },
  { puffs: 3, x: 90, y: 318, pitch: 140, width: 210, height: 46 },
];

export function thunderhead(random: Random, camera: { x: number; z: number }): Placement<ThunderheadModel>[] {
  const z = camera.z - DISTANCE;
  const clouds = TIERS.flatMap(({ puffs, x, y, pitch, width, height }) =>
    Array.from({ length: puffs }, (_, puff): Placement<ThunderheadModel> => {
      const across = x + (puff - (puffs - 1) / 2 + random(-0.2, 0.2)) * pitch;
      return {
        model: 'farCloud',
        x: camera.x + across,
        y: y + random(-0.15, 0.15) * height,
        z,
        yaw: random(0, TURN),
        scale: [width, height, 1],
      };
    }),
  );
  return [...clouds, { model: 'downpour', x: camera.x, y: 45, z, scale: [640, 125, 1] }];
}
