// Draws one moment of one flight. It knows nothing of the canvas or the match.
import { MathUtils, Matrix4, PerspectiveCamera, Quaternion, Scene, Vector2, Vector3, type WebGLRenderer } from 'three';
import { disposeMeshes, Studio } from '../../scene/kit/studio';
import { SunShadow } from '../../scene/kit/sun_shadow';
import { type Course, offsetFrom, type Pose } from '../course/course';
import { sineSquared } from '../course/easing';
import type { FlightCue } from '../director';
import { SCENES } from '../scenes';
import { createBackdrop } from './backdrop';
import { LOOKS } from './looks';
import { createPaints } from './paints';
import { Props } from './props';
import { Veil } from './veil';
import { Weather } from './weather';

const FADE_S = 0.6;
/** Degrees across the picture's diagonal, so that no shape of screen sees behind the camera. */
const DIAGONAL_VIEW = 96;
const SHADOW_RADIUS = 85;
const ORIGIN = new Vector3();
/** Which way is up in the shadow map. */
const NORTH = new Vector3(0, 0, -1);

export class FlightStage {
  private readonly studio = new Studio();
  private readonly haze = { value: new Vector2() };
  private readonly props = new Props(createPaints(this.studio, this.haze));
  private readonly weather = new Weather(this.studio);
  private readonly veil = new Veil(this.studio);
  private readonly shadow = new SunShadow(this.studio);
  private readonly scene = new Scene().add(this.props, createBackdrop(this.studio), this.weather, this.veil.mesh);
  private readonly camera = new PerspectiveCamera(60, 1, 0.4, 1500);
  private shadowTexel = 1;
  private flight: { key: string; course: Course } | null = null;

  setDetail(cheap: boolean, shadowTexels: number): void {
    this.studio.setCheap(cheap);
    this.props.setCoarse(cheap);
    this.shadow.setResolution(shadowTexels);
    this.shadowTexel = (2 * SHADOW_RADIUS) / shadowTexels;
  }

  draw(renderer: WebGLRenderer, cue: FlightCue, aspect: number, calm: boolean): void {
    const { time_s, from_s, until_s } = cue;
    const { climate, props } = LOOKS[cue.scene];
    const course = this.courseOf(cue);
    const pose = course.poseAt(time_s, calm);
    this.aim(pose, aspect);
    this.haze.value.set(climate.clearShare, 1).multiplyScalar(course.range);
    this.props.show(props, course.placementsAt(time_s));
    this.weather.show(climate, course, cue, pose, calm);
    this.veil.set(1 - sineSquared(Math.min(time_s - from_s, until_s - time_s) / FADE_S));

    this.shadow.render(renderer, this.scene, this.shadowCenter(pose), SHADOW_RADIUS);
    renderer.setRenderTarget(null);
    renderer.render(this.scene, this.camera);
  }

  dispose(): void {
    disposeMeshes(this.scene);
    this.shadow.dispose();
    this.studio.dispose();
  }

  private courseOf({ scene, seed }: FlightCue): Course {
    const key = `${scene}/${seed}`;
    if (this.flight?.key !== key) {
      this.flight = { key, course: SCENES[scene].course(seed) };
    }
    return this.flight.course;
  }

  private aim({ x, y, z, yaw, pitch, roll }: Pose, aspect: number): void {
    const { camera } = this;
    camera.position.set(x, y, z);
    camera.rotation.set(pitch, yaw, roll, 'YXZ');
    camera.aspect = aspect;
    camera.fov =
      2 * MathUtils.radToDeg(Math.atan(Math.tan(MathUtils.degToRad(DIAGONAL_VIEW / 2)) / Math.hypot(1, aspect)));
    camera.updateProjectionMatrix();
  }

  /** Ahead of the camera. It moves by whole texels, or the edges of shadows would crawl. */
  private shadowCenter(pose: Pose): Vector3 {
    const { x, z } = offsetFrom(pose, 0, SHADOW_RADIUS * 0.7);
    const sun = this.studio.atmosphere.uniforms.uSun.value;
    const fromSun = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(sun, ORIGIN, NORTH));
    const asSunSees = new Vector3(x, 0, z).applyQuaternion(fromSun.clone().invert());
    return asSunSees.divideScalar(this.shadowTexel).round().multiplyScalar(this.shadowTexel).applyQuaternion(fromSun);
  }
}
