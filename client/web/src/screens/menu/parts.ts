// What the menu screens have in common.
import type { App } from '../../app/app';
import type { Screen } from '../../app/screen';
import { MAX_NAME_BYTES } from '../../protocol/messages';
import { button, el } from '../../ui/dom';
import type { Child } from '../../ui/dom';
import { icon } from '../../ui/icons';
import { heading } from '../../ui/widgets';
import { limitBytes } from '../../ui/words';

export function menuCard(title: string, style: string, ...children: Child[]): Screen {
  const back = el('a', { class: 'button round', href: '#', 'aria-label': 'Back to home' }, icon('back'));
  const card = el(
    'section',
    `card ${style}`,
    el('header', 'awning', back, heading(title)),
    el('div', 'card-body', ...children),
  );
  return { element: el('div', 'centred', card) };
}

export function nameField(app: App): HTMLElement {
  const input = el('input', {
    type: 'text',
    value: app.settings.name,
    placeholder: 'Optional',
    autocomplete: 'nickname',
    dir: 'auto',
  });
  input.addEventListener('input', () => {
    const name = limitBytes(input.value, MAX_NAME_BYTES);
    if (name !== input.value) {
      input.value = name;
    }
    app.change({ name: name.trim() });
  });
  return el('label', 'field', 'Your name', input);
}

export function report(app: App, error: unknown): void {
  app.toasts.show('bad', icon('warning'), error instanceof Error ? error.message : String(error));
}

/** A button that asks the server for something: it ignores presses until the answer, and says if that is no. */
export function requestButton(
  app: App,
  style: string,
  task: () => Promise<void>,
  ...children: Child[]
): HTMLButtonElement {
  const onClick = (): void => {
    if (!element.hasAttribute('aria-busy')) {
      element.setAttribute('aria-busy', 'true');
      task()
        .catch((error) => report(app, error))
        .finally(() => element.removeAttribute('aria-busy'));
    }
  };
  const element = button(style, onClick, ...children);
  return element;
}
