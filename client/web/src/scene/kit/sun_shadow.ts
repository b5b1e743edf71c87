// Draws depth as the sun sees it, for every material to look its shadows up in.
import {
  DepthTexture,
  DoubleSide,
  LessEqualCompare,
  LinearFilter,
  OrthographicCamera,
  RedFormat,
  type Scene,
  type ShaderMaterial,
  type Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { PLACE } from './glsl';
import { CASTER_LAYER, type Studio } from './studio';

const SUN_DISTANCE = 100;

export class SunShadow {
  private readonly camera = new OrthographicCamera();
  private readonly depth = new DepthTexture(1, 1);
  private readonly target = new WebGLRenderTarget(1, 1, { format: RedFormat, depthTexture: this.depth });
  private readonly material: ShaderMaterial;

  constructor(private readonly studio: Studio) {
    this.depth.compareFunction = LessEqualCompare;
    this.depth.minFilter = this.depth.magFilter = LinearFilter;
    this.camera.layers.set(CASTER_LAYER);
    this.camera.up.set(0, 0, -1);
    this.camera.far = 3 * SUN_DISTANCE;
    this.material = studio.material(
      `${PLACE} void main() { gl_Position = projectionMatrix * viewMatrix * vec4(place(position), 1.0); }`,
      'void main() { gl_FragColor = vec4(1.0); }',
      { side: DoubleSide, colorWrite: false },
    );
    Object.assign(this.material.defaultAttributeValues, { sway: [0, 0] });
    studio.atmosphere.uniforms.uShadowMap.value = this.depth;
  }

  setResolution(texels: number): void {
    this.target.setSize(texels, texels);
    this.studio.atmosphere.uniforms.uShadowTexel.value = 1 / texels;
  }

  /** Shadows fall within `radius` of `center`. */
  render(renderer: WebGLRenderer, scene: Scene, center: Vector3, radius: number): void {
    const { camera } = this;
    const { uSun, uShadowMatrix } = this.studio.atmosphere.uniforms;
    camera.left = camera.bottom = -radius;
    camera.right = camera.top = radius;
    camera.updateProjectionMatrix();
    camera.position.copy(center).addScaledVector(uSun.value, SUN_DISTANCE);
    camera.lookAt(center);
    scene.overrideMaterial = this.material;
    renderer.setRenderTarget(this.target);
    renderer.render(scene, camera);
    scene.overrideMaterial = null;
    uShadowMatrix.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  }

  dispose(): void {
    this.target.dispose();
  }
}
