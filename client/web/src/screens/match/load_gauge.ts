import type { CornerState } from '../../protocol/model';
import { el, setAttribute, setText, setVariable } from '../../ui/dom';
import { bar } from '../../ui/widgets';
import { kilonewtons } from '../../ui/words';

export type LoadLevel = 'easy' | 'high' | 'over' | 'blown';

const HIGH_SHARE = 0.75;

export function loadLevel({ broken, load, rating }: CornerState): LoadLevel {
  if (broken) {
    return 'blown';
  }
  return load > rating ? 'over' : load > rating * HIGH_SHARE ? 'high' : 'easy';
}

/** One corner's load against its rating, as a bar and in figures. */
export class LoadGauge {
  private readonly fill = bar();
  private readonly figures = el('span', 'figures');
  readonly element = el('span', 'gauge', this.figures, this.fill);

  update(corner: CornerState): void {
    setAttribute(this.element, 'data-level', loadLevel(corner));
    setVariable(this.fill, 'fill', corner.broken ? 1 : Math.min(1, corner.load / corner.rating));
    setText(this.figures, corner.broken ? 'Blown' : `${kilonewtons(corner.load)} / ${kilonewtons(corner.rating)}`);
  }
}
