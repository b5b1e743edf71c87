export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Radians, the short way round. */
export function lerpAngle(from: number, to: number, share: number): number {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;
}

/** The share of a gap that an exponential approach closes in this time. */
export function easeShare(elapsed_ms: number, time_constant_ms: number): number {
  return 1 - Math.exp(-elapsed_ms / time_constant_ms);
}
