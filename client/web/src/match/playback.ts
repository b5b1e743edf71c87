import type { MatchEvent } from '../protocol/messages';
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
