// The material of everything that the Mesher makes.
import type { IUniform, ShaderMaterial } from 'three';
import { PLACE } from './glsl';
import type { Studio } from './studio';

const VARYINGS = 'varying vec3 vAt, vNormal, vColour; varying vec4 vFinish; varying float vCrown;';

const VERTEX = `${PLACE}${VARYINGS}
attribute vec3 colour;
attribute vec4 finish;
uniform float uWilt;
void main() {
  vec3 local = position;
  vColour = colour;
  #ifdef WILTS
    // Some plants give up sooner than others.
    float frailty = fract(sin(dot(placement()[3].xz, vec2(12.9, 78.2))) * 43.7);
    float wilt = smoothstep(0.0, 0.6, uWilt - 0.4 * (1.0 - frailty));
    local.xz *= 1.0 - 0.3 * wilt;
    local.x += wilt * 0.5 * position.y * position.y;
    local.y *= 1.0 - wilt * min(0.85, 0.25 + 0.25 * position.y + 1.4 * length(position.xz));
    vColour = mix(colour, vec3(0.34, 0.19, 0.06) * (0.6 + colour.g), wilt * 0.95);
  #endif
  vAt = place(local);
  vNormal = mat3(placement()) * normal;
  vFinish = finish;
  vCrown = step(0.001, sway.y) * step(2.5, vAt.y);
  gl_Position = projectionMatrix * viewMatrix * vec4(vAt, 1.0);
}`;

const FRAGMENT = `${VARYINGS}
uniform float uAlarm;
void main() {
  vec3 normal = normalize(vNormal), colour = vColour;
  float blur = fwidth(vFinish.x), across = fract(vFinish.x);
  float lap = smoothstep(0.72, 0.9, across) * smoothstep(0.0, blur * 1.5 + 0.001, 1.0 - across);
  float stripe = vFinish.y > 0.0 ? 0.07 - 0.42 * lap : 0.17 * sin(across * 6.283);
  colour *= 1.0 + stripe * abs(vFinish.y) * (1.0 - smoothstep(0.25, 0.6, blur));
  #ifndef CHEAP
    float blotch = texture(uNoise, vec2(vAt.x + vAt.z * 0.7, vAt.y * 0.3 + vAt.z * 0.2) * 0.45).r;
    colour *= 1.0 - vFinish.z * vec3(0.42, 0.5, 0.56) * smoothstep(0.48, 0.56, blotch);
  #endif
  #ifdef SCENERY
    float hiding = max(hides(vAt, uPlayerSight, 1.0) * step(0.5, vAt.y), hides(vAt, uSailSight, 1.0) * vCrown);
    if (hiding * 5.0 > 0.01 + fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)))) {
      discard;
    }
    colour *= 0.74 + 0.26 * smoothstep(0.0, 0.9, vAt.y);
    if (uWet > 0.01) {
      colour *= 1.0 - 0.28 * uWet * (1.0 - shelterAt(vAt));
    }
    vec3 lit = colour * lightOn(normal, sunlitAt(vAt + normal * 0.09 + uSun * 0.1));
  #else
    // What the game is about stays bright, even in the shade or a storm.
    vec3 lit = colour * (lightOn(normal, sunlitAt(vAt + normal * 0.09 + uSun * 0.2)) + 0.1 + 0.24 * uGloom);
  #endif
  lit = mix(lit, vec3(1.25, 0.72, 0.24), vFinish.w * smoothstep(0.2, 0.8, uGloom));
  lit = mix(lit, vec3(1.6, 0.1, 0.02), uAlarm);
  gl_FragColor = develop(fogged(lit, vAt), 1.0);
}`;

/** Darkens in the rain, and is cut away where it would hide the play. */
export function sceneryPaint(studio: Studio): ShaderMaterial {
  return studio.material(VERTEX, FRAGMENT, { defines: { SCENERY: true } });
}

/** `alarm`, from 0 to 1, turns it red hot. */
export function propPaint(studio: Studio, alarm: IUniform<number> = { value: 0 }): ShaderMaterial {
  return studio.material(VERTEX, FRAGMENT, { uniforms: { uAlarm: alarm } });
}

/** For instanced plants, each rooted at its origin. `wilt` is from 0 to 1. */
export function plantPaint(studio: Studio, wilt: IUniform<number>): ShaderMaterial {
  return studio.material(VERTEX, FRAGMENT, { defines: { WILTS: true }, uniforms: { uWilt: wilt } });
}
