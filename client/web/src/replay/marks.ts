// The moments of a match that its timeline marks.
import type { MatchEvent } from '../protocol/messages';
import { cornerLetter, DEBRIS, kmh } from '../ui/words';

export interface Mark {
  tick: number;
  kind: 'phase' | 'gust' | 'hit' | 'break' | 'repair';
  title: string;
  /** What the mark itself shows. */
  sign?: string;
}

const PHASE_TITLES: Record<string, string | undefined> = { prep: 'Rigging starts', weather: 'The weather starts' };

export function marksOf(event: MatchEvent): Mark[] {
  const { tick } = event;
  switch (event.kind) {
    case 'phase': {
      const title = PHASE_TITLES[event.phase];
      const storm = event.phase === 'weather' ? (event.storm_starts ?? tick) : tick;
      const marks: Mark[] = title ? [{ tick, kind: 'phase', title }] : [];
      return storm > tick ? [...marks, { tick: storm, kind: 'phase', title: 'The storm arrives' }] : marks;
    }
    case 'gust':
      return [{ tick, kind: 'gust', title: `A gust of ${kmh(event.speed)} km/h` }];
    case 'debris_hit':
      return [{ tick, kind: 'hit', title: `The sail is hit by ${DEBRIS[event.debris] ?? 'debris'}` }];
    case 'knockdown':
      return [{ tick, kind: 'hit', title: `Someone is flattened by ${DEBRIS[event.debris] ?? 'debris'}` }];
    case 'break':
      return [
        {
          tick,
          kind: 'break',
          title: `Corner ${cornerLetter(event.corner)} blows out`,
          sign: cornerLetter(event.corner),
        },
      ];
    case 'repair':
      return [{ tick, kind: 'repair', title: `Corner ${cornerLetter(event.corner)} is re-rigged`, sign: '+' }];
    default:
      return [];
  }
}
