import type { Yard } from '../protocol/model';

export function groundHeight(yard: Pick<Yard, 'mounds'>, x: number, z: number): number {
  let sum = 0;
  for (const { center, radius, height } of yard.mounds) {
    const rise = 1 - ((x - center[0]) ** 2 + (z - center[1]) ** 2) / radius ** 2;
    if (rise > 0) {
      sum += height * rise * rise;
    }
  }
  return sum;
}
