// The cloth, the tension and the spares.
import type { Send, Shop } from '../../protocol/messages';
import type { Cloth, Rig } from '../../protocol/model';
import { el, setText } from '../../ui/dom';
import { choice, iconButton } from '../../ui/widgets';
import type { Choice } from '../../ui/widgets';
import { CLOTHS, percent } from '../../ui/words';

const TENSION_STEP = 0.05;
/** How long the slider keeps the player's value before it follows the server again. */
const SLIDER_HOLD_MS = 1000;

export class SailOptions {
  readonly element: HTMLElement;
  private readonly cloth: Choice<Cloth>;
  private readonly tension: HTMLInputElement;
  private readonly tensionValue = el('span', 'value');
  private readonly sparesValue = el('b', 'count');
  private readonly sparesNote = el('small');
  private readonly fewer: HTMLButtonElement;
  private readonly more: HTMLButtonElement;
  private slid_ms = -Infinity;
  private spares = 0;

  constructor(
    private readonly shop: Shop,
    send: Send,
  ) {
    this.cloth = choice(
      el('span', 'unseen', 'Cloth'),
      shop.cloths.map(({ name }) => [
        name,
        el('b', '', CLOTHS[name]?.title ?? name),
        el('small', '', CLOTHS[name]?.note),
      ]),
      (cloth) => send({ type: 'cloth', cloth }),
    );
    this.tension = el('input', { type: 'range', min: shop.min_tension, max: shop.max_tension, step: TENSION_STEP });
    this.tension.addEventListener('input', () => {
      this.slid_ms = performance.now();
      send({ type: 'tension', tension: this.tension.valueAsNumber });
    });
    this.fewer = iconButton('minus', 'One spare fewer', () => send({ type: 'spares', count: this.spares - 1 }));
    this.more = iconButton('plus', 'One more spare', () => send({ type: 'spares', count: this.spares + 1 }));
    this.element = el(
      'div',
      'sail-options',
      this.cloth.element,
      el('label', 'option-row', el('b', '', 'Tension'), this.tension, this.tensionValue),
      el('div', 'option-row', el('b', '', 'Spares'), this.sparesNote, this.fewer, this.sparesValue, this.more),
    );
  }

  update(rig: Rig, now_ms: number): void {
    this.cloth.set(rig.cloth);
    if (now_ms - this.slid_ms > SLIDER_HOLD_MS) {
      this.tension.valueAsNumber = rig.tension;
    }
    setText(this.tensionValue, percent(this.tension.valueAsNumber));
    this.spares = rig.spares;
    setText(this.sparesValue, String(rig.spares));
    setText(
      this.sparesNote,
      `$${this.shop.spare_price} each${rig.free_spares > 0 ? `, plus ${rig.free_spares} free` : ''}`,
    );
    this.fewer.disabled = rig.spares === 0;
    this.more.disabled = rig.spares >= this.shop.max_spares;
  }
}
