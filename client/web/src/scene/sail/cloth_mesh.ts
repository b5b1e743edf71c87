// A smooth sheet through the nodes. Its own grid is fixed, whatever the frame's is.
import { BufferAttribute, DynamicDrawUsage, PlaneGeometry, type Vector2, type Vector3 } from 'three';
import { sampleGrid } from './cloth_grid';

export class ClothMesh {
  readonly geometry: PlaneGeometry;
  /** For each vertex, where on the frame's grid it lies. */
  private readonly places: Float32Array;

  constructor(private readonly cells: number) {
    this.geometry = new PlaneGeometry(1, 1, cells, cells);
    this.places = new Float32Array(this.geometry.attributes.uv.array.length);
    for (const name of ['water', 'stretch']) {
      this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(this.places.length / 2), 1));
    }
    for (const name of ['position', 'normal', 'water', 'stretch']) {
      (this.geometry.attributes[name] as BufferAttribute).setUsage(DynamicDrawUsage);
    }
  }

  /** Cuts the edges back: by `inset` metres all along, and by `hollow` more in the middle. */
  cut(size: Vector2, inset: number, hollow: number): void {
    const { uv } = this.geometry.attributes;
    for (let i = 0; i < uv.count; i++) {
      const u = uv.getX(i);
      const v = uv.getY(i);
      this.places[2 * i] = u + (1 - 2 * u) * Math.min(0.2, (inset + hollow * 4 * v * (1 - v)) / size.x);
      this.places[2 * i + 1] = v + (1 - 2 * v) * Math.min(0.2, (inset + hollow * 4 * u * (1 - u)) / size.y);
    }
  }

  /** Fills an attribute from one value, or one point, for each of the frame's nodes. */
  fill(name: 'position' | 'water' | 'stretch', values: Float32Array, side: number): void {
    const attribute = this.geometry.attributes[name];
    const { array, itemSize, count } = attribute;
    for (let i = 0; i < count; i++) {
      for (let channel = 0; channel < itemSize; channel++) {
        array[i * itemSize + channel] = sampleGrid(
          values,
          side,
          itemSize,
          channel,
          this.places[2 * i],
          this.places[2 * i + 1],
        );
      }
    }
    attribute.needsUpdate = true;
  }

  /** Corners are numbered as in frames. A plane's rows run from v = 1 down. */
  corner(corner: number, into: Vector3): Vector3 {
    const column = corner === 1 || corner === 2 ? this.cells : 0;
    const row = corner < 2 ? this.cells : 0;
    return into.fromBufferAttribute(this.geometry.attributes.position, row * (this.cells + 1) + column);
  }
}
