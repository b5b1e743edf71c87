// Dragging the yard turns the camera, the wheel or a pinch zooms, and a tap points at a spot.
import type { Spot } from '../ui/spread';

const RADIANS_PER_PX = 0.005;
const ZOOM_PER_WHEEL_PX = 0.001;
const TAP_SLOP_PX = 8;

export interface DragListener {
  orbit(yaw: number, pitch: number, zoom: number): void;
  tap(at: Spot): void;
}

export function dragSurface(surface: HTMLElement, listener: DragListener): HTMLElement {
  const fingers = new Map<number, Spot>();
  let travel_px = 0;

  surface.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
    surface.setPointerCapture(pointerId);
    travel_px = fingers.size > 0 ? Infinity : 0;
    fingers.set(pointerId, { x: clientX, y: clientY });
  });
  surface.addEventListener('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
    const from = fingers.get(pointerId);
    if (!from) {
      return;
    }
    fingers.set(pointerId, { x, y });
    travel_px += Math.hypot(x - from.x, y - from.y);
    const other = [...fingers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const gap = (spot: Spot): number => Math.max(1, Math.hypot(spot.x - other.x, spot.y - other.y));
      listener.orbit(0, 0, gap(from) / gap({ x, y }));
    } else if (travel_px > TAP_SLOP_PX) {
      listener.orbit((from.x - x) * RADIANS_PER_PX, (y - from.y) * RADIANS_PER_PX, 1);
    }
  });
  surface.addEventListener('pointerup', ({ pointerId, clientX, clientY }) => {
    if (fingers.has(pointerId) && travel_px <= TAP_SLOP_PX) {
      listener.tap({ x: clientX, y: clientY });
    }
  });
  surface.addEventListener('lostpointercapture', ({ pointerId }) => fingers.delete(pointerId));
  surface.addEventListener('wheel', ({ deltaY }) => listener.orbit(0, 0, Math.exp(deltaY * ZOOM_PER_WHEEL_PX)), {
    passive: true,
  });
  return surface;
}
