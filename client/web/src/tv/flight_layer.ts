// Shows the drone's flights on a canvas behind the yard's, which shrinks to an inset meanwhile.
import type { App } from '../app/app';
import type { FlightCue, MatchSoFar } from '../flight/director';
import { cueAt } from '../flight/director';
import type { Flights } from '../flight/flights';
import type { SceneName } from '../flight/scenes';
import { el } from '../ui/dom';

export class FlightLayer {
  private readonly canvas = el('canvas', { id: 'flight', 'aria-hidden': 'true' });
  private flights: Flights | null = null;
  private loading = false;
  private disposed = false;
  private applied = '';

  /** With `forced`, it is that scene whatever the match is doing, and held still if there is a `time_s`. */
  constructor(
    private readonly app: App,
    private readonly forced?: { scene: SceneName; time_s?: number },
  ) {
    this.canvas.addEventListener('animationend', () => document.body.classList.remove('landing'));
  }

  /** Whether a flight is due, and can be drawn. The first yes waits for the flights' code. */
  isDue(lookSeed: string, match: MatchSoFar, tick: number): boolean {
    const due = this.forced !== undefined || !cueAt(lookSeed, match, tick).atYard;
    if (due && !this.loading) {
      this.loading = true;
      this.load().catch(() => undefined); // Without flights there is still the yard.
    }
    return due && this.flights !== null;
  }

  /** When a flight ends, for whatever reason, the inset grows over its last picture. */
  setShown(shown: boolean): void {
    const { classList } = document.body;
    if (shown !== classList.contains('in-flight')) {
      classList.toggle('in-flight', shown);
      classList.toggle('landing', !shown);
    }
  }

  draw(lookSeed: string, match: MatchSoFar, tick: number): FlightCue | null {
    const { flights } = this;
    if (!flights) {
      return null;
    }
    const options = this.app.stage.options();
    if (JSON.stringify(options) !== this.applied) {
      this.applied = JSON.stringify(options);
      flights.setOptions(options);
    }
    const cue = flights.draw(lookSeed, match, tick);
    return cue.atYard ? null : cue;
  }

  dispose(): void {
    this.disposed = true;
    document.body.classList.remove('in-flight', 'landing');
    this.flights?.dispose();
    this.canvas.remove();
  }

  private async load(): Promise<void> {
    const { Flights } = await import('../flight/flights');
    if (!this.disposed) {
      this.flights = new Flights(this.canvas, this.app.stage.options());
      this.flights.force(this.forced?.scene ?? null, this.forced?.time_s);
      document.body.prepend(this.canvas);
    }
  }
}
