// Things strewn along a track. Each is set down square to the heading at its own station, so the field bends with every turn.
import type { Point } from '../../protocol/model';
import { type Random, seededRandom } from '../../scene/kit/random';
import { aheadOf, offsetFrom, type Placement, type Station } from './course';
import { sineSquared } from './easing';
import type { Track } from './track';

/** A bend brings far stations near, so pieces are set down this many ranges along the track. */
const SPAWN_RANGES = 1.9;
/** Beyond its range a piece shrinks to nothing, over this share of the range. */
const SHRINK_SHARE = 0.2;
/** The weave turns the camera a little from the heading. */
const KEPT_BEHIND = 4;

export interface Shape<Model extends string> extends Omit<Placement<Model>, 'x' | 'y' | 'z'> {
  scale: Point;
  /** However it is turned, it fits in a sphere this big. */
  radius: number;
  /** Radians a second, for one that tumbles. */
  tumble?: number;
}

export interface Layer<Model extends string> {
  name: string;
  /** Metres of track to each piece. */
  spacing: number;
  range: number;
  halfWidth: number;
  heights: readonly [low: number, high: number];
  /** The radius around the track that no piece reaches into. */
  tube: number;
  /** Metres a second back along the track. Without it, pieces stand still. */
  drift?: number;
  shape(random: Random): Shape<Model>;
}

export interface Piece<Model extends string> extends Placement<Model> {
  /** Its place in the layer's order along the track. */
  index: number;
}

interface Spawn<Model extends string> {
  shape: Shape<Model>;
  right: number;
  y: number;
  /** Where it is. It is worked out once, unless the layer drifts. */
  spot?: Station;
}

export class Field<Model extends string> {
  private readonly spawns = new Map<number, Spawn<Model>>();

  constructor(
    private readonly seed: string,
    private readonly track: Track,
    private readonly altitude: number,
    readonly layer: Layer<Model>,
  ) {}

  /** Far ones first, as what is see-through must be drawn. `flown_s` is for a camera that has slowed down. */
  piecesAt(time_s: number, flown_s = time_s): Piece<Model>[] {
    const { track, spawns } = this;
    const { spacing, range, halfWidth, drift = 0 } = this.layer;
    const camera = track.at(flown_s);
    const passed = flown_s * track.speed + drift * time_s;
    const [first, last] = [
      Math.floor((passed - halfWidth) / spacing),
      Math.floor((passed + range * SPAWN_RANGES) / spacing),
    ];
    for (const index of spawns.keys()) {
      if (index < first || index > last) {
        spawns.delete(index);
      }
    }
    const pieces: Piece<Model>[] = [];
    for (let index = last; index >= first; index--) {
      const spawn = spawns.get(index) ?? this.spawn(index);
      if (!spawn.spot || drift !== 0) {
        const station = track.at((index * spacing - drift * time_s) / track.speed);
        const { x, z } = offsetFrom(station, spawn.right);
        spawn.spot = { x, z, heading: station.heading };
      }
      const { shape, y, spot } = spawn;
      const beyond = Math.hypot(spot.x - camera.x, spot.z - camera.z) - shape.radius - range;
      if (beyond < range * SHRINK_SHARE && aheadOf(camera, spot) > -2 * shape.radius - KEPT_BEHIND) {
        pieces.push(posed(index, shape, spot, y, 1 - sineSquared(beyond / (range * SHRINK_SHARE)), time_s));
      }
    }
    return pieces;
  }

  private spawn(index: number): Spawn<Model> {
    const { layer, altitude } = this;
    const random = seededRandom(`${this.seed}/${layer.name}/${index}`);
    const shape = layer.shape(random);
    const y = random(...layer.heights);
    const clear = Math.sqrt(Math.max(0, (layer.tube + shape.radius) ** 2 - (y - altitude) ** 2));
    const spawn = { shape, y, right: random(clear, layer.halfWidth) * (index % 2 === 0 ? 1 : -1) };
    this.spawns.set(index, spawn);
    return spawn;
  }
}

function posed<Model extends string>(
  index: number,
  shape: Shape<Model>,
  spot: Station,
  y: number,
  size: number,
  time_s: number,
): Piece<Model> {
  const { model, scale, tint, radius, yaw = 0, pitch = 0, roll = 0, tumble = 0 } = shape;
  // Each axis surges and stalls at its own pace, so that the tumbling never repeats.
  const spun = (pace: number): number =>
    tumble && tumble * (time_s * pace + 0.7 * Math.sin(time_s * (2.3 - pace) + index * pace));
  return {
    index,
    model,
    tint,
    radius,
    x: spot.x,
    y,
    z: spot.z,
    yaw: spot.heading + yaw + spun(0.4),
    pitch: pitch + spun(1),
    roll: roll + spun(0.7),
    scale: [scale[0] * size, scale[1] * size, scale[2] * size],
  };
}
