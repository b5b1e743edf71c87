// What is laid over the land: the sky where the land lets it through, and the fade between flights.
import { CustomBlending, DstAlphaFactor, Mesh, type Object3D, OneFactor, OneMinusDstAlphaFactor, PlaneGeometry, type ShaderMaterial, ZeroFactor } from 'three';
import { createSky } from '../../scene/kit/sky';
import { type Studio, unculled } from '../../scene/kit/studio';

const BEHIND_WHAT_IS_SOLID = {
  depthTest: false,
  blending: CustomBlending,
  blendSrc: OneMinusDstAlphaFactor,
  blendDst: DstAlphaFactor,
  blendSrcAlpha: OneFactor,
  blendDstAlpha: ZeroFactor,
};

export function createBackdrop(studio: Studio): Object3D {
  const sky = createSky(studio);
  sky.traverse((part) => {
    if (part instanceof Mesh) {
      (part.material as ShaderMaterial).setValues(BEHIND_WHAT_IS_SOLID);
    }
  });
  return sky;
}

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
