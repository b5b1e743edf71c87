// Acts a match's events out, for players and spectators alike.
import type { App } from '../../app/app';
import type { MatchState } from '../../match/match_state';
import { TICKS_PER_SECOND } from '../../protocol/messages';
import type { MatchEvent } from '../../protocol/messages';
import type { Frame, YardEvent } from '../../protocol/model';
import type { NameTags } from './name_tags';

/** Events older than this, as after a reload, are past acting out. */
const STALE_TICKS = 2 * TICKS_PER_SECOND;

export function isInYard(event: MatchEvent): event is MatchEvent & YardEvent {
  return !['phase', 'crew', 'rig', 'result'].includes(event.kind);
}

export function actOut(app: App, tags: NameTags, events: MatchEvent[], match: MatchState, frame: Frame): void {
  if (document.hidden || !app.stage.picture) {
    return;
  }
  for (const event of events.filter(isInYard)) {
    if (Math.abs(frame.tick - event.tick) < STALE_TICKS) {
      tags.show(event, match);
      app.sound.play(event);
      app.stage.view.show(event);
    }
  }
}
