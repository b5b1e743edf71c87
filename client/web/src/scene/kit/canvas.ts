import type { WebGLRenderer } from 'three';

/** Sizes the drawing buffer to the canvas, with at most `maxPixels`, and gives the canvas's size in CSS pixels. */
export function fitCanvas(renderer: WebGLRenderer, maxPixels: number): { width: number; height: number } {
  const canvas = renderer.domElement;
  const width = Math.max(1, canvas.clientWidth);
  const height = Math.max(1, canvas.clientHeight);
  const scale = Math.min(devicePixelRatio, Math.sqrt(maxPixels / (width * height)));
  const across = Math.ceil(width * scale);
  const down = Math.ceil(height * scale);
  if (canvas.width !== across || canvas.height !== down) {
    renderer.setSize(across, down, false);
  }
  return { width, height };
}
