// The material of everything that the Mesher makes.
import { type IUniform, type ShaderMaterial, Vector2 } from 'three';
import { PLACE } from './glsl';
import type { Studio } from './studio';

const BOTH_STAGES = `
varying vec3 vAt, vColour;
varying vec4 vFinish, vAmbient, vSun;
varying float vHiding;
#ifdef SCENERY
  const bool uIsPlant = false;
#else
  uniform bool uIsPlant;
#endif
`;

const VERTEX = `${PLACE}${BOTH_STAGES}
attribute vec3 colour;
attribute vec4 finish;
uniform vec2 uWilt;
void main() {
  vec3 local = position;
  vColour = colour;
  if (uIsPlant) {
    // Some plants give up sooner than others.
    float frailty = fract(sin(dot(instanceMatrix[3].xz, vec2(12.9, 78.2))) * 43.7);
    float wilt = smoothstep(0.0, 0.6, uWilt.x - 0.4 * (1.0 - frailty));
    float droop = max(wilt, 0.55 * uWilt.y);
    local.xz *= 1.0 - 0.3 * droop;
    local.x += droop * 0.5 * position.y * position.y;
    local.y *= 1.0 - droop * min(0.85, 0.25 + 0.25 * position.y + 1.4 * length(position.xz));
    vColour = mix(colour, vec3(0.75, 0.62, 0.12) * (0.3 + colour.g), 0.4 * uWilt.y * step(colour.r, colour.g));
    vColour = mix(vColour, vec3(0.34, 0.19, 0.06) * (0.6 + colour.g), wilt * 0.95);
  }
  vAt = place(local);
  vec3 facing = normalize(mat3(modelMatrix) * (mat3(instanceMatrix) * normal));
  vAmbient = vec4(ambientOn(facing), fogAt(vAt));
  vSun = vec4(asSeenBySun(vAt + facing * 0.09 + uSun * 0.15), sunOn(facing));
  #ifndef SCENERY
    // What the game is about stays bright, even in the shade or a storm.
    vAmbient.rgb += 0.1 + 0.24 * uGloom;
  #endif
  vFinish = vec4(finish.xyz, finish.w * smoothstep(0.2, 0.8, uGloom));
  // A treetop thins out in front of the sail, and when the camera is nearly in it.
  float near = 1.0 - distance(vAt, cameraPosition) / (0.72 * distance(uSailSight.xyz, cameraPosition));
  vHiding = step(0.001, sway.y) * step(2.5, vAt.y) * max(hides(vAt, uSailSight, 1.0), near * 2.0);
  gl_Position = projectionMatrix * viewMatrix * vec4(vAt, 1.0);
}`;

/** The shading of a finish's boards or ribs, as a factor. They fade out before they can shimmer. */
export const STRIPES = `
float stripes(vec4 finish) {
  float blur = fwidth(finish.x), across = fract(finish.x);
  float lap = smoothstep(0.72, 0.9, across) * min(1.0, (1.0 - across) / (blur * 1.5 + 0.001));
  float stripe = finish.y > 0.0 ? 0.07 - 0.42 * lap : 0.7 * abs(across - 0.5) - 0.175;
  return 1.0 + stripe * abs(finish.y) * (1.0 - smoothstep(0.25, 0.6, blur));
}
`;

const FRAGMENT = `${BOTH_STAGES}${STRIPES}
uniform float uAlarm;
void main() {
  vec3 colour = vColour * stripes(vFinish);
  #ifndef CHEAP
    float blotch = texture(uNoise, vec2(vAt.x + vAt.z * 0.7, vAt.y * 0.3 + vAt.z * 0.2) * 0.45).r;
    colour *= 1.0 - vFinish.z * vec3(0.42, 0.5, 0.56) * smoothstep(0.48, 0.56, blotch);
  #endif
  #ifdef SCENERY
    float hiding = max(hides(vAt, uPlayerSight, 1.0) * step(0.5, vAt.y), vHiding);
    if (hiding * 5.0 > 0.01 + fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)))) {
      discard;
    }
    colour *= 0.74 + 0.26 * smoothstep(0.0, 0.9, abs(vAt.y));
    colour *= 1.0 - 0.28 * uWet;
  #endif
  #if defined(SCENERY) && !defined(CHEAP)
    bool showsShelter = true;
  #else
    bool showsShelter = uIsPlant;
  #endif
  if (showsShelter) {
    // What is out of the rain is as warm and bright as the dry patch of lawn.
    colour *= 1.0 + vec3(0.9, 0.6, 0.4) * uWet * shelterAt(vAt);
  }
  vec3 lit = colour * (vAmbient.rgb + uSunlight * vSun.w * sunlit(vSun.xyz));
  lit = mix(lit, vec3(1.25, 0.72, 0.24), vFinish.w);
  lit = mix(lit, vec3(1.6, 0.1, 0.02), uAlarm);
  gl_FragColor = develop(fogged(lit, vAmbient.w), 1.0);
}`;

/** Darkens in the rain, and is cut away where it would hide the play. */
export function sceneryPaint(studio: Studio): ShaderMaterial {
  return studio.material(VERTEX, FRAGMENT, { defines: { SCENERY: true } });
}

/** Props and plants share a shader, since each one more holds up the first picture. Each must set all of its uniforms. */
function thingPaint(studio: Studio, own: Record<string, IUniform>): ShaderMaterial {
  const plain = { uAlarm: { value: 0 }, uIsPlant: { value: false }, uWilt: { value: new Vector2() } };
  return studio.material(VERTEX, FRAGMENT, { uniforms: { ...plain, ...own } });
}

/** `alarm`, from 0 to 1, turns it red hot. */
export function propPaint(studio: Studio, alarm: IUniform<number> = { value: 0 }): ShaderMaterial {
  return thingPaint(studio, { uAlarm: alarm });
}

/** For instanced plants, each rooted at its origin. `wilt` is how dead they are, and how tired, each from 0 to 1. */
export function plantPaint(studio: Studio, wilt: IUniform<Vector2>): ShaderMaterial {
  return thingPaint(studio, { uIsPlant: { value: true }, uWilt: wilt });
}
