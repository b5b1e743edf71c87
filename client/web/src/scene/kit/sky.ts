// The dome of sky and cloud. Clouds are tiling noise on a level sheet, so the dome has no seam.
import { BackSide, Group, Mesh, SphereGeometry } from 'three';
import { type Studio, unculled } from './studio';

/** Radians below the skyline at which the hills give way to plain haze, which is far cheaper to shade. */
const HAZE_FROM = 0.07;

const BOTH_STAGES = `
varying vec3 vToward;
vec3 haze() {
  return mix(uHorizon, uZenith, 0.4) * mix(vec3(0.46, 0.6, 0.42), vec3(0.8), uGloom) + uFlash * 0.25;
}`;

const VERTEX = `${BOTH_STAGES}
void main() {
  vToward = position;
  // The skyline dips as the camera rises, to stay with the edge of the land.
  float dip = (cameraPosition.y + 1.0) / (distance(cameraPosition.xz, uSkyline.xy) + uSkyline.z);
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * (position - vec3(0.0, min(dip, 0.8), 0.0)), 1.0)).xyww;
}`;

const SKY_FRAGMENT = `${BOTH_STAGES}
void main() {
  vec3 toward = normalize(vToward);
  float up = max(toward.y, 0.0);
  vec3 colour = mix(uHorizon, uZenith, 1.0 - exp(-up * 7.0));
  colour += uSunlight * 0.25 * smoothstep(0.8, 1.0, dot(toward, uSun));

  vec2 sheet = toward.xz / (up + 0.3) * 0.46 - uDrift * 0.0011 + uTime * 0.001;
  float depth = texture(uNoise, sheet).r;
  float lit = 0.55 + 5.5 * (depth - texture(uNoise, sheet - toward.xz * 0.022).r);
  float edge = mix(0.59, 0.2, uGloom);
  float cover = smoothstep(edge, edge + 0.05 + 0.2 * uGloom, depth) * smoothstep(0.02, 0.11, up);
  vec3 belly = mix(uZenith, uCloud, mix(0.55, 0.0, uGloom));
  colour = mix(colour, mix(belly, uCloud, clamp(lit - uGloom * (depth * 1.6 - 0.45), 0.0, 1.0)), cover);
  colour += uFlash * vec3(0.5, 0.55, 0.8) * (1.15 - depth);

  // Two ranges of hills, whose ridges are noise read around a circle.
  vec2 ridges = textureLod(uNoise, toward.xz * 0.6, 0.0).rg * vec2(0.15, 0.13) - vec2(0.035, 0.06);
  vec2 hills = smoothstep(0.0, 0.003, ridges - toward.y);
  colour = mix(colour, mix(uHorizon, uZenith, 0.55) * 0.8 + uFlash * 0.3, hills.x);
  gl_FragColor = develop(mix(colour, haze(), hills.y), 1.0);
}`;

const HAZE_FRAGMENT = `${BOTH_STAGES}
void main() {
  gl_FragColor = develop(haze(), 1.0);
}`;

export function createSky(studio: Studio): Group {
  const band = (fragment: string, from: number, to: number): Mesh => {
    const shape = new SphereGeometry(1, 24, 6, 0, 2 * Math.PI, from, to - from);
    const mesh = unculled(new Mesh(shape, studio.material(VERTEX, fragment, { side: BackSide, depthWrite: false })));
    // Last of the solid things, so that only the sky that shows is shaded.
    mesh.renderOrder = 2;
    return mesh;
  };
  const skyline = Math.PI / 2 + HAZE_FROM;
  return new Group().add(band(SKY_FRAGMENT, 0, skyline), band(HAZE_FRAGMENT, skyline, Math.PI));
}
