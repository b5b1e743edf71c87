// Sets the light and the air of a scene, with its rain and lightning, from nothing but the time.
import { Group, Vector3 } from 'three';
import { flashAt, Lightning } from '../../scene/kit/lightning';
import { Rain } from '../../scene/kit/rain';
import type { Studio } from '../../scene/kit/studio';
import { type Course, offsetFrom, type Pose } from '../course/course';
import { strikeAround } from '../course/strikes';
import type { FlightCue } from '../director';
import type { Climate } from './looks';

/** The same in every scene, so that how far the rain has fallen depends on the time alone. */
const SLANT = { slant_x: 0.35, slant_z: 0.5 };
const RAIN_AHEAD = 10;
const BOLT_MODEL_HEIGHT = 70;

export class Weather extends Group {
  private readonly rain: Rain;
  private readonly lightning: Lightning;
  private readonly point = new Vector3();
  private rained_s = 0;

  constructor(private readonly studio: Studio) {
    super();
    this.rain = new Rain(studio);
    this.lightning = new Lightning(studio);
    // After the clouds. Left to sort by depth, their order would depend on the first frame drawn.
    this.lightning.bolt.renderOrder = 3;
    this.add(this.rain.mesh, this.lightning.bolt);
  }

  show(climate: Climate, course: Course, cue: FlightCue, camera: Pose, calm: boolean): void {
    const { atmosphere } = this.studio;
    const { uTime, uDrift, uWind, uFog, uGloom } = atmosphere.uniforms;
    const { time_s } = cue;
    const [sun_x, sun_y, sun_z] = climate.sun;
    const still = { wind_speed: 0, rain: 0, trees: [] };
    atmosphere.follow(
      { ...still, ...SLANT, sun_x, sun_y, sun_z, wind_x: climate.wind * 0.6, wind_z: climate.wind * 0.8, heat: 0 },
      false,
      Infinity,
    );
    for (const [name, [colour, strength]] of Object.entries(climate.lights)) {
      atmosphere.uniforms[name as keyof Climate['lights']].value.setHex(colour).multiplyScalar(strength);
    }
    atmosphere.uniforms.uRain.value = climate.rain;
    uGloom.value = climate.gloom;
    uTime.value = time_s;
    uDrift.value.copy(uWind.value).multiplyScalar(time_s);
    uFog.value.set(10, climate.fog_per_m);

    const { x, z } = offsetFrom(camera, 0, RAIN_AHEAD);
    this.rain.update(this.point.set(x, camera.y, z), time_s - this.rained_s);
    this.rained_s = time_s;
    this.showLightning(climate, course, cue, calm);
  }

  private showLightning({ lightning }: Climate, course: Course, { seed, time_s }: FlightCue, calm: boolean): void {
    const { bolt } = this.lightning;
    const { start_s, bearing, strength } = strikeAround(seed, time_s);
    const flash = lightning && time_s >= start_s ? strength * flashAt(time_s - start_s, calm) : 0;
    this.studio.atmosphere.uniforms.uFlash.value = flash * (lightning?.glare ?? 0);
    bolt.visible = !calm && flash > 0.02;
    if (lightning) {
      const seenFrom = course.poseAt(start_s, calm);
      const heading = seenFrom.heading + bearing;
      const { x, z } = offsetFrom({ ...seenFrom, heading }, 0, lightning.distance);
      bolt.position.set(x, 0, z);
      bolt.rotation.y = heading;
      bolt.scale.set(Math.sign(bearing), 1, 1).multiplyScalar(lightning.height / BOLT_MODEL_HEIGHT);
    }
  }
}
