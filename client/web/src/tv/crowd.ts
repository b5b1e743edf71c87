// The other viewers: how many there are, and how they are taking it.
import type { Audience, Reaction } from '../protocol/messages';
import { button, el, setAttribute, setText, setVariable } from '../ui/dom';
import { icon } from '../ui/icons';

export const REACTIONS: Reaction[] = ['cheer', 'gasp', 'laugh', 'clap'];

/** The server takes one a second. A little more keeps jitter from getting one refused. */
const PAUSE_MS = 1100;
const MAX_BUBBLES_AT_ONCE = 3;
const BUBBLE_LIFE_MS = 1600;

const compact = new Intl.NumberFormat('en-AU', { notation: 'compact' });

export class Crowd {
  private readonly tallies = REACTIONS.map((reaction) => {
    const count = el('span');
    const title = reaction[0].toUpperCase() + reaction.slice(1);
    const element = button(
      { class: 'reaction', title },
      () => this.react(reaction),
      icon(reaction),
      el('span', 'unseen', title),
      count,
    );
    return { reaction, count, element };
  });
  readonly element = el(
    'div',
    { class: 'deck-group reactions', role: 'group', 'aria-label': 'Reactions' },
    ...this.tallies.map(({ element }) => element),
  );
  private shown: Audience | null = null;
  private sent_ms = -Infinity;

  constructor(private readonly send: (reaction: Reaction) => void) {}

  react(reaction: Reaction): void {
    if (performance.now() - this.sent_ms >= PAUSE_MS) {
      this.sent_ms = performance.now();
      this.send(reaction);
    }
  }

  update(audience: Audience | null, now_ms: number): void {
    for (const { reaction, count, element } of this.tallies) {
      const total = audience?.reactions[reaction] ?? 0;
      setText(count, compact.format(total));
      setAttribute(element, 'aria-disabled', now_ms - this.sent_ms < PAUSE_MS);
      const added = Math.min(total - (this.shown?.reactions[reaction] ?? total), MAX_BUBBLES_AT_ONCE);
      for (let i = 0; i < added; i++) {
        const bubble = setVariable(el('span', 'bubble', icon(reaction)), 'nth', i);
        element.append(bubble);
        setTimeout(() => bubble.remove(), BUBBLE_LIFE_MS);
      }
    }
    this.shown = audience;
  }
}
