// Shows each blow-out again in slow motion. Corners that go one after another share a repeat.
import type { Playback } from '../match/playback';
import { TICKS_PER_MS, TICKS_PER_SECOND } from '../protocol/messages';
import type { MatchEvent } from '../protocol/messages';
import type { Recording } from '../replay/recording';
import { Reel } from '../replay/reel';

export const REPEAT_SPEED = 0.35;
const LEAD_IN_TICKS = 0.6 * TICKS_PER_SECOND;
const FOLLOW_THROUGH_TICKS = 0.7 * TICKS_PER_SECOND;
/** The blow-out is left to sink in at full speed first. */
const WAIT_TICKS = 1.6 * TICKS_PER_SECOND;

export type BlowOut = Extract<MatchEvent, { kind: 'break' }>;

export interface Repeat extends Playback {
  blowOut: BlowOut;
}

export class Repeats {
  private readonly reel: Reel;
  /** Each list is one repeat's blow-outs. The first is on screen while `tick` is set. */
  private queue: BlowOut[][] = [];
  private tick: number | null = null;

  constructor(private readonly recording: Recording) {
    this.reel = new Reel(recording);
  }

  get isShowing(): boolean {
    return this.tick !== null;
  }

  note(events: MatchEvent[]): void {
    for (const event of events) {
      if (event.kind === 'break') {
        const chain = this.queue.at(-1);
        if (chain && event.tick - chain[chain.length - 1].tick <= WAIT_TICKS) {
          chain.push(event);
        } else {
          this.queue.push([event]);
        }
      }
    }
  }

  clear(): void {
    this.queue = [];
    this.tick = null;
  }

  /** The repeat to draw, if one is due. `now` is the tick that the match has reached. */
  advance(elapsed_ms: number, now: number): Repeat | null {
    const chain = this.queue.at(0);
    if (!chain) {
      return null;
    }
    const last = chain[chain.length - 1];
    const { isFinished, lastTick, firstTick } = this.recording;
    if (this.tick !== null) {
      this.tick += elapsed_ms * TICKS_PER_MS * REPEAT_SPEED;
    } else if (now >= last.tick + WAIT_TICKS || (isFinished && now >= lastTick)) {
      this.tick = Math.max(chain[0].tick - LEAD_IN_TICKS, firstTick);
      this.reel.jump(this.tick);
    } else {
      return null;
    }
    const { tick } = this;
    if (tick >= Math.min(last.tick + FOLLOW_THROUGH_TICKS, lastTick)) {
      this.queue.shift();
      this.tick = null;
      return null;
    }
    return {
      ...this.reel.play(tick),
      blowOut: chain.find((event) => tick < event.tick + FOLLOW_THROUGH_TICKS) ?? last,
    };
  }
}
