// Finds where a camera must stand for some points to fill its picture.
import { Quaternion, Vector3 } from 'three';

export class Framing {
  private readonly toCamera = new Quaternion();
  private readonly point = new Vector3();
  private readonly sum = new Vector3();
  private count = 0;
  private slopeX = 1;
  private slopeY = 1;
  /** How far out each side of the picture must be pushed, measured at the plane z = 0 of the camera's axes. */
  private right = 0;
  private left = 0;
  private top = 0;
  private bottom = 0;

  /** The slopes are the tangents of half of the picture's width and height. */
  begin(orientation: Quaternion, slopeX: number, slopeY: number): void {
    this.toCamera.copy(orientation).invert();
    this.slopeX = slopeX;
    this.slopeY = slopeY;
    this.right = this.left = this.top = this.bottom = -Infinity;
    this.sum.set(0, 0, 0);
    this.count = 0;
  }

  include(x: number, y: number, z: number, margin: number): void {
    const seen = this.point.set(x, y, z).applyQuaternion(this.toCamera);
    this.right = Math.max(this.right, margin + seen.x + this.slopeX * seen.z);
    this.left = Math.max(this.left, margin - seen.x + this.slopeX * seen.z);
    this.top = Math.max(this.top, margin + seen.y + this.slopeY * seen.z);
    this.bottom = Math.max(this.bottom, margin - seen.y + this.slopeY * seen.z);
    this.sum.add(seen);
    this.count++;
  }

  /** Sets `focus` to a point to look at, among the points, and returns how far from it to stand. */
  solve(focus: Vector3): number {
    const back = Math.max((this.right + this.left) / (2 * this.slopeX), (this.top + this.bottom) / (2 * this.slopeY));
    const depth = this.sum.z / this.count;
    focus
      .set((this.right - this.left) / 2, (this.top - this.bottom) / 2, depth)
      .applyQuaternion(this.toCamera.invert());
    return back - depth;
  }
}
