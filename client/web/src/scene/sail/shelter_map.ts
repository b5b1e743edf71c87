// The rain's shadow. Each texel is a spot on the ground, and holds the height at which the drop bound for it meets the cloth.
import {
  Box2,
  type BufferGeometry,
  Camera,
  DoubleSide,
  Mesh,
  Vector2,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { SHELTER_CEILING } from '../kit/glsl';
import { type Studio, unculled } from '../kit/studio';

const TEXELS = 256;
/** Keeps the map's rim empty, since all the ground beyond it reads the rim. */
const MARGIN = 2;

const VERTEX = `
varying float vHeight;
void main() {
  vHeight = position.y / ${SHELTER_CEILING}.0;
  gl_Position = vec4((position.xz + uSlant * position.y - uShelter.xy) * uShelter.z * 2.0, -0.9 * vHeight, 1.0);
}`;

const FRAGMENT = 'varying float vHeight; void main() { gl_FragColor = vec4(vHeight, 1.0, 0.0, 1.0); }';

export class ShelterMap {
  private readonly target = new WebGLRenderTarget(TEXELS, TEXELS);
  private readonly camera = new Camera();
  private readonly cloth: Mesh;
  private readonly bounds = new Box2();
  private readonly spot = new Vector2();

  constructor(
    private readonly studio: Studio,
    cloth: BufferGeometry,
  ) {
    this.cloth = unculled(new Mesh(cloth, studio.material(VERTEX, FRAGMENT, { side: DoubleSide })));
    studio.atmosphere.uniforms.uShelterMap.value = this.target.texture;
  }

  /** `stopped` is the share of rain that the cloth keeps off. */
  render(renderer: WebGLRenderer, nodes: Float32Array, stopped: number): void {
    const { uShelter, uSlant } = this.studio.atmosphere.uniforms;
    const { bounds, spot } = this;
    bounds.makeEmpty();
    for (let i = 0; i < nodes.length; i += 3) {
      bounds.expandByPoint(spot.set(nodes[i], nodes[i + 2]).addScaledVector(uSlant.value, nodes[i + 1]));
    }
    bounds.getSize(spot);
    const width = Math.max(spot.x, spot.y) + MARGIN;
    bounds.getCenter(spot);
    uShelter.value.set(spot.x, spot.y, 1 / width, stopped);
    this.cloth.visible = nodes.length > 0;
    renderer.setRenderTarget(this.target);
    renderer.render(this.cloth, this.camera);
  }

  dispose(): void {
    this.target.dispose();
  }
}
