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
  // The skyline dips as the camera rises, to stay with the edge of the land.
  float above = toward.y + (cameraPosition.y + 1.0) / (distance(cameraPosition.xz, uSkyline.xy) + uSkyline.z);
  float up = max(above, 0.0);
  vec3 colour = mix(uHorizon, uZenith, 1.0 - exp(-up * 7.0));
  colour += uSunlight * (0.2 * pow(max(dot(toward, uSun), 0.0), 12.0) + 3.0 * smoothstep(0.998, 0.999, dot(toward, uSun)));

  vec2 sheet = toward.xz / (up + 0.3) * 0.36 - uDrift * 0.0011 + uTime * 0.001;
  float depth = texture(uNoise, sheet).r;
  float lit = 0.62 + 4.5 * (depth - texture(uNoise, sheet - toward.xz * 0.022).r);
  float edge = mix(0.55, 0.2, uGloom);
  float cover = smoothstep(edge, edge + 0.05 + 0.2 * uGloom, depth) * smoothstep(0.02, 0.11, up);
  vec3 belly = mix(uZenith, uCloud, mix(0.55, 0.0, uGloom));
  colour = mix(colour, mix(belly, uCloud, clamp(lit - uGloom * (depth * 1.6 - 0.45), 0.0, 1.0)), cover);
  colour += uFlash * vec3(0.5, 0.55, 0.8) * (1.15 - depth);

  // Two ranges of hills, whose ridges are noise read around a circle.
  vec2 ridges = textureLod(uNoise, normalize(toward.xz + 1e-5) * 0.6, 0.0).rg * vec2(0.15, 0.13) - vec2(0.035, 0.06);
  vec2 hills = smoothstep(0.0, 0.003, ridges - above);
  colour = mix(colour, mix(uHorizon, uZenith, 0.55) * 0.8, hills.x);
  colour = mix(colour, mix(uHorizon, uZenith, 0.4) * mix(vec3(0.46, 0.6, 0.42), vec3(0.8), uGloom) * (0.8 + 0.4 * depth), hills.y);
  gl_FragColor = develop(colour, 1.0);
}`;

export function createSky(studio: Studio): Mesh {
  const sky = unculled(new Mesh(new SphereGeometry(1, 16, 8), studio.material(VERTEX, FRAGMENT, { side: BackSide, depthWrite: false })));
  // Last of the solid things, so that only the sky that shows is shaded.
  sky.renderOrder = 2;
  return sky;
}
