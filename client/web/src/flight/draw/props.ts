// Draws placements, with one call for each model. A model is built once, and its copies are placed afresh for each frame.
import { Color, Group, type InstancedMesh, Object3D, type ShaderMaterial } from 'three';
import { model } from '../../scene/kit/mesher';
import { seededRandom } from '../../scene/kit/random';
import { addCopy, casting, copies, disposeMeshes } from '../../scene/kit/studio';
import { evenly, MAX_COPIES, type Placement } from '../course/course';
import type { Prop } from '../models/prop';
import type { PaintName } from './paints';

const UNTINTED = 0xffffff;
const UNSCALED = evenly(1);

export class Props extends Group {
  private readonly meshes = new Map<Prop, InstancedMesh>();
  private readonly placer = new Object3D();
  private readonly tint = new Color();
  private coarse = false;

  constructor(private readonly paints: Record<PaintName, ShaderMaterial>) {
    super();
  }

  setCoarse(coarse: boolean): void {
    if (coarse !== this.coarse) {
      this.coarse = coarse;
      disposeMeshes(this);
      this.clear();
      this.meshes.clear();
    }
  }

  show(props: Record<string, Prop>, placements: Placement[]): void {
    const { placer, tint: colour } = this;
    this.meshes.forEach((mesh) => (mesh.count = 0));
    // All of a scene's models are built on its first frame, behind the fade, so that none stalls it later.
    const meshes = new Map(
      Object.entries(props).map(([name, prop]) => [name, this.meshes.get(prop) ?? this.build(prop)]),
    );
    for (const {
      model: name,
      x,
      y,
      z,
      yaw = 0,
      pitch = 0,
      roll = 0,
      scale = UNSCALED,
      tint = UNTINTED,
    } of placements) {
      const mesh = meshes.get(name);
      placer.position.set(x, y, z);
      placer.rotation.set(pitch, yaw, roll, 'YXZ');
      placer.scale.fromArray(scale);
      if (mesh) {
        mesh.setColorAt(mesh.count, colour.setHex(tint));
        addCopy(mesh, placer);
      }
    }
    for (const mesh of this.meshes.values()) {
      mesh.visible = mesh.count > 0;
      if (mesh.instanceColor) {
        mesh.instanceColor.needsUpdate = true;
      }
    }
  }

  private build(prop: Prop): InstancedMesh {
    const geometry = model((mesher) => prop.build(mesher, seededRandom(prop.seed ?? 'prop')), this.coarse);
    prop.finish?.(geometry);
    const mesh = copies(geometry, this.paints[prop.paint ?? 'solid'], MAX_COPIES);
    mesh.renderOrder = prop.order ?? 0;
    this.meshes.set(prop, mesh);
    this.add(prop.casts && !this.coarse ? casting(mesh) : mesh);
    return mesh;
  }
}
