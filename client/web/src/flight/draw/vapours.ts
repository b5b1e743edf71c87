// The materials of cloud and dust, which are noise painted on cards that face the camera.
import type { IUniform, ShaderMaterial, Vector2 } from 'three';
import type { Studio } from '../../scene/kit/studio';
import { HAZE, UNDERNEATH } from './backdrop';

export type VapourName = 'cloud' | 'dust' | 'farCloud' | 'downpour';

const VARYINGS = 'varying vec2 vCard, vPatch; varying vec3 vTint; varying float vClarity, vFog, vHeight;';

const VERTEX = `${HAZE}${VARYINGS}
void main() {
  vec3 center = instanceMatrix[3].xyz, back = normalize(cameraPosition - center);
  vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), back));
  vec2 size = vec2(length(instanceMatrix[0].xyz), length(instanceMatrix[1].xyz));
  vec3 at = center + right * position.x * size.x + cross(back, right) * position.y * size.y;
  vCard = position.xy;
  // Which way a copy is turned picks its patch of noise.
  vPatch = normalize(instanceMatrix[0].xz) * 3.0;
  vTint = instanceColor;
  // A card would be seen to swing round as the camera passed it, so it fades first.
  vClarity = clarityAt(center) * smoothstep(0.5, 1.3, distance(center, cameraPosition) / size.x);
  vFog = fogAt(center);
  vHeight = at.y;
  gl_Position = projectionMatrix * viewMatrix * vec4(at, 1.0);
}`;

const PUFF = `${VARYINGS}
float depthAt(vec2 at) {
  float outline = length(vec2(at.x, at.y < -0.25 ? (at.y + 0.25) * 1.5 : (at.y + 0.25) * 0.85));
  return 0.74 - outline + 1.25 * (texture(uNoise, vPatch + at * vec2(0.3, 0.2)).r - 0.5);
}
float lightAt(float depth) {
  return smoothstep(-0.1, 1.0, 0.42 + 0.6 * vCard.y + 1.7 * (depth - depthAt(vCard + vec2(0.04, 0.11))));
}
float coverAt(float depth, float softness) {
  return smoothstep(0.0, softness, depth) * (1.0 - smoothstep(0.85, 1.0, max(abs(vCard.x), abs(vCard.y))));
}`;

const CLOUD = `${PUFF}
void main() {
  float depth = depthAt(vCard);
  vec3 colour = mix(uZenith * 1.3, uCloud * 1.6, lightAt(depth)) * vTint + uFlash * vec3(0.5, 0.55, 0.8) * (1.1 - depth);
  gl_FragColor = develop(fogged(colour, vFog), coverAt(depth, 0.13) * vClarity);
}`;

/** Beyond the fog. It is dark at its base and sunlit at its top. */
const FAR_CLOUD = `${PUFF}
void main() {
  float depth = depthAt(vCard), high = smoothstep(70.0, 300.0, vHeight);
  vec3 shade = mix(vec3(0.025, 0.035, 0.09), vec3(0.24, 0.28, 0.46), high);
  vec3 colour = mix(shade, mix(vec3(0.11, 0.14, 0.27), vec3(1.05, 0.88, 0.76), high), lightAt(depth));
  colour += uFlash * vec3(0.9, 1.0, 1.5) * (1.0 - high);
  gl_FragColor = vec4(develop(colour, 1.0).rgb, 1.0) * coverAt(depth, 0.07);
}`;

const DOWNPOUR = `${VARYINGS}
void main() {
  float curtain = texture(uNoise, vec2(vCard.x * 1.6 - vCard.y * 0.06, vCard.y * 0.015)).g;
  vec2 inside = 1.0 - smoothstep(0.5, 1.0, abs(vCard));
  gl_FragColor = develop(vec3(0.08, 0.11, 0.21) + uFlash, 1.0) * min(1.0, 0.2 + 1.3 * curtain) * inside.x * inside.y;
}`;

const DUST = `${VARYINGS}
void main() {
  float wisp = smoothstep(0.35, 0.7, texture(uNoise, vPatch + vCard * 0.16 + uTime * 0.04).g);
  float body = 1.0 - smoothstep(0.1, 1.0, length(vCard));
  gl_FragColor = develop(vTint, 0.5 * wisp * body * vClarity * smoothstep(0.0, 0.5, vHeight));
}`;

export function createVapours(studio: Studio, haze: IUniform<Vector2>): Record<VapourName, ShaderMaterial> {
  const uniforms = { uHaze: haze };
  const seeThrough = { uniforms, transparent: true, depthWrite: false };
  return {
    cloud: studio.material(VERTEX, CLOUD, seeThrough),
    dust: studio.material(VERTEX, DUST, seeThrough),
    farCloud: studio.material(VERTEX, FAR_CLOUD, { uniforms, ...UNDERNEATH }),
    downpour: studio.material(VERTEX, DOWNPOUR, { uniforms, ...UNDERNEATH }),
  };
}
