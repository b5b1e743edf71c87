// The spectator's flights, on a canvas of their own.
import { TICKS_PER_SECOND } from '../protocol/messages';
import { Canvas, type Detail } from '../scene/kit/canvas';
import type { Quality, RenderStats, ViewOptions } from '../scene/view';
import { type Cue, cueAt, cueOfScene, type MatchSoFar } from './director';
import { FlightStage } from './draw/stage';
import type { SceneName } from './scenes';

export type FlightOptions = Pick<ViewOptions, 'quality' | 'calm'>;

/** Lower than the yard's, which is drawn at the same time. */
const QUALITIES: Record<Quality, Detail> = {
  low: { maxPixels: 0.25e6, shadowTexels: 1, cheap: true },
  medium: { maxPixels: 1.6e6, shadowTexels: 1536, cheap: false },
  high: { maxPixels: 4e6, shadowTexels: 2560, cheap: false },
};

export class Flights {
  private readonly canvas: Canvas;
  private readonly stage = new FlightStage();
  private forced: { scene: SceneName; time_s?: number } | null = null;

  /** Throws when there is no WebGL. The picture follows the element's CSS size. */
  constructor(
    element: HTMLCanvasElement,
    private options: FlightOptions,
  ) {
    const look = { alpha: true, antialias: !QUALITIES[options.quality].cheap };
    this.canvas = new Canvas(element, look, () => this.stage.dispose());
    this.setOptions(options);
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
  draw(lookSeed: string, match: MatchSoFar, tick: number): Cue {
    const { forced, canvas, options } = this;
    const cue = forced
      ? cueOfScene(lookSeed, forced.scene, forced.time_s ?? tick / TICKS_PER_SECOND)
      : cueAt(lookSeed, match, tick);
    if (!cue.atYard && !canvas.isLost) {
      const { width, height } = canvas.beginPicture(QUALITIES[options.quality].maxPixels);
      this.stage.draw(canvas.renderer, cue, width / height, options.calm);
    }
    return cue;
  }

  stats(): RenderStats {
    return this.canvas.stats();
  }

  dispose(): void {
    this.canvas.dispose();
  }
}
