// Cloud, hail and dust. Each is about 1 in radius.
import type { Mesher } from '../../scene/kit/mesher';
import { TURN } from '../../scene/kit/maths';
import type { Random } from '../../scene/kit/random';
import type { Prop } from './prop';

const WHITE = 0xffffff;

/** A heap of puffs with a level base, which stays inside a sphere of radius 1. */
function addHeap(mesher: Mesher, random: Random, puffs: number, height: number): void {
  for (let puff = 0; puff < (mesher.coarse ? puffs / 2 : puffs); puff++) {
    const rise = random() ** 1.5;
    const size = random(0.2, 0.34);
    const [heading, out] = [puff * 2.4, Math.sqrt(random()) * 0.6 * (1 - 0.75 * rise)];
    mesher.blob([Math.cos(heading) * out, (rise - 0.35) * height, Math.sin(heading) * out], [size, size * (0.6 + 0.35 * rise), size], WHITE, 12, [0, random(0, TURN), 0]);
  }
}

export const CLOUD: Prop = { paint: 'cloud', build: (mesher, random) => addHeap(mesher, random, 16, 0.35) };
export const TOWER: Prop = { paint: 'cloud', seed: 'tower', build: (mesher, random) => addHeap(mesher, random, 20, 0.8) };

/** A storm on the skyline: a long dark shelf, and a column that spreads into an anvil. */
export const THUNDERHEAD: Prop = {
  paint: 'farCloud',
  build(mesher, random) {
    for (let x = -1.7; x < 1.7; x += 0.07) {
      const size = random(0.14, 0.24) * (1.15 - 0.3 * Math.abs(x));
      mesher.blob([x, random(0.1, 0.42 - 0.14 * Math.abs(x)), random(0, 0.2)], [size * 1.5, size * 0.8, size], WHITE, 14);
    }
    for (let puff = 0; puff < 46; puff++) {
      const [rise, size] = [random(), random(0.09, 0.18)];
      mesher.blob([0.12 * rise + random(-1, 1) * (0.62 - 0.42 * rise), 0.38 + 0.42 * rise, random(-0.1, 0.1)], [size * 1.15, size, size], WHITE, 14);
    }
    for (let puff = 0; puff < 9; puff++) {
      mesher.blob([puff * 0.12 - 0.22, 0.9 + puff * 0.008 + random(-0.02, 0.02), -0.05], [0.28, 0.11 - puff * 0.008, 0.2], WHITE, 14);
    }
  },
};

export const HAIL: Prop = { paint: 'ice', build: (mesher) => mesher.blob([0, 0, 0], [1, 1, 1], 0xe3f4ff, 6) };

export const DUST: Prop = { paint: 'dust', build: (mesher) => mesher.blob([0, 0, 0], [1, 1, 1], 0xe6c08a, 8) };
