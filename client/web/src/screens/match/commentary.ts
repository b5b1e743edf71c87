// Says in words what has just happened, and counts down to each gust.
import { memberAt } from '../../match/match_state';
import type { MatchState } from '../../match/match_state';
import type { Frame, YardEvent } from '../../protocol/model';
import { el, setShown, setText, setVariable } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { Toasts } from '../../ui/toasts';
import { bar, playerName } from '../../ui/widgets';
import { CALLS, CAUSES, compass, cornerLetter, DEBRIS, HARDWARE, kilonewtons, kmh } from '../../ui/words';

export class Commentary {
  private readonly feed = new Toasts('feed');
  private readonly gustWords = el('b');
  private readonly gustBar = bar();
  private readonly gustBanner = el(
    'div',
    { class: 'gust', role: 'status', hidden: true },
    icon('wind'),
    this.gustWords,
    this.gustBar,
  );
  readonly element = el('div', '', this.gustBanner, this.feed.element);
  private gust: { warned: number; lands: number } | null = null;

  tell(event: YardEvent & { tick: number }, match: MatchState): void {
    const who = (seat: number): HTMLElement => playerName(memberAt(match, seat) ?? { seat, name: 'Someone' });
    switch (event.kind) {
      case 'gust_warning':
        this.gust = { warned: event.tick, lands: event.lands };
        setText(this.gustWords, `Gust! ${kmh(event.speed)} km/h from the ${compass(event.bearing)}`);
        break;
      case 'break': {
        const why = `${HARDWARE[event.hardware]} at ${kilonewtons(event.load)} kN, ${CAUSES[event.cause] ?? 'overloaded'}.`;
        this.feed.show(
          'bad',
          icon('warning'),
          el('span', '', el('b', '', `Corner ${cornerLetter(event.corner)} blew! `), why),
        );
        break;
      }
      case 'repair':
        this.feed.show('good', who(event.seat), `re-rigged corner ${cornerLetter(event.corner)}`);
        break;
      case 'knockdown':
        this.feed.show('plain', who(event.seat), `was flattened by ${DEBRIS[event.debris] ?? 'debris'}`);
        break;
      case 'call':
        this.feed.show('plain', who(event.seat), CALLS[event.call]);
        break;
    }
  }

  update({ tick, phase }: Frame): void {
    const { gust } = this;
    const coming = gust !== null && phase === 'weather' && tick >= gust.warned && tick < gust.lands;
    setShown(this.gustBanner, coming);
    if (coming) {
      setVariable(this.gustBar, 'fill', (gust.lands - tick) / (gust.lands - gust.warned));
    }
  }
}
