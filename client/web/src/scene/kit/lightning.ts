// A forked bolt toward the strike, and the flash that it throws over everything.
import { AdditiveBlending, BufferGeometry, DoubleSide, Float32BufferAttribute, Mesh } from 'three';
import { type Random, seededRandom } from './random';
import type { Studio } from './studio';

/** However far the strike was, the bolt is drawn in front of the hills. */
const BOLT_DISTANCE = 70;
const BOLT_HEIGHT = 70;
/** The land falls away, so the bolt runs on below the level of the yard. */
const FOOT_DEPTH = 25;
const STEP = 2;

const VERTEX = `
varying float vAcross;
void main() {
  vAcross = position.z;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position.xy, 0.0, 1.0);
}`;

const FRAGMENT = `
varying float vAcross;
void main() {
  float core = 1.0 - abs(vAcross);
  gl_FragColor = vec4(0.85, 0.88, 1.0, min(1.0, uFlash * 5.0) * (smoothstep(0.72, 0.85, core) + 0.3 * core * core));
}`;

/** A zigzag strip down from (x, y). Each vertex's z says which edge of the strip it is on. */
function addFork(vertices: number[], random: Random, x: number, y: number, width: number, bias: number): void {
  for (; y > -FOOT_DEPTH && width > 0.3; y -= STEP) {
    const next = x + random(-2, 2) + bias;
    const below = y - STEP;
    vertices.push(x - width, y, -1, x + width, y, 1, next + width, below, 1);
    vertices.push(x - width, y, -1, next + width, below, 1, next - width, below, -1);
    x = next;
    if (bias !== 0) {
      width *= 0.85;
    } else if (random() < 0.3) {
      addFork(vertices, random, x, below, width * 0.6, random() < 0.5 ? -1.8 : 1.8);
    }
  }
}

/** The flash's brightness this long after a strike. A calm one is a dim swell with no flicker. */
export function flashAt(age_s: number, calm: boolean): number {
  if (calm) {
    return 0.1 * Math.sin(Math.PI * Math.min(1, age_s / 1.6)) ** 2;
  }
  const restrike_s = 0.22;
  return Math.exp(-age_s * 11) + (age_s > restrike_s ? 0.6 * Math.exp((restrike_s - age_s) * 7) : 0);
}

export class Lightning {
  readonly bolt: Mesh;
  private age_s = Infinity;
  private strength = 0;

  constructor(private readonly studio: Studio) {
    const vertices: number[] = [];
    addFork(vertices, seededRandom('bolt'), 0, BOLT_HEIGHT, 1.3, 0);
    this.bolt = new Mesh(
      new BufferGeometry().setAttribute('position', new Float32BufferAttribute(vertices, 3)),
      studio.material(VERTEX, FRAGMENT, {
        transparent: true,
        blending: AdditiveBlending,
        depthWrite: false,
        side: DoubleSide,
      }),
    );
  }

  strike(x: number, z: number, strength: number): void {
    this.age_s = 0;
    this.strength = strength;
    this.bolt.position.set(x, 0, z).setLength(BOLT_DISTANCE);
    this.bolt.lookAt(0, 0, 0);
    this.bolt.scale.set(-Math.sign(this.bolt.scale.x), 0.6 + 0.5 * strength, 1);
  }

  update(step_s: number, calm: boolean): void {
    const flash = this.strength * flashAt(this.age_s, calm);
    this.studio.atmosphere.uniforms.uFlash.value = flash;
    this.bolt.visible = !calm && flash > 0.01;
    this.age_s += step_s;
  }
}
