// The yard behind the menus.
import { showFrame, showRig } from '../match/posed_frames';
import { api } from '../net/api';
import type { Rig, Yard } from '../protocol/model';
import type { Picture } from './stage';

const LOOK_SEED = '1';

export class Backdrop {
  private wanted = '';
  private shown: { yard: Yard; rig: Rig } | null = null;

  show(name: string): void {
    if (name === this.wanted) {
      return;
    }
    this.wanted = name;
    api.yard(name).then(
      (yard) => {
        if (name === this.wanted) {
          this.shown = { yard, rig: showRig(yard) };
        }
      },
      () => (this.wanted = ''), // The menus work without it, and the next one asks again.
    );
  }

  picture(now_ms: number): Picture | null {
    if (!this.shown) {
      return null;
    }
    const { yard, rig } = this.shown;
    return { yard, rig, lookSeed: LOOK_SEED, frame: showFrame(yard, rig, now_ms / 1000), shot: { kind: 'showcase' } };
  }
}
