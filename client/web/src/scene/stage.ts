// Everything that is drawn, and how it follows the frames and events. It knows nothing of the canvas.
import { Scene, Vector3, type WebGLRenderer } from 'three';
import type { Frame, Yard, YardEvent } from '../protocol/model';
import { Crew } from './actors/crew';
import { Debris } from './actors/debris';
import { Director } from './director';
import { Effects } from './effects';
import { Gusts } from './kit/gusts';
import { Lightning } from './kit/lightning';
import { propPaint } from './kit/paint';
import { Rain } from './kit/rain';
import { createSky } from './kit/sky';
import { disposeMeshes, Studio } from './kit/studio';
import { SunShadow } from './kit/sun_shadow';
import { Sail } from './sail/sail';
import type { Moment, ViewOptions } from './view';
import { drapedOverBed } from './yard/garden';
import { Scenery } from './yard/scenery';

/** A longer gap between draws, as in a hidden tab, does not fast-forward what is animated. */
const MAX_STEP_S = 0.25;
const SHAKES: Partial<Record<YardEvent['kind'], number>> = {
  break: 0.22,
  knockdown: 0.12,
  debris_hit: 0.07,
  gust: 0.03,
};
/** How far past the fence shadows reach. Cheap scenery casts none from next door. */
const YARD_SHADOW_MARGIN = 4;
const NEXT_DOOR_SHADOW_MARGIN = 10;
const PLAYER_WINDOW = 1.4;
const SAIL_WINDOW = 5.5;

export class Stage {
  readonly studio = new Studio();
  readonly director = new Director();
  readonly shadow = new SunShadow(this.studio);
  private readonly scene = new Scene();
  private readonly scenery = new Scenery(this.studio);
  private readonly sail = new Sail(this.studio);
  private readonly crew = new Crew(this.studio);
  private readonly debris = new Debris(propPaint(this.studio));
  private readonly effects = new Effects(this.studio);
  private readonly rain = new Rain(this.studio);
  private readonly gusts = new Gusts(this.studio);
  private readonly lightning = new Lightning(this.studio);
  private readonly point = new Vector3();
  /** Null until the yard's first frame. */
  private frame: Frame | null = null;
  private lookSeed = '';
  yard: Yard | null = null;

  constructor(public options: ViewOptions) {
    const { scenery, sail, crew, debris, effects, rain, gusts, lightning } = this;
    this.scene.add(
      createSky(this.studio),
      scenery,
      sail,
      crew,
      debris,
      effects.particles.mesh,
      rain.mesh,
      gusts,
      lightning.bolt,
    );
  }

  setYard(yard: Yard, lookSeed: string): void {
    this.yard = yard;
    this.frame = null;
    this.lookSeed = lookSeed;
    this.scenery.build(yard, lookSeed, this.studio.cheap);
    this.director.resetOrbit();
  }

  setCheap(cheap: boolean): void {
    if (cheap !== this.studio.cheap) {
      this.studio.setCheap(cheap);
      if (this.yard) {
        this.scenery.build(this.yard, this.lookSeed, cheap);
      }
    }
  }

  show(event: YardEvent): void {
    if (event.kind === 'lightning') {
      this.lightning.strike(event.x, event.z, event.strength);
    } else if (event.kind === 'gust') {
      this.gusts.burst();
    } else if (event.kind === 'ping') {
      this.crew.ping(event.seat, event.x, event.z);
    } else if (this.frame) {
      this.effects.show(event, this.frame, this.sail.anchors);
    }
    this.director.shake(this.options.calm ? 0 : (SHAKES[event.kind] ?? 0));
  }

  update(moment: Moment, width: number, height: number): void {
    const { yard, director, point } = this;
    if (!yard) {
      return;
    }
    const frame = { ...moment.frame, nodes: drapedOverBed(yard, moment.frame.nodes) };
    const { atmosphere } = this.studio;
    const step_s = Math.min(moment.elapsed_s, MAX_STEP_S);
    const played_s = step_s * (moment.pace ?? 1);
    const elapsed_s = this.frame ? moment.elapsed_s : Infinity;
    this.frame = frame;
    atmosphere.advance(played_s);
    atmosphere.follow(frame, frame.phase === 'results', elapsed_s);
    director.update(yard, moment, width, height, atmosphere.uniforms.uTime.value, elapsed_s);
    // The fog starts behind the play, however far back the camera has had to stand.
    atmosphere.uniforms.uFog.value.x = director.distance + 5;
    this.keepInSight(yard, moment);

    this.scenery.update(frame);
    this.sail.update(yard, frame, moment.rig, this.options.stress);
    this.crew.update(yard, frame, this.sail.tips, step_s, played_s);
    this.debris.update(frame.debris, atmosphere.uniforms.uWind.value);
    this.effects.update(frame, this.sail.tips, played_s);
    this.lightning.update(step_s, this.options.calm);
    this.gusts.update(director.focus, played_s);
    this.rain.update(
      point.lerpVectors(director.focus, director.camera.position, 3 / director.distance).setY(8.5),
      played_s,
    );
  }

  render(renderer: WebGLRenderer): void {
    const { yard, frame, director, point } = this;
    if (!yard || !frame) {
      return;
    }
    const { center, size } = yard.fence;
    const margin = this.studio.cheap ? YARD_SHADOW_MARGIN : NEXT_DOOR_SHADOW_MARGIN;
    this.sail.renderShelter(renderer, frame);
    this.shadow.render(
      renderer,
      this.scene,
      point.set(center[0], 0, center[1] - 2),
      Math.max(size[0], size[1]) / 2 + margin,
    );
    renderer.setRenderTarget(null);
    renderer.render(this.scene, director.camera);
  }

  /** Frees all that is on the GPU. Another draw would upload it again. */
  dispose(): void {
    disposeMeshes(this.scene);
    this.sail.dispose();
    this.shadow.dispose();
    this.studio.dispose();
  }

  /** Opens whatever is in front of the followed player, and any leaves that are in front of the sail. */
  private keepInSight({ bed }: Yard, { frame, shot }: Moment): void {
    const { uPlayerSight, uSailSight } = this.studio.atmosphere.uniforms;
    uSailSight.value.set(bed.center[0], 2.5, bed.center[1], SAIL_WINDOW);
    uPlayerSight.value.w = 0;
    for (const { seat, x, y, z } of frame.players) {
      if ('seat' in shot && shot.seat === seat) {
        uPlayerSight.value.set(x, y + 0.9, z, PLAYER_WINDOW);
      }
    }
  }
}
