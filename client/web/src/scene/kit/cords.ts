// Straight lengths of rope, wire or rod, laid afresh for each frame.
import { type InstancedMesh, Object3D, type ShaderMaterial, Vector3 } from 'three';
import { model } from './mesher';
import { addCopy, casting, copies } from './studio';

const UP = new Vector3(0, 1, 0);

export class Cords {
  readonly mesh: InstancedMesh;
  private readonly cord = new Object3D();
  private readonly along = new Vector3();

  constructor(material: ShaderMaterial, colour: number, capacity: number) {
    this.mesh = casting(
      copies(
        model((mesher) => mesher.rod([0, 0, 0], [0, 1, 0], 1, colour, 1, 5)),
        material,
        capacity,
      ),
    );
  }

  clear(): void {
    this.mesh.count = 0;
  }

  add(from: Vector3, to: Vector3, radius: number): void {
    const { cord, along } = this;
    cord.position.copy(from);
    cord.scale.set(radius, along.subVectors(to, from).length() + radius / 2, radius);
    cord.quaternion.setFromUnitVectors(UP, along.normalize());
    addCopy(this.mesh, cord);
  }
}
