// A match's events and packed frames, from a file or as they arrive. Frames stay packed: an hour is some 20 MB.
import type { MatchEvent, Welcome } from '../protocol/messages';

/** A keyframe and the deltas that depend on it. */
export interface Run {
  tick: number;
  frames: Uint8Array[];
}

export class Recording {
  readonly runs: Run[] = [];
  readonly events: MatchEvent[] = [];
  /** The match before any of its events. */
  readonly opening: Welcome;
  /** Of the newest frame. */
  lastTick = 0;

  constructor(welcome: Welcome) {
    this.opening = { ...welcome, role: 'spectator', seq: 0, result: undefined };
  }

  get firstTick(): number {
    return this.runs.at(0)?.tick ?? 0;
  }

  get isFinished(): boolean {
    return this.events.at(-1)?.kind === 'result';
  }

  /** A stream that starts again repeats its last keyframe, which then replaces what followed it. */
  addKeyframe(packed: Uint8Array, tick: number): void {
    while ((this.runs.at(-1)?.tick ?? -1) >= tick) {
      this.runs.pop();
    }
    this.runs.push({ tick, frames: [packed] });
  }

  addDelta(packed: Uint8Array): void {
    this.runs.at(-1)?.frames.push(packed);
  }

  /** Forgets the events that a recovered server has taken back. */
  keepEventsUpTo(seq: number): void {
    while ((this.events.at(-1)?.seq ?? -1) > seq) {
      this.events.pop();
    }
  }

  /** The index of the last run that starts at or before `tick`, or else of the first. */
  runAt(tick: number): number {
    let low = 0;
    let high = this.runs.length - 1;
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.runs[middle].tick <= tick) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
