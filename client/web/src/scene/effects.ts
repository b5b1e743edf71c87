// The spray, sparks and dust that go with events and with the state of the sail.
import { Vector3 } from 'three';
import { deepestWaterPoint } from '../protocol/cloth';
import type { Frame, YardEvent } from '../protocol/model';
import { PALETTE } from './kit/palette';
import { Particles, type Spray } from './kit/particles';
import type { Studio } from './kit/studio';

const SPARKS: Spray = { colour: 0xffd966, size: 0.06, scatter: 4.5, lift: 1.5, weight: 0.8, blown: 0.1, life_s: 0.7 };
const STRAIN: Spray = { ...SPARKS, size: 0.05, scatter: 1.8, life_s: 0.4 };
const GLINT: Spray = { colour: 0xe6ffcc, size: 0.13, scatter: 1.6, lift: 0.8, weight: 0.1, blown: 0, life_s: 0.7 };
const DUST: Spray = {
  colour: PALETTE.paving,
  size: 0.22,
  scatter: 1.5,
  lift: 0.8,
  weight: 0.2,
  blown: 0.25,
  life_s: 0.6,
};
const POUR: Spray = {
  colour: PALETTE.water,
  size: 0.06,
  scatter: 0.3,
  lift: -0.6,
  weight: 1,
  blown: 0.12,
  life_s: 0.95,
};
const SPLASH: Spray = { ...POUR, size: 0.1, scatter: 2.4, lift: 2.2 };
const DROPS_PER_KG = 45;
const MAX_DROPS_PER_S = 330;

export class Effects {
  readonly particles: Particles;
  private readonly at = new Vector3();

  constructor(studio: Studio) {
    this.particles = new Particles(studio);
  }

  /** `tips` are the cloth's corners. */
  update(frame: Frame, tips: readonly Vector3[], step_s: number): void {
    if (frame.pour > 0 && frame.pour_node < frame.water.length) {
      this.particles.emit(
        this.pourPoint(frame, tips),
        POUR,
        Math.min(frame.pour * DROPS_PER_KG, MAX_DROPS_PER_S) * step_s,
        step_s,
      );
    }
    for (let corner = 0; corner < frame.corners.length; corner++) {
      const { broken, strain } = frame.corners[corner];
      if (!broken && strain > 0) {
        this.particles.emit(tips[corner], STRAIN, 90 * strain * step_s, step_s);
      }
    }
    this.particles.update();
  }

  show(event: YardEvent, frame: Frame, anchors: readonly Vector3[]): void {
    const { particles, at } = this;
    if (event.kind === 'break' || event.kind === 'repair' || event.kind === 'trim') {
      particles.emit(anchors[event.corner], event.kind === 'break' ? SPARKS : GLINT, event.kind === 'trim' ? 6 : 50);
    } else if (event.kind === 'sweep' && frame.water.length > 0) {
      particles.emit(at.fromArray(deepestWaterPoint(frame)), SPLASH, Math.min(90, 15 + 3 * event.mass));
    } else if (event.kind === 'debris_hit' || event.kind === 'knockdown') {
      const piece = frame.debris.find(({ id }) => id === event.piece);
      if (piece) {
        particles.emit(at.copy(piece), event.kind === 'debris_hit' && frame.rain > 0 ? SPLASH : DUST, 24);
      }
    } else if (event.kind === 'take') {
      const player = frame.players.find(({ seat }) => seat === event.seat);
      if (player) {
        particles.emit(at.copy(player).setY(player.y + 1.2), GLINT, 10);
      }
    }
  }

  /** The cloth is drawn short of its corner nodes, so water near one leaves from the drawn tip. */
  private pourPoint({ nodes, pour_node }: Frame, tips: readonly Vector3[]): Vector3 {
    const node = this.at.fromArray(nodes, 3 * pour_node);
    return tips.find((tip) => tip.distanceTo(node) < 1.2) ?? node;
  }
}
