// The shapes of springy things, given how far the server says that they are pressed.
import { clamp } from '../../maths';

const STEPS_PER_TURN = 16;
const MIN_STEPS = 8;
const MAX_TURNS = 40;
const MAX_SQUEEZE = 0.85;

export interface Coil {
  length: number;
  pitch: number;
  solid: number;
  bottomedOut: boolean;
  /** Seen from the side, a coil is its points' x and y. */
  points: [x: number, y: number, z: number][];
}

/** A coil pressed to `length`, or as near to that as its wire allows. */
export function coil(given: { length: number; turns: number; radius: number; wire: number }): Coil {
  const turns = clamp(given.turns, 1, MAX_TURNS);
  const solid = turns * given.wire;
  const length = Math.max(given.length, solid);
  const steps = Math.max(MIN_STEPS, Math.round(turns * STEPS_PER_TURN));
  const points = Array.from({ length: steps + 1 }, (_, step): Coil['points'][number] => {
    const angle = (2 * Math.PI * turns * step) / steps;
    return [given.radius * Math.sin(angle), (length * step) / steps, given.radius * Math.cos(angle)];
  });
  return { length, pitch: length / turns, solid, bottomedOut: given.length < solid, points };
}

/** The radii of a ball that keeps its volume. */
export function squash(radius: number, squeeze: number): { rx: number; ry: number } {
  const ry = radius * (1 - clamp(squeeze, 0, MAX_SQUEEZE));
  return { rx: radius * Math.sqrt(radius / ry), ry };
}
