// What every scene works out from its seed and the time: where the camera is, and what stands around it.
import type { Point } from '../../protocol/model';

/** The most copies of one model that can be in sight at once. */
export const MAX_COPIES = 1024;

const CALM_BANK_SHARE = 0.3;
const USUAL_RADIUS = 16;
/** What is a little behind the camera still throws its shadow forward. */
const KEPT_BEHIND = 12;

/** A heading of 0 is toward −z. Headings, yaws and rolls grow to the left. */
export interface Station {
  x: number;
  z: number;
  heading: number;
}

export interface Pose extends Station {
  y: number;
  /** The heading, with the weave on top. */
  yaw: number;
  pitch: number;
  roll: number;
}

export interface Placement<Model extends string = string> {
  model: Model;
  x: number;
  y: number;
  z: number;
  yaw?: number;
  pitch?: number;
  roll?: number;
  scale?: Point;
  /** An sRGB colour that multiplies the model's own. */
  tint?: number;
  /** How far it reaches along the ground, if that is more than a house does. */
  radius?: number;
}

export interface Course<Model extends string = string> {
  /** At this distance along the ground, the fog hides everything. */
  range: number;
  poseAt(time_s: number, calm: boolean): Pose;
  placementsAt(time_s: number): Placement<Model>[];
}

export function evenly(scale: number): Point {
  return [scale, scale, scale];
}

export function eitherWay(chance: number): number {
  return chance < 0.5 ? -1 : 1;
}

export function softened(bank: number, calm: boolean): number {
  return calm ? bank * CALM_BANK_SHARE : bank;
}

/** The point this far to the right of a station and ahead of it. */
export function offsetFrom({ x, z, heading }: Station, right: number, ahead = 0): { x: number; z: number } {
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return { x: x + right * cos - ahead * sin, z: z - right * sin - ahead * cos };
}

export function aheadOf({ x, z, heading }: Station, point: { x: number; z: number }): number {
  return (x - point.x) * Math.sin(heading) + (z - point.z) * Math.cos(heading);
}

/** Adds a pilot's small corrections, of at most `reach` metres sideways and half that up and down. */
export function weaving(pose: Pose, time_s: number, reach: number): Pose {
  const sideways = 0.7 * Math.sin(time_s * 0.63) + 0.3 * Math.sin(time_s * 1.37);
  return {
    ...pose,
    ...offsetFrom(pose, reach * sideways),
    y: pose.y + 0.5 * reach * Math.sin(time_s * 0.83),
    yaw: pose.yaw - 0.02 * Math.cos(time_s * 0.63),
  };
}

/** Leaves out whatever is wholly lost in the fog, or well behind the camera. */
export function inSight<Model extends string>(
  camera: Station,
  range: number,
  placements: Placement<Model>[],
): Placement<Model>[] {
  return placements.filter((placement) => {
    const { x, z, radius = USUAL_RADIUS } = placement;
    return (
      Math.hypot(x - camera.x, z - camera.z) < range + radius && aheadOf(camera, placement) > -KEPT_BEHIND - radius
    );
  });
}

/** For land in chunks along z, where chunk n starts at n × `length`: those that a camera flying toward −z may see. */
export function chunksAhead(z: number, range: number, length: number): number[] {
  const first = Math.floor((z - range - 2 * USUAL_RADIUS) / length);
  return Array.from({ length: Math.floor((z + 3 * USUAL_RADIUS) / length) - first + 1 }, (_, i) => first + i);
}

export function modulo(value: number, period: number): number {
  return ((value % period) + period) % period;
}
