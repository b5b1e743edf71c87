// The spectator's flights, on a canvas of their own.
import { WebGLRenderer } from 'three';
import { TICKS_PER_SECOND } from '../protocol/messages';
import { fitCanvas } from '../scene/kit/canvas';
import type { Quality, View, ViewOptions } from '../scene/view';
import { type Cue, cueAt, cueOfScene, type MatchSoFar } from './director';
import { FlightStage } from './draw/stage';
import type { SceneName } from './scenes';

export type FlightOptions = Pick<ViewOptions, 'quality' | 'calm'>;

/** Lower than the yard's, which is drawn at the same time. */
const QUALITIES: Record<Quality, { maxPixels: number; shadowTexels: number; cheap: boolean }> = {
  low: { maxPixels: 0.25e6, shadowTexels: 1, cheap: true },
  medium: { maxPixels: 1.6e6, shadowTexels: 1536, cheap: false },
  high: { maxPixels: 4e6, shadowTexels: 2560, cheap: false },
};

export class Flights {
  private readonly renderer: WebGLRenderer;
  private readonly stage = new FlightStage();
  private forced: { scene: SceneName; time_s?: number } | null = null;
  /** Handles kept from a lost context would be refused by the restored one. */
  private readonly forgetContext = (): void => this.stage.dispose();

  constructor(
    canvas: HTMLCanvasElement,
    private lookSeed: string,
    private options: FlightOptions,
  ) {
    this.renderer = new WebGLRenderer({ canvas, alpha: true, antialias: !QUALITIES[options.quality].cheap });
    // The count of draw calls includes the shadow's.
    this.renderer.info.autoReset = false;
    this.setOptions(options);
    canvas.addEventListener('webglcontextlost', this.forgetContext);
  }

  /** For the next match. Nothing is rebuilt. */
  setSeed(lookSeed: string): void {
    this.lookSeed = lookSeed;
  }

  setOptions(options: FlightOptions): void {
    const { cheap, shadowTexels } = QUALITIES[options.quality];
    this.options = options;
    this.stage.setDetail(cheap, shadowTexels);
  }

  /** Repeats one scene in any phase, or holds it still at `time_s`. Null hands back to the director. */
  force(scene: SceneName | null, time_s?: number): void {
    this.forced = scene && { scene, time_s };
  }

  /** Draws the flight at this tick, which may be fractional. When the viewer belongs at the yard, it draws nothing. */
  draw(match: MatchSoFar, tick: number): Cue {
    const { forced, lookSeed, renderer, options } = this;
    const cue = forced
      ? cueOfScene(lookSeed, forced.scene, forced.time_s ?? tick / TICKS_PER_SECOND)
      : cueAt(lookSeed, match, tick);
    if (!cue.atYard && !renderer.getContext().isContextLost()) {
      const { width, height } = fitCanvas(renderer, QUALITIES[options.quality].maxPixels);
      renderer.info.reset();
      this.stage.draw(renderer, cue, width / height, options.calm);
    }
    return cue;
  }

  stats(): ReturnType<View['stats']> {
    const { render, memory, programs } = this.renderer.info;
    return {
      drawCalls: render.calls,
      geometries: memory.geometries,
      textures: memory.textures,
      programs: programs?.length ?? 0,
    };
  }

  dispose(): void {
    this.renderer.domElement.removeEventListener('webglcontextlost', this.forgetContext);
    this.stage.dispose();
    this.renderer.dispose();
  }
}

/** Throws when there is no WebGL. The picture follows the canvas's CSS size. */
export function createFlights(canvas: HTMLCanvasElement, lookSeed: string, options: FlightOptions): Flights {
  return new Flights(canvas, lookSeed, options);
}
