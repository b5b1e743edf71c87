// Says what to do first, and in a first match goes on to teach twist, tension and spares.
import type { App } from '../../app/app';
import { CORNERS } from '../../protocol/messages';
import type { Send } from '../../protocol/messages';
import type { Rig } from '../../protocol/model';
import { button, el, setShown, setText } from '../../ui/dom';
import { icon } from '../../ui/icons';

const LESSONS = [
  [
    'Give it a twist',
    'Go high, low, high, low around the bed. A twisted sail sheds the rain; a level one fills like a bath.',
  ],
  [
    'Mind the tension',
    'Too slack and it flogs and pools. Too tight and the corners are loaded before the wind arrives.',
  ],
  [
    'Keep a spare',
    'You can’t afford the best of everything. When a corner blows, only a spare from the shed puts it back.',
  ],
];

export class Coach {
  readonly element: HTMLElement;
  private readonly title = el('b');
  private readonly text = el('span');
  private readonly next = button('small', () => this.lesson++, 'Got it');
  private readonly rigForMe: HTMLElement;
  private lesson = 0;

  constructor(
    private readonly app: App,
    send: Send,
  ) {
    this.rigForMe = button('small', () => send({ type: 'default_rig' }), 'Rig it for me');
    this.element = el(
      'div',
      'coach',
      icon('bulb'),
      el('p', { role: 'status' }, this.title, this.text),
      this.rigForMe,
      this.next,
    );
  }

  update({ corners }: Rig): void {
    const left = CORNERS - corners.length;
    const lesson = this.app.settings.hints ? LESSONS.at(this.lesson) : undefined;
    const picking = [
      left === CORNERS ? 'Pick four anchors' : `${left} more to pick`,
      'Surround the garden bed. The numbers are heights: mix high and low.',
    ];
    const words = left > 0 ? picking : lesson;
    setShown(this.element, words !== undefined);
    setShown(this.rigForMe, left > 0);
    setShown(this.next, left === 0);
    if (words) {
      setText(this.title, words[0]);
      setText(this.text, words[1]);
    }
  }
}
