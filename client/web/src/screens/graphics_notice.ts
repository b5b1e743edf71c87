import { button, el, setText } from '../ui/dom';

const LOST = 'The browser has taken the graphics away. Your match goes on.';
const STILL_LOST = 'The graphics will not start. Close other tabs, then reload: your seat is kept.';

/** Says that the WebGL context is lost, and offers to make another. */
export class GraphicsNotice {
  private readonly message = el('p');
  private readonly element: HTMLElement;

  constructor(restart: () => void) {
    const onRestart = (): void => {
      try {
        restart();
      } catch {
        setText(this.message, STILL_LOST);
      }
    };
    this.element = el(
      'div',
      { class: 'card graphics-notice', role: 'alert' },
      el(
        'div',
        'card-body',
        el('h2', '', 'Lost the picture'),
        this.message,
        el(
          'div',
          'actions',
          button('primary', onRestart, 'Restart graphics'),
          button('', () => location.reload(), 'Reload'),
        ),
      ),
    );
  }

  set(lost: boolean): void {
    setText(this.message, LOST);
    if (lost) {
      document.body.append(this.element);
    } else {
      this.element.remove();
    }
  }
}
