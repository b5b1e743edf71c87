// Builds elements. Strings only ever become text nodes or attribute values.
export type Child = Node | string | null | undefined | false;
export type Attributes = Record<string, string | number | boolean | undefined>;

function fill<T extends Element>(element: T, attributes: Attributes | string, children: Child[]): T {
  const all = typeof attributes === 'string' ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(all)) {
    if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? '' : String(value));
    }
  }
  setChildren(element, ...children);
  return element;
}

/** A string in place of the attributes is the class. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes | string = '',
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes | string = '',
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(attributes: Attributes | string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el('button', attributes, ...children);
  element.type = 'button';
  element.addEventListener('click', onClick);
  return element;
}

export function setChildren(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== null && child !== undefined && child !== false));
}

// The setters below run on every draw, so they leave alone what has not changed.

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

export function setAttribute(element: Element, name: string, value: string | number | boolean): void {
  if (element.getAttribute(name) !== String(value)) {
    element.setAttribute(name, String(value));
  }
}

export function setShown(element: Element, shown: boolean): void {
  element.toggleAttribute('hidden', !shown);
}

/** Styles go in this way because the content security policy forbids style attributes. */
export function setVariable<T extends HTMLElement | SVGElement>(element: T, name: string, value: string | number): T {
  element.style.setProperty(`--${name}`, typeof value === 'number' ? value.toFixed(3) : value);
  return element;
}

export function placeAt(element: HTMLElement, { x, y }: { x: number; y: number }): void {
  element.style.translate = `${x.toFixed(1)}px ${y.toFixed(1)}px`;
}
