// Curves of progress. Each is a function of absolute time, so that no frame depends on the one before.
import { clamp } from '../../maths';

/** How long a turn's rate takes to build, since a bare exponential would start with a jerk. */
const ONSET_S = 0.8;
const DAMPING_S = 0.35;
const DAMPING_STEP_S = 0.1;
const DAMPING_STEPS = 14;

/** From 0 to 1 as `share` does, level at both ends. */
export function sineSquared(share: number): number {
  return Math.sin((Math.PI / 2) * clamp(share, 0, 1)) ** 2;
}

/** From 0 up to 1 and back, as `share` goes from 0 to 1. */
export function swell(share: number): number {
  return Math.sin(Math.PI * clamp(share, 0, 1)) ** 2;
}

/** The area under 1 − exp(−t/τ), from 0 up to this time. */
function areaUnderLag(time_s: number, lag_s: number): number {
  return time_s > 0 ? time_s + lag_s * Math.expm1(-time_s / lag_s) : 0;
}

/** 1 − exp(−t/τ), averaged over the onset so that its slope is continuous. */
export function approach(time_s: number, lag_s: number): number {
  return (areaUnderLag(time_s, lag_s) - areaUnderLag(time_s - ONSET_S, lag_s)) / ONSET_S;
}

/** The rate of change of `angleAt`, as a damper would pass it on. */
export function dampedRate(angleAt: (time_s: number) => number, time_s: number): number {
  let [sum, weights] = [0, 0];
  for (let step = 0; step < DAMPING_STEPS; step++) {
    const ago_s = step * DAMPING_STEP_S;
    const weight = Math.exp(-ago_s / DAMPING_S);
    sum += weight * (angleAt(time_s - ago_s) - angleAt(time_s - ago_s - DAMPING_STEP_S));
    weights += weight;
  }
  return sum / weights / DAMPING_STEP_S;
}
