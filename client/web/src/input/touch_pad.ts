// The on-screen stick and buttons.
import { el, placeAt, setShown, setText } from '../ui/dom';
import { NO_WISH, stickWish } from './wish';
import type { Grip, Presses, Wish } from './wish';

const STICK_TRAVEL_PX = 44;

/** Follows one finger from touching the element until it lifts, wherever it goes. */
function track(element: HTMLElement, onTouch: (event: PointerEvent) => void, onLift: () => void): void {
  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    onTouch(event);
  });
  element.addEventListener('pointermove', (event) => element.hasPointerCapture(event.pointerId) && onTouch(event));
  element.addEventListener('lostpointercapture', onLift);
  element.addEventListener('contextmenu', (event) => event.preventDefault());
}

export class TouchPad {
  readonly element: HTMLElement;
  wish: Wish = NO_WISH;
  private readonly use = this.gripButton('use', 'Use');
  private readonly ease = this.gripButton('ease', 'Ease');

  constructor(private readonly presses: Presses) {
    const hop = el('button', { type: 'button', class: 'pad-button hop' }, 'Hop');
    hop.addEventListener('pointerdown', () => presses.hop());
    this.element = el('div', 'touch-pad', this.stick(), hop, this.ease, this.use);
  }

  /** `verb` is what the big button would do, if anything. */
  offer(verb: string | null, canEase: boolean): void {
    setText(this.use, verb ?? 'Use');
    this.use.classList.toggle('offered', verb !== null);
    setShown(this.ease, canEase || this.wish.grip === 'ease');
  }

  private change(change: Partial<Wish>): void {
    this.wish = { ...this.wish, ...change };
    this.presses.changed();
  }

  private gripButton(grip: Grip, label: string): HTMLElement {
    const element = el('button', { type: 'button', class: `pad-button ${grip}` }, label);
    track(
      element,
      () => this.change({ grip }),
      () => this.change({ grip: null }),
    );
    return element;
  }

  private stick(): HTMLElement {
    const knob = el('span', 'knob');
    const base = el('div', { class: 'stick', role: 'img', 'aria-label': 'Stick: drag to move' }, knob);
    const push = (x: number, y: number): void => {
      const scale = Math.min(1, STICK_TRAVEL_PX / Math.hypot(x, y));
      placeAt(knob, { x: x * scale, y: y * scale });
      this.change(stickWish(x / STICK_TRAVEL_PX, -y / STICK_TRAVEL_PX));
    };
    const onTouch = ({ clientX, clientY }: PointerEvent): void => {
      const box = base.getBoundingClientRect();
      push(clientX - box.x - box.width / 2, clientY - box.y - box.height / 2);
    };
    track(base, onTouch, () => push(0, 0));
    return base;
  }
}
