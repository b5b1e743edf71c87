// One sail's cloth.
import { Box3, Group, Mesh, Vector2, Vector3 } from 'three';
import { cornerNode } from '../../protocol/cloth';
import { CORNERS } from '../../protocol/messages';
import type { Sail, Yard } from '../../protocol/model';
import { propPaint } from '../kit/paint';
import { CASTER_LAYER, single, type Studio, unculled } from '../kit/studio';
import { drapeOverBeds } from '../yard/beds';
import { measureCloth, measureStretch, spreadWater } from './cloth_grid';
import { ClothLook, clothMaterial, type Windows } from './cloth_material';
import { ClothMesh } from './cloth_mesh';

/** Cloth that is pinned to its anchors is drawn this many metres short of its nodes, to leave room for the hardware. */
const INSET = 0.45;
const HOLLOW = 0.15;
/** The pattern is redrawn only for a change in size of this share, so that it does not crawl as the cloth stretches. */
const RESIZE_SHARE = 0.15;

const cornerPoints = (): Vector3[] => Array.from({ length: CORNERS }, () => new Vector3());

export class Cloth extends Group {
  readonly look = new ClothLook();
  /** Uncut and unseen. It casts the shadows, so that they agree with the server's. */
  readonly whole = new ClothMesh(16);
  /** Where its corners are drawn. */
  readonly tips = cornerPoints();
  readonly middle = new Vector3();
  readonly bounds = new Box3();
  /** The frame's, lifted clear of the beds. */
  nodes = new Float32Array(0);
  private readonly drawn = new ClothMesh(32);
  private readonly sheet: Mesh;
  private readonly corners = cornerPoints();
  private readonly measured = new Vector2();
  private perNode = new Float32Array(0);
  private isPinned = false;
  private isWet = false;

  constructor(studio: Studio, windows: Windows) {
    super();
    // Only its depth is ever drawn, but its material is compiled with the rest, so it takes one that is needed anyway.
    const caster = unculled(single(this.whole.geometry, propPaint(studio)));
    caster.layers.set(CASTER_LAYER);
    this.sheet = unculled(new Mesh(this.drawn.geometry, clothMaterial(studio, this.look, windows)));
    this.add(this.sheet, caster);
  }

  update(yard: Yard, sail: Sail, isPinned: boolean, eye: Vector3): void {
    const { drawn, whole, look } = this;
    this.fit(sail, isPinned);
    const { nodes, perNode } = this;
    nodes.set(sail.nodes);
    drapeOverBeds(yard, nodes);
    this.bounds.setFromArray(nodes);
    whole.fill('position', nodes);
    drawn.fill('position', nodes);
    drawn.findNormals();
    const wasWet = this.isWet;
    this.isWet = spreadWater(sail.water, sail, look.uSize.value, perNode);
    if (this.isWet || wasWet) {
      drawn.fill('water', perNode);
    }
    this.middle.set(0, 0, 0);
    for (let corner = 0; corner < sail.corner_count; corner++) {
      drawn.rim(corner * drawn.cells, this.tips[corner]);
      this.corners[corner].fromArray(nodes, 3 * cornerNode(sail, corner));
      this.middle.addScaledVector(this.corners[corner], 1 / sail.corner_count);
    }
    if (look.uStress.value) {
      measureStretch(nodes, sail, this.corners, perNode);
      drawn.fill('stretch', perNode);
    }
    // The furthest first, so that it shows through a window in a nearer one.
    this.sheet.renderOrder = 4 + 1 / (2 + this.middle.distanceTo(eye));
  }

  private fit(sail: Sail, isPinned: boolean): void {
    const { uSize, uTaper } = this.look;
    const taper = CORNERS - sail.corner_count;
    const isNew = sail.nodes.length !== this.nodes.length || taper !== uTaper.value || isPinned !== this.isPinned;
    const size = measureCloth(sail.nodes, sail, this.measured);
    const isResized = size.distanceTo(uSize.value) > RESIZE_SHARE * size.length();
    if (isNew || isResized) {
      uSize.value.copy(size);
    }
    if (isNew || (isResized && isPinned)) {
      this.drawn.cut(sail, size, isPinned ? INSET : 0, isPinned ? HOLLOW : 0);
    }
    if (isNew) {
      this.whole.cut(sail, size, 0, 0);
      this.nodes = new Float32Array(sail.nodes.length);
      this.perNode = new Float32Array(sail.water.length);
      this.isPinned = isPinned;
      uTaper.value = taper;
    }
  }
}
