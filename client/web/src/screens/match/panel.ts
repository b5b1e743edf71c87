import type { App } from '../../app/app';
import type { MatchState } from '../../match/match_state';
import type { Send } from '../../protocol/messages';
import type { Frame } from '../../protocol/model';

export interface PanelContext {
  app: App;
  /** As it was when the panel was made. */
  match: MatchState;
  send: Send;
}

/** The interface for one phase of one match. */
export interface Panel {
  readonly element: HTMLElement;
  /** `match` is a new object whenever it has changed. */
  update(match: MatchState, frame: Frame, now_ms: number): void;
}
