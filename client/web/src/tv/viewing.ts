// One viewer's way through one match: the playhead, the director's cuts and the slow-motion repeats.
import type { MatchState } from '../match/match_state';
import { aftermathFrame, emptyYardFrame } from '../match/posed_frames';
import { cornerPoint } from '../protocol/cloth';
import { CORNERS } from '../protocol/messages';
import type { MatchEvent } from '../protocol/messages';
import type { Frame } from '../protocol/model';
import type { Playhead } from '../replay/playhead';
import type { Shot } from '../scene/view';
import { CAUSES, cornerLetter, HARDWARE, kilonewtons } from '../ui/words';
import { Director } from './director';
import { REPEAT_SPEED, Repeats } from './repeats';
import type { Repeat } from './repeats';
import { WHOLE_SAIL } from './story';
import type { Caption } from './story';

/** A number is the seat to follow. */
export type Camera = 'director' | 'free' | number;

export interface Showing {
  match: MatchState;
  frame: Frame;
  shot: Shot;
  caption: Caption | null;
  isRepeat: boolean;
  /** How fast the match is being shown. */
  pace: number;
  /** Events to act out in the yard. A repeat acts its own out again. */
  acted: MatchEvent[];
  /** Events to tell of: each once, even while a repeat hides the match. */
  told: MatchEvent[];
}

function showRepeat({ match, events, blowOut }: Repeat, frame: Frame, told: MatchEvent[]): Showing {
  const { corner, anchor, hardware, load, rating, cause } = blowOut;
  const text = `A ${HARDWARE[hardware].toLowerCase()} good for ${kilonewtons(rating)} kN lets go at ${kilonewtons(load)} kN, ${CAUSES[cause] ?? 'overloaded'}.`;
  // Between the corner and its anchor, and a little toward the rest of the sail.
  const [tip, eye, far] = [
    cornerPoint(frame, corner),
    match.yard.anchors[anchor].at,
    cornerPoint(frame, (corner + 2) % CORNERS),
  ];
  const along = (axis: number): number => (2 * tip[axis] + 2 * eye[axis] + far[axis]) / 5;
  const shot: Shot = { kind: 'close', at: [along(0), along(1), along(2)] };
  return {
    match,
    frame,
    shot,
    caption: { title: `Corner ${cornerLetter(corner)} blows out`, text, tone: 'bad' },
    isRepeat: true,
    pace: REPEAT_SPEED,
    acted: events,
    told,
  };
}

function standingShot({ phase }: MatchState, { corners }: Frame): Shot {
  if (phase === 'results') {
    return { kind: 'showcase' };
  }
  return corners.length > 0 ? WHOLE_SAIL : { kind: 'overview' };
}

export class Viewing {
  private director = new Director();
  private readonly repeats: Repeats;
  private jumps = 0;

  constructor(readonly playhead: Playhead) {
    this.repeats = new Repeats(playhead.recording);
  }

  skipRepeat(): void {
    this.repeats.clear();
  }

  advance(elapsed_ms: number, edge: number, camera: Camera): Showing {
    const { playhead, repeats } = this;
    if (playhead.jumps !== this.jumps) {
      this.jumps = playhead.jumps;
      this.director = new Director();
      repeats.clear();
    }
    // A live match goes on behind a repeat. A recorded one waits.
    const { match, frame: recorded, events } = playhead.advance(repeats.isShowing ? 0 : elapsed_ms, edge);
    repeats.note(events);
    if (camera !== 'director' || playhead.paused || playhead.speed !== 1) {
      repeats.clear();
    }
    const repeat = repeats.advance(elapsed_ms, playhead.tick);
    if (repeat?.frame) {
      return showRepeat(repeat, repeat.frame, events);
    }

    const latest = recorded ?? emptyYardFrame(match.yard, 0);
    const frame = match.phase === 'results' ? aftermathFrame(latest) : latest;
    const cut = match.phase === 'weather' ? this.director.cut(match, frame) : null;
    const shot: Shot =
      typeof camera === 'number'
        ? { kind: 'follow', seat: camera }
        : camera === 'director' && cut
          ? cut.shot
          : standingShot(match, frame);
    const pace = match.phase === 'results' ? 1 : playhead.paused ? 0 : playhead.speed;
    return { match, frame, shot, caption: cut?.caption ?? null, isRepeat: false, pace, acted: events, told: events };
  }
}
