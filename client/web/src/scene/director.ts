// The camera. It stays on the south side, and fits each shot into the part of the canvas that panels leave free.
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { clamp, easing, lerp, share } from '../maths';
import type { Ground, Yard } from '../protocol/model';
import { Framing } from './framing';
import type { Insets, Moment, Shot } from './view';

/** Radians below the level, on a wide screen and on a tall one. Low enough to see the bed under the sail. */
const PITCHES: Record<Shot['kind'], [wide: number, tall: number]> = {
  showcase: [0.32, 0.4],
  overview: [0.52, 0.72],
  follow: [0.41, 0.45],
  close: [0.36, 0.42],
};
/** The tangent of half the canvas's height. */
const SLOPES = [0.5, 0.7];
/** A little off square, which shows depth and the twist of the sail. */
const PLAY_YAW = -0.14;
const MAX_YAW = 1.2;
const PITCH_RANGE = [0.1, 1.25];
const ZOOM_RANGE = [0.4, 1.7];
const MIN_FREE_SHARE = 0.25;
const MIN_HEIGHT = 2.2;
/** Keeps some sky above the sail. */
const HEADROOM = 8;
const LAG_S = 0.45;
const SHAKE_LAG_S = 0.22;

export class Director {
  readonly camera = new PerspectiveCamera(50, 1, 1, 420);
  readonly focus = new Vector3();
  distance = 0;
  insets: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
  private readonly framing = new Framing();
  private readonly wantedFocus = new Vector3();
  private readonly subject = new Vector3();
  /** The shot's angles, and the middle of the free area as shares of the canvas. All are eased. */
  private readonly aim = { yaw: 0, pitch: 0, x: 0.5, y: 0.5 };
  private turned = { yaw: 0, pitch: 0, zoom: 1 };
  private shaking = 0;

  resetOrbit(): void {
    this.turned = { yaw: 0, pitch: 0, zoom: 1 };
  }

  orbit(yaw: number, pitch: number, zoom: number): void {
    const { turned, aim } = this;
    turned.yaw = clamp(turned.yaw + yaw, -MAX_YAW, MAX_YAW);
    turned.pitch = clamp(aim.pitch + turned.pitch + pitch, PITCH_RANGE[0], PITCH_RANGE[1]) - aim.pitch;
    turned.zoom = clamp(turned.zoom * zoom, ZOOM_RANGE[0], ZOOM_RANGE[1]);
  }

  shake(metres: number): void {
    this.shaking = Math.max(this.shaking, metres);
  }

  forward(): Ground {
    const yaw = this.aim.yaw + this.turned.yaw;
    return [-Math.sin(yaw), -Math.cos(yaw)];
  }

  /** An endless `elapsed_s` cuts straight to the shot. */
  update(yard: Yard, moment: Moment, width: number, height: number, time_s: number, elapsed_s: number): void {
    const { camera, aim, turned, insets, wantedFocus } = this;
    const { kind } = moment.shot;
    const ease = easing(elapsed_s, LAG_S);
    const tallness = share((1.25 - width / height) / 0.7);
    const freeX = Math.max(MIN_FREE_SHARE, 1 - (insets.left + insets.right) / width);
    const freeY = Math.max(MIN_FREE_SHARE, 1 - (insets.top + insets.bottom) / height);
    aim.x += (Math.min(insets.left / width, 1 - freeX) + freeX / 2 - aim.x) * ease;
    aim.y += (Math.min(insets.top / height, 1 - freeY) + freeY / 2 - aim.y) * ease;
    aim.yaw +=
      ((kind === 'showcase' ? 0.34 * Math.sin(time_s * 0.06 - 0.8) : PLAY_YAW * (1 - tallness)) - aim.yaw) * ease;
    aim.pitch += (lerp(PITCHES[kind][0], PITCHES[kind][1], tallness) - aim.pitch) * ease;
    camera.rotation.set(
      -clamp(aim.pitch + turned.pitch, PITCH_RANGE[0], PITCH_RANGE[1]),
      aim.yaw + turned.yaw,
      0,
      'YXZ',
    );

    const slope = lerp(SLOPES[0], SLOPES[1], tallness);
    this.framing.begin(camera.quaternion, (slope * freeX * width) / height, slope * freeY);
    this.compose(yard, moment);
    this.distance += (this.framing.solve(wantedFocus) * turned.zoom - this.distance) * ease;
    this.focus.lerp(wantedFocus.lerp(this.subject, share((1 - turned.zoom) / (1 - ZOOM_RANGE[0]))), ease);

    this.shaking *= 1 - easing(elapsed_s, SHAKE_LAG_S);
    camera.position.copy(this.focus);
    camera
      .translateZ(this.distance)
      .translateX(this.shaking * Math.sin(time_s * 47))
      .translateY(this.shaking * Math.sin(time_s * 59));
    camera.position.y = Math.max(camera.position.y, MIN_HEIGHT);
    camera.fov = 2 * MathUtils.radToDeg(Math.atan(slope));
    camera.setViewOffset(width, height, (0.5 - aim.x) * width, (0.5 - aim.y) * height, width, height);
    camera.updateMatrixWorld();
  }

  /** Says what must be in the picture, and what zooming closes in on. */
  private compose(yard: Yard, { frame, shot }: Moment): void {
    const { framing, subject } = this;
    if (shot.kind === 'close') {
      subject.fromArray(shot.at);
      framing.include(subject.x, subject.y, subject.z, 3.5);
      return;
    }
    const { center, size } = yard.bed;
    subject.set(center[0], 1.5, center[1]);
    if (shot.kind === 'overview') {
      framing.include(yard.spawn_at[0], 0.5, yard.spawn_at[1], 0.8);
      for (const { at } of yard.anchors) {
        framing.include(at[0], at[1], at[2], 1.1);
        framing.include(at[0], 0, at[2], 0.2);
      }
      return;
    }
    framing.include(center[0], 1.8, center[1], Math.max(size[0], size[1]) / 2 + 3);
    framing.include(center[0], HEADROOM, center[1] - 3, 0);
    for (const corner of frame.corners) {
      const { at } = yard.anchors[corner.anchor];
      framing.include(at[0], at[1] + 1, at[2], 1);
      framing.include(at[0], 0, at[2], 1);
    }
    for (const player of frame.players) {
      if (shot.kind === 'follow' && player.seat === shot.seat) {
        subject.set(player.x, 1, player.z);
        framing.include(player.x, 1, player.z, 2.4);
      }
    }
  }
}
