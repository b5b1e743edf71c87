import { TICKS_PER_SECOND } from '../../protocol/messages';
import type { Frame } from '../../protocol/model';

export function secondsUntil(tick: number | null, frame: Frame): number {
  return tick === null ? 0 : Math.max(0, (tick - frame.tick) / TICKS_PER_SECOND);
}
