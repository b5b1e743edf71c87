import type { Ground } from '../../protocol/model';
import type { Mesher } from './mesher';
import { PALETTE } from './palette';
import { pick, type Random } from './random';

export type HeightAt = (x: number, z: number) => number;

const HEIGHT = 1.65;
const PALING_PITCH = 0.24;
const PALINGS_PER_BAY = 10;

/** A paling fence that follows the ground. Its posts and rails are on the right, going from `from`. */
export function addFence(mesher: Mesher, random: Random, from: Ground, to: Ground, heightAt: HeightAt): void {
  const [dx, dz] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dz);
  const bays = Math.max(1, Math.round(length / (PALING_PITCH * PALINGS_PER_BAY)));
  const bay = length / bays;
  const pitch = bay / PALINGS_PER_BAY;
  const groundAt = (along: number): number =>
    heightAt(from[0] + (dx * along) / length, from[1] + (dz * along) / length);
  mesher.within([from[0], 0, from[1]], Math.atan2(-dz, dx), () => {
    for (let x = pitch / 2; x < length; x += pitch) {
      const finish = { colour: pick(random, PALETTE.palings), mottle: 0.3 };
      const [foot, top] = [groundAt(x) - 0.1, groundAt(x) + HEIGHT + random(-0.04, 0.04)];
      const [left, right] = [x - pitch * 0.46, x + pitch * 0.46];
      const outline = [
        [left, foot],
        [right, foot],
        [right, top - 0.07],
        [x, top],
        [left, top - 0.07],
      ];
      mesher.face(
        outline.map(([u, y]) => [u, y, 0.012]),
        finish,
      );
      mesher.face(
        outline.reverse().map(([u, y]) => [u, y, -0.012]),
        finish,
      );
    }
    for (let post = 0; post <= bays; post++) {
      const [x, y] = [post * bay, groundAt(post * bay)];
      mesher.box([x, y + 0.8, 0.06], [0.14, 1.8, 0.14], PALETTE.darkTimber);
      const climb = groundAt(x + bay) - y;
      for (const rail of post < bays ? [0.4, 1.3] : []) {
        mesher.box([x + bay / 2, y + climb / 2 + rail, 0.05], [bay, 0.09, 0.07], PALETTE.timber, [
          0,
          0,
          Math.atan2(climb, bay),
        ]);
      }
    }
  });
}
