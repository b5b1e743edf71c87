// The four loads: a gauge each in the panel, and the same letter on the corner itself.
import type { View } from '../../scene/view';
import { cornerPoint } from '../../protocol/cloth';
import { CORNERS } from '../../protocol/messages';
import type { Frame } from '../../protocol/model';
import { el, placeAt, setAttribute, setShown, setVariable } from '../../ui/dom';
import { cornerBadge } from '../../ui/widgets';
import { LoadGauge, loadLevel } from '../match/load_gauge';

export class Loads {
  private readonly corners = Array.from({ length: CORNERS }, (_, corner) => {
    const gauge = new LoadGauge();
    const row = el('li', '', cornerBadge(corner), gauge.element);
    return { gauge, row, tag: el('div', 'pinned-to-yard corner-tag', cornerBadge(corner)) };
  });
  readonly tags = el('div', { class: 'layer', 'aria-hidden': 'true' }, ...this.corners.map(({ tag }) => tag));
  readonly element = el(
    'section',
    'plate loads',
    el('h2', 'label', 'Load / rating, kN'),
    el('ol', '', ...this.corners.map(({ row }) => row)),
  );

  update(view: View, frame: Frame): void {
    setShown(this.element, frame.corners.length > 0);
    setShown(this.tags, frame.corners.length > 0);
    frame.corners.forEach((state, corner) => {
      const { gauge, row, tag } = this.corners[corner];
      const spot = view.project(cornerPoint(frame, corner));
      gauge.update(state);
      setAttribute(row, 'data-level', loadLevel(state));
      setAttribute(tag, 'data-level', loadLevel(state));
      setVariable(tag, 'fill', state.broken ? 1 : state.load / state.rating);
      setShown(tag, spot.visible);
      placeAt(tag, spot);
    });
  }
}
