// Small parts that several screens use.
import { SEAT_COLOURS } from '../scene/view';
import { button, el, setVariable } from './dom';
import type { Child } from './dom';
import { icon } from './icons';
import type { IconName } from './icons';
import { cornerLetter } from './words';

let groups = 0;

export interface Choice<T> {
  element: HTMLFieldSetElement;
  set(value: T): void;
}

/** A radio group that looks like a row of tiles. */
export function choice<T>(
  legend: Child,
  options: [value: T, ...label: Child[]][],
  onChoose: (value: T) => void,
  style = 'tiles',
): Choice<T> {
  const name = `choice-${groups++}`;
  const inputs = options.map(([value]) => {
    const input = el('input', { type: 'radio', name });
    input.addEventListener('change', () => onChoose(value));
    return input;
  });
  const labels = options.map(([, ...label], i) => el('label', 'option', inputs[i], el('span', '', ...label)));
  return {
    element: el('fieldset', 'choice', el('legend', '', legend), el('div', style, ...labels)),
    set: (value) => inputs.forEach((input, i) => (input.checked = options[i][0] === value)),
  };
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLButtonElement {
  return button({ class: 'round', 'aria-label': label, title: label }, onClick, icon(name));
}

export function inSeatColour<T extends HTMLElement>(element: T, seat: number): T {
  return setVariable(element, 'seat', SEAT_COLOURS[seat]);
}

/** The isolate stops a right-to-left name from reordering the words around it. */
export function playerName({ seat, name }: { seat: number; name: string }): HTMLElement {
  return inSeatColour(el('span', 'player', el('span', 'seat', String(seat + 1)), el('bdi', '', name)), seat);
}

export function cornerBadge(corner: number): HTMLElement {
  return el('span', 'letter', cornerLetter(corner));
}

/** Its `--fill` variable, from 0 to 1, says how full it is. */
export function bar(): HTMLElement {
  return el('span', 'bar');
}

/** Says what is being waited for. */
export function banner(...children: Child[]): HTMLElement {
  return el('p', { class: 'banner', role: 'status' }, el('span', 'spinner'), ...children);
}

export function fact(label: string, value: Child): HTMLElement {
  return el('div', 'fact', el('dt', '', label), el('dd', '', value));
}

/** Screen readers start here when the screen appears. */
export function heading(...children: Child[]): HTMLHeadingElement {
  return el('h1', { tabindex: -1 }, ...children);
}

export function focusHeading(within: Element): void {
  within.querySelector('h1')?.focus({ preventScroll: true });
}

/** Shows a modal dialog, which removes itself when closed. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = iconButton('close', 'Close', () => dialog.close());
  const dialog: HTMLDialogElement = el(
    'dialog',
    { class: 'card', 'aria-label': title },
    el('header', 'awning', el('h2', '', title), close),
    el('div', 'card-body', ...children),
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
