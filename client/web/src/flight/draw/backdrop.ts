// The sky is blended in under the land, by how solid the land is. Far things melt into it exactly, so nothing pops.
import { CustomBlending, Mesh, type Object3D, OneFactor, OneMinusDstAlphaFactor, type ShaderMaterial } from 'three';
import { createSky } from '../../scene/kit/sky';
import type { Studio } from '../../scene/kit/studio';

/** `uHaze` is how far along the ground things start to fade, and where they are gone. */
export const HAZE = `
uniform vec2 uHaze;
float clarityAt(vec3 at) {
  return 1.0 - smoothstep(uHaze.x, uHaze.y, distance(at.xz, cameraPosition.xz));
}
`;

/** For colour that is already multiplied by its alpha, drawn from front to back. */
export const UNDERNEATH = {
  depthTest: false,
  blending: CustomBlending,
  blendSrc: OneMinusDstAlphaFactor,
  blendDst: OneFactor,
};

export function createBackdrop(studio: Studio): Object3D {
  const sky = createSky(studio);
  sky.traverse((part) => {
    if (part instanceof Mesh) {
      (part.material as ShaderMaterial).setValues(UNDERNEATH);
    }
  });
  return sky;
}
