import type { Quality } from '../scene/view';

const SLOW_FRAME_S = 1 / 28;
const PATIENCE_S = 3;
/** One long gap, as from a hidden tab or a shader being built, is not a slow machine. */
const LONGEST_COUNTED_S = 0.4;

/** Steps the quality down when drawing stays slow. It never steps up, so that it cannot flicker. */
export class AutoQuality {
  private slow_s = 0;

  constructor(public quality: Quality) {}

  /** Says whether the quality has changed. */
  observe(elapsed_s: number): boolean {
    const counted_s = Math.min(elapsed_s, LONGEST_COUNTED_S);
    this.slow_s = Math.max(0, this.slow_s + (elapsed_s > SLOW_FRAME_S ? counted_s : -counted_s));
    if (this.slow_s < PATIENCE_S || this.quality === 'low') {
      return false;
    }
    this.slow_s = 0;
    this.quality = this.quality === 'high' ? 'medium' : 'low';
    return true;
  }
}
