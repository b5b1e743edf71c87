// A button on every anchor in the scene, moved aside on a leader line where they would overlap.
import type { Stage } from '../../app/stage';
import { CORNERS } from '../../protocol/messages';
import type { Input, Send } from '../../protocol/messages';
import type { Anchor, Rig } from '../../protocol/model';
import { button, el, placeAt, setAttribute, setText, svg } from '../../ui/dom';
import { spread } from '../../ui/spread';
import { cornerLetter } from '../../ui/words';

/** A button's 36 px and a gap. */
const PITCH_PX = 39;

/** With four corners up, a new anchor takes the place of the nearest. */
export function pickInput(anchors: Anchor[], rig: Rig, anchor: number): Input {
  const picked = rig.corners.map((corner) => corner.anchor);
  if (picked.includes(anchor)) {
    return { type: 'pick', anchor, picked: false };
  }
  if (picked.length < CORNERS) {
    return { type: 'pick', anchor };
  }
  const [x, , z] = anchors[anchor].at;
  const distance = (other: number): number => Math.hypot(anchors[other].at[0] - x, anchors[other].at[2] - z);
  return { type: 'pick', anchor, replace: picked.sort((a, b) => distance(a) - distance(b))[0] };
}

export class AnchorButtons {
  readonly element: HTMLElement;
  private readonly buttons: HTMLButtonElement[];
  private readonly leaders = svg('path');

  constructor(
    private readonly anchors: Anchor[],
    private rig: Rig,
    send: Send,
  ) {
    this.buttons = anchors.map(({ title, at }, anchor) => {
      const attributes = { class: 'anchor', 'aria-label': `${title}, ${at[1].toFixed(1)} m up` };
      return button(attributes, () => send(pickInput(anchors, this.rig, anchor)));
    });
    const lines = svg('svg', { class: 'leaders', 'aria-hidden': 'true' }, this.leaders);
    this.element = el(
      'div',
      { class: 'layer anchors', role: 'group', 'aria-label': 'Anchors: pick four' },
      lines,
      ...this.buttons,
    );
  }

  update({ view, clear }: Stage, rig: Rig): void {
    this.rig = rig;
    const wanted = this.anchors.map(({ at }) => view.project(at));
    const spots = spread(wanted, PITCH_PX, clear);
    this.buttons.forEach((element, anchor) => {
      const corner = rig.corners.findIndex((each) => each.anchor === anchor);
      setAttribute(element, 'aria-pressed', corner >= 0);
      setText(element, corner >= 0 ? cornerLetter(corner) : this.anchors[anchor].at[1].toFixed(1));
      placeAt(element, spots[anchor]);
    });
    const leaders = spots.map((spot, i) => `M${[spot.x, spot.y, wanted[i].x, wanted[i].y].map(Math.round).join(' ')}`);
    setAttribute(this.leaders, 'd', leaders.join(''));
    this.element.classList.toggle('picking', rig.corners.length < CORNERS);
  }
}
