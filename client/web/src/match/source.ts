import type { Input, MatchEvent } from '../protocol/messages';
import type { Frame } from '../protocol/model';
import type { MatchState } from './match_state';

export interface Playback {
  /** As of the drawn time. */
  match: MatchState;
  /** Null until the first frame. */
  frame: Frame | null;
  /** Those that the drawn time has passed since the last call. */
  events: MatchEvent[];
}

/** Where the match on screen comes from: a live stream, or anything else that has frames and events. */
export interface MatchSource {
  /** Null while there is nothing to show yet. */
  advance(now_ms: number): Playback | null;
  /** Called only when `match.role` is `player`. */
  send(input: Input): void;
  dispose(): void;
}
