// The fade from one flight to the next.
import { Mesh, PlaneGeometry } from 'three';
import { type Studio, unculled } from '../../scene/kit/studio';

export class Veil {
  readonly mesh: Mesh;
  private readonly opacity = { value: 0 };

  constructor(studio: Studio) {
    const material = studio.material(
      'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
      'uniform float uOpacity; void main() { gl_FragColor = vec4(0.078, 0.106, 0.169, uOpacity); }',
      { uniforms: { uOpacity: this.opacity }, transparent: true, depthTest: false },
    );
    this.mesh = unculled(new Mesh(new PlaneGeometry(2, 2), material));
    this.mesh.renderOrder = 10;
  }

  set(opacity: number): void {
    this.opacity.value = opacity;
    this.mesh.visible = opacity > 0;
  }
}
