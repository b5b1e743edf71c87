// The dome of sky and cloud. Clouds are tiling noise on a level sheet, so the dome has no seam.
import { BackSide, Mesh, SphereGeometry } from 'three';
import { type Studio, unculled } from './studio';

const VERTEX = `
varying vec3 vToward;
void main() {
  vToward = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

const FRAGMENT = `
varying vec3 vToward;
void main() {
  vec3 toward = normalize(vToward);
  float up = max(toward.y + 0.06, 0.0);
  vec3 colour = mix(uHorizon, uZenith, 1.0 - exp(-up * 5.5));
  colour += uSunlight * (0.2 * pow(max(dot(toward, uSun), 0.0), 12.0) + 3.0 * smoothstep(0.998, 0.999, dot(toward, uSun)));

  vec2 sheet = toward.xz / (up + 0.24) * 0.24 - uDrift * 0.0011 + uTime * 0.001;
  float depth = texture(uNoise, sheet).r;
  float lit = 0.62 + 4.5 * (depth - texture(uNoise, sheet - toward.xz * 0.022).r);
  float edge = mix(0.53, 0.2, uGloom);
  float cover = smoothstep(edge, edge + 0.05 + 0.2 * uGloom, depth) * smoothstep(0.02, 0.11, up);
  vec3 belly = mix(uZenith, uCloud, mix(0.55, 0.0, uGloom));
  colour = mix(colour, mix(belly, uCloud, clamp(lit - uGloom * (depth * 1.6 - 0.45), 0.0, 1.0)), cover);
  gl_FragColor = develop(colour + uFlash * vec3(0.5, 0.55, 0.8) * (1.15 - depth), 1.0);
}`;

export function createSky(studio: Studio): Mesh {
  const sky = unculled(new Mesh(new SphereGeometry(1, 16, 8), studio.material(VERTEX, FRAGMENT, { side: BackSide, depthWrite: false })));
  // Last of the solid things, so that only the sky that shows is shaded.
  sky.renderOrder = 2;
  return sky;
}
