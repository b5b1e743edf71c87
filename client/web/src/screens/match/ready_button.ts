import { ownMember } from '../../match/match_state';
import type { MatchState } from '../../match/match_state';
import type { Send } from '../../protocol/messages';
import { button, setText } from '../../ui/dom';
import { counted } from '../../ui/words';

export class ReadyButton {
  readonly element: HTMLButtonElement;
  private ready = false;

  constructor(send: Send) {
    this.element = button('primary', () => send({ type: 'ready', ready: !this.ready }));
  }

  update(match: MatchState, label: string): void {
    const awaited = match.crew.filter(({ bot, ready, away }) => !bot && !ready && !away).length;
    this.ready = ownMember(match)?.ready ?? false;
    setText(this.element, this.ready ? `Waiting for ${counted(awaited, 'other')}` : label);
    this.element.classList.toggle('waiting', this.ready);
  }
}
