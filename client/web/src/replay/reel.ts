// Reads a recording at any tick, with the decoder that live play uses.
import { interpolate } from '../match/interpolate';
import { applyEvent } from '../match/match_state';
import type { MatchState } from '../match/match_state';
import type { Playback } from '../match/playback';
import { FrameDecoder } from '../protocol/frame_decoder';
import type { MatchEvent } from '../protocol/messages';
import type { Frame } from '../protocol/model';
import type { Recording, Run } from './recording';

export class Reel {
  private readonly decoder = new FrameDecoder();
  private run: Run | null = null;
  private decoded: Frame[] = [];
  /** How many of the run's frames have been tried. */
  private tried = 0;
  private match: MatchState;
  private eventsPassed = 0;

  constructor(private readonly recording: Recording) {
    this.match = recording.opening;
  }

  /** Moves on to `tick`, and gives the events on the way. */
  play(tick: number): Playback {
    const events = this.passEvents(tick);
    return { match: this.match, frame: this.frameAt(tick), events };
  }

  /** Goes to `tick`, in either direction, passing events in silence. */
  jump(tick: number): void {
    this.match = this.recording.opening;
    this.eventsPassed = 0;
    this.passEvents(tick);
  }

  frameAt(tick: number): Frame | null {
    const { runs } = this.recording;
    if (runs.length === 0) {
      return null;
    }
    const index = this.recording.runAt(tick);
    const frames = this.decodeUntil(runs[index], tick);
    const after = frames.findIndex((frame) => frame.tick > tick);
    if (after === 0) {
      return frames[0];
    }
    const from = frames[(after < 0 ? frames.length : after) - 1];
    const following = runs.at(index + 1);
    const to = after < 0 ? following && new FrameDecoder().decode(following.frames[0]) : frames[after];
    return to ? interpolate(from, to, tick) : from;
  }

  private passEvents(tick: number): MatchEvent[] {
    const { events, isFinished, lastTick } = this.recording;
    // The result comes a tick or so after the last frame.
    const until = isFinished && tick >= lastTick ? Infinity : tick;
    const first = this.eventsPassed;
    while (this.eventsPassed < events.length && events[this.eventsPassed].tick <= until) {
      this.match = applyEvent(this.match, events[this.eventsPassed++]);
    }
    return events.slice(first, this.eventsPassed);
  }

  private decodeUntil(run: Run, tick: number): Frame[] {
    if (run !== this.run) {
      this.run = run;
      this.decoded = [];
      this.tried = 0;
    }
    while (this.tried < run.frames.length && (this.decoded.at(-1)?.tick ?? -Infinity) <= tick) {
      try {
        this.decoded.push(this.decoder.decode(run.frames[this.tried++]));
      } catch {
        // A malformed delta costs the picture up to the next keyframe, and no more.
      }
    }
    return this.decoded;
  }
}
