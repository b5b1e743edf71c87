// Things strewn along a track. Each is set down square to the heading at its own station, so the field bends with every turn.
import type { Point } from '../../protocol/model';
import { type Random, seededRandom } from '../../scene/kit/random';
import { aheadOf, offsetFrom, type Placement } from './course';
import { sineSquared } from './easing';
import type { Track } from './track';

/** A bend brings far stations near, so pieces are set down this many ranges along the track. */
const SPAWN_RANGES = 1.9;
/** Beyond its range a piece shrinks to nothing, over this share of the range. */
const SHRINK_SHARE = 0.2;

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

export class Field<Model extends string> {
  private spawned = new Map<number, Shape<Model> & { right: number; y: number }>();

  constructor(
    private readonly seed: string,
    private readonly track: Track,
    private readonly altitude: number,
    readonly layer: Layer<Model>,
  ) {}

  /** `flown_s` is how far along the track the camera is, if it has not kept to the track's speed. */
  piecesAt(time_s: number, flown_s = time_s): Piece<Model>[] {
    const { track, spawned: before } = this;
    const { spacing, range, halfWidth, drift = 0 } = this.layer;
    const camera = track.at(flown_s);
    const passed = flown_s * track.speed + drift * time_s;
    const pieces: Piece<Model>[] = [];
    this.spawned = new Map();
    for (let index = Math.floor((passed - halfWidth) / spacing); index * spacing < passed + range * SPAWN_RANGES; index++) {
      const spawn = before.get(index) ?? this.spawn(index);
      this.spawned.set(index, spawn);
      const { model, right, y, scale, tint, radius, yaw = 0, pitch = 0, roll = 0, tumble = 0 } = spawn;
      const station = track.at((index * spacing - drift * time_s) / track.speed);
      const at = offsetFrom(station, right);
      const size = 1 - sineSquared((Math.hypot(at.x - camera.x, at.z - camera.z) - radius - range) / (range * SHRINK_SHARE));
      if (size > 0 && aheadOf(camera, at) > -2 * radius - 4) {
        // Each axis surges and stalls at its own pace, so that the tumbling never repeats.
        const spun = (pace: number): number => tumble * (time_s * pace + 0.7 * Math.sin(time_s * (2.3 - pace) + index * pace));
        const turn = { yaw: station.heading + yaw + spun(0.4), pitch: pitch + spun(1), roll: roll + spun(0.7) };
        pieces.push({ index, model, x: at.x, y, z: at.z, tint, radius, scale: [scale[0] * size, scale[1] * size, scale[2] * size], ...turn });
      }
    }
    return pieces;
  }

  private spawn(index: number): Shape<Model> & { right: number; y: number } {
    const { layer, altitude } = this;
    const random = seededRandom(`${this.seed}/${layer.name}/${index}`);
    const shape = layer.shape(random);
    const y = random(...layer.heights);
    const clear = Math.sqrt(Math.max(0, (layer.tube + shape.radius) ** 2 - (y - altitude) ** 2));
    return { ...shape, y, right: random(clear, layer.halfWidth) * (index % 2 === 0 ? 1 : -1) };
  }
}
