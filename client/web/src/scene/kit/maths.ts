import { MathUtils } from 'three';

export const TURN = 2 * Math.PI;

export function share(value: number): number {
  return MathUtils.clamp(value, 0, 1);
}

/** The share of the way to its goal that something eased covers in this time. */
export function easing(elapsed_s: number, lag_s: number): number {
  return 1 - Math.exp(-elapsed_s / lag_s);
}
