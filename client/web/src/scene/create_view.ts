import { PerspectiveCamera, Plane, Raycaster, Scene, Vector2, Vector3, WebGLRenderer } from 'three';
import type { View, ViewOptions } from './view';

/** Throws when there is no WebGL. */
export function createView(canvas: HTMLCanvasElement, options: ViewOptions): View {
  const renderer = new WebGLRenderer({ canvas, antialias: options.quality !== 'low' });
  const scene = new Scene();
  const camera = new PerspectiveCamera(45, 1, 0.5, 400);
  const ignore = (): void => undefined;
  renderer.setClearColor('#6f9e45');
  camera.position.set(0, 16, 26);
  camera.lookAt(0, 1, 0);
  return {
    setYard: ignore,
    setOptions: ignore,
    setInsets: ignore,
    show: ignore,
    orbit: ignore,
    draw() {
      camera.aspect = canvas.clientWidth / canvas.clientHeight;
      camera.updateProjectionMatrix();
      renderer.render(scene, camera);
    },
    forward: () => [0, -1],
    project(point) {
      const { x, y, z } = new Vector3(...point).project(camera);
      return { x: ((x + 1) / 2) * canvas.clientWidth, y: ((1 - y) / 2) * canvas.clientHeight, visible: z < 1 };
    },
    groundAt(x, y) {
      const caster = new Raycaster();
      caster.setFromCamera(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight), camera);
      const hit = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
      return hit && [hit.x, hit.z];
    },
    stats: () => ({ drawCalls: renderer.info.render.calls, ...renderer.info.memory, programs: renderer.info.programs?.length ?? 0 }),
    dispose: () => renderer.dispose(),
  };
}
