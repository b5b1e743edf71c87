import { ownMember } from '../../match/match_state';
import type { MatchState } from '../../match/match_state';
import type { Send } from '../../protocol/messages';
import type { Member } from '../../protocol/model';
import { el, setChildren } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { iconButton, playerName } from '../../ui/widgets';

export class CrewList {
  readonly element = el('ul', { class: 'crew', 'aria-label': 'Crew' });
  private shown: Member[] | null = null;

  constructor(private readonly send: Send) {}

  update(match: MatchState): void {
    if (match.crew !== this.shown) {
      this.shown = match.crew;
      setChildren(this.element, ...match.crew.map((member) => this.row(member, match)));
    }
  }

  private row(member: Member, match: MatchState): HTMLElement {
    const { seat } = member;
    const notes = [seat === match.seat && 'you', member.leader && 'leader', member.bot && 'bot', member.away && 'away'];
    const waiting = match.phase === 'lobby' || match.phase === 'prep';
    const removable = ownMember(match)?.leader && seat !== match.seat && match.phase !== 'results' && !member.bot;
    return el(
      'li',
      '',
      playerName(member),
      el('small', '', notes.filter(Boolean).join(', ')),
      waiting && member.ready && el('span', 'ready', icon('check'), 'Ready'),
      removable && iconButton('close', `Remove ${member.name}`, () => this.send({ type: 'remove', seat })),
    );
  }
}
