// Each corner's anchor, hardware and live load.
import type { MatchState } from '../../match/match_state';
import { CORNERS } from '../../protocol/messages';
import type { Send, Shop } from '../../protocol/messages';
import type { Frame, Hardware } from '../../protocol/model';
import { el, setShown, setText } from '../../ui/dom';
import { choice, cornerBadge } from '../../ui/widgets';
import type { Choice } from '../../ui/widgets';
import { cornerLetter, HARDWARE, kilonewtons } from '../../ui/words';
import { LoadGauge } from '../match/load_gauge';

class CornerRow {
  readonly element: HTMLElement;
  private readonly title = el('span', 'anchor-title');
  private readonly gauge = new LoadGauge();
  private readonly hardware: Choice<Hardware>;
  private anchor = 0;

  constructor(
    private readonly corner: number,
    shop: Shop,
    send: Send,
  ) {
    this.hardware = choice(
      el('span', 'unseen', `Hardware for corner ${cornerLetter(corner)}`),
      shop.hardware.map(({ name, rating, price }) => [
        name,
        el('b', '', HARDWARE[name] ?? name),
        el('small', '', `${kilonewtons(rating)} kN · $${price}`),
      ]),
      (hardware) => send({ type: 'hardware', anchor: this.anchor, hardware }),
    );
    this.element = el(
      'li',
      'corner-row',
      el('div', 'corner-head', cornerBadge(corner), this.title, this.gauge.element),
      this.hardware.element,
    );
  }

  update({ rig, yard }: MatchState, frame: Frame): void {
    const rigged = rig.corners.at(this.corner);
    const state = frame.corners.at(this.corner);
    this.element.classList.toggle('empty', !rigged);
    setText(this.title, rigged ? yard.anchors[rigged.anchor].title : 'Pick an anchor in the yard');
    setShown(this.hardware.element, rigged !== undefined);
    setShown(this.gauge.element, state !== undefined);
    if (rigged) {
      this.anchor = rigged.anchor;
      // Always the server's word, so that a purchase that it refuses springs back.
      this.hardware.set(rigged.hardware);
    }
    if (state) {
      this.gauge.update(state);
    }
  }
}

export class CornerRows {
  readonly element: HTMLElement;
  private readonly rows: CornerRow[];

  constructor(shop: Shop, send: Send) {
    this.rows = Array.from({ length: CORNERS }, (_, corner) => new CornerRow(corner, shop, send));
    this.element = el('ol', 'corner-rows', ...this.rows.map((row) => row.element));
  }

  update(match: MatchState, frame: Frame): void {
    this.rows.forEach((row) => row.update(match, frame));
  }
}
