// The flights' materials. Their alpha is how much of the sky they keep out: the sky is laid over them afterwards, so that
// far things melt into it exactly, and nothing pops at the end of the range.
import { Color, type IUniform, type ShaderMaterial } from 'three';
import { PLACE } from '../../scene/kit/glsl';
import { PALETTE } from '../../scene/kit/palette';
import type { Studio } from '../../scene/kit/studio';

export type PaintName = keyof typeof SHADERS;

const VARYINGS = 'varying vec3 vAt, vColour, vFacing; varying vec4 vFinish, vAmbient, vSun; varying float vSolid;';

const VERTEX = `${PLACE}${VARYINGS}
attribute vec3 colour;
attribute vec4 finish;
uniform float uRange;
void main() {
  vAt = place(position);
  mat3 axes = mat3(placement());
  vFacing = normalize(axes * (normal / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
  vColour = colour * instanceColor;
  vFinish = vec4(finish.xyz, finish.w * smoothstep(0.2, 0.8, uGloom));
  vAmbient = vec4(ambientOn(vFacing), fogAt(vAt));
  vSun = vec4(asSeenBySun(vAt + vFacing * 0.2 + uSun * 0.3), sunOn(vFacing));
  vSolid = 1.0 - smoothstep(0.68, 0.98, distance(vAt.xz, cameraPosition.xz) / uRange);
  gl_Position = projectionMatrix * viewMatrix * vec4(vAt, 1.0);
}`;

const SURFACE = `${VARYINGS}
uniform vec3 uDryGrass;
vec3 lit(vec3 colour) {
  #ifdef CHEAP
    return colour * (vAmbient.rgb + uSunlight * vSun.w);
  #else
    return colour * (vAmbient.rgb + uSunlight * vSun.w * sunlit(vSun.xyz));
  #endif
}
vec4 seen(vec3 colour, float solid) {
  return develop(fogged(colour, vAmbient.w), solid * vSolid);
}
// 1 in the middle of a round thing, and 0 at its outline.
float fullness() {
  return abs(dot(normalize(vFacing), normalize(cameraPosition - vAt)));
}
`;

const SHADERS = {
  solid: `
    float across = fract(vFinish.x);
    float stripe = vFinish.y > 0.0 ? 0.07 - 0.35 * smoothstep(0.7, 0.95, across) : 0.7 * abs(across - 0.5) - 0.175;
    vec3 colour = vColour * (1.0 + stripe * abs(vFinish.y) * (1.0 - smoothstep(0.2, 0.5, fwidth(vFinish.x))));
    #ifndef CHEAP
      float blotch = texture(uNoise, vec2(vAt.x + vAt.z * 0.7, vAt.y * 0.3 + vAt.z * 0.2) * 0.2).r;
      colour *= 1.0 - vFinish.z * vec3(0.42, 0.5, 0.56) * smoothstep(0.48, 0.56, blotch);
    #endif
    gl_FragColor = seen(mix(lit(colour), vec3(1.25, 0.72, 0.24), vFinish.w), 1.0);`,
  // Mottle is how much dry grass shows through, and ribs are rows of a crop or beds of rock.
  land: `
    vec3 colour = mix(vColour, uDryGrass, vFinish.z * smoothstep(0.44, 0.58, texture(uNoise, vAt.xz * 0.012).r));
    colour *= 1.0 + vFinish.y * (0.6 * abs(fract(vFinish.x) - 0.5) - 0.15) * (1.0 - smoothstep(0.2, 0.5, fwidth(vFinish.x)));
    #ifndef CHEAP
      vec4 fine = texture(uNoise, (vAt.xz + vAt.y * vec2(2.0, 0.0)) * 0.03);
      colour *= 0.72 + 0.4 * fine.g + 0.16 * fine.b;
    #endif
    gl_FragColor = seen(lit(colour), 1.0);`,
  water: `
    float ripple = texture(uNoise, vAt.xz * vec2(0.16, 0.07) + vec2(0.0, uTime * 0.05)).g;
    vec3 colour = mix(lit(vColour), mix(uHorizon, uZenith, 0.6), 0.7 * pow(1.0 - fullness(), 4.0));
    gl_FragColor = seen(colour + 0.25 * smoothstep(0.6, 0.62, ripple) * (1.0 - smoothstep(0.63, 0.66, ripple)), 1.0);`,
  ice: `
    gl_FragColor = seen(vColour * (0.75 + 0.3 * vFacing.y + uFlash), 1.0);`,
  cloud: `
    float billow = texture(uNoise, (vAt.xz + vAt.y * vec2(0.9, 0.7)) * 0.012).r - 0.5;
    float light = smoothstep(-0.7, 0.9, dot(normalize(vFacing), normalize(uSun + vec3(0.0, 1.0, 0.0))) + billow * 1.3);
    vec3 colour = mix(uZenith * 1.2, uCloud * 1.5, light) * vColour + uFlash * vec3(0.5, 0.55, 0.8) * (1.0 - 0.6 * light);
    gl_FragColor = seen(colour, smoothstep(0.0, 0.5, fullness() + billow * 0.5));`,
  // Beyond the range, so it has no fog, and fades toward the skyline instead.
  farCloud: `
    float billow = texture(uNoise, vAt.xy * 0.0016).r - 0.5;
    float light = smoothstep(-0.6, 0.8, dot(normalize(vFacing), uSun) + billow) * smoothstep(40.0, 230.0, vAt.y);
    vec3 colour = mix(vec3(0.06, 0.08, 0.17), vec3(1.0, 0.9, 0.8), light * 0.85 + 0.15 * smoothstep(60.0, 300.0, vAt.y));
    colour += uFlash * vec3(0.5, 0.55, 0.8) * (1.0 - light);
    gl_FragColor = develop(colour, smoothstep(0.0, 0.25, fullness() + billow * 0.3) * smoothstep(-40.0, 70.0, vAt.y));`,
  dust: `
    float wisp = texture(uNoise, vAt.xz * 0.08 + vAt.y * 0.1).g;
    gl_FragColor = develop(vColour, 0.3 * wisp * pow(fullness(), 2.0) * smoothstep(0.0, 0.6, vAt.y));`,
};

export function createPaints(studio: Studio, range: IUniform<number>): Record<PaintName, ShaderMaterial> {
  const uniforms = { uRange: range, uDryGrass: { value: new Color(PALETTE.dryGrass) } };
  const paints = Object.entries(SHADERS).map(([name, body]) => {
    const transparent = name === 'dust';
    return [name, studio.material(VERTEX, `${SURFACE} void main() { ${body} }`, { uniforms, transparent, depthWrite: !transparent })];
  });
  return Object.fromEntries(paints) as Record<PaintName, ShaderMaterial>;
}
