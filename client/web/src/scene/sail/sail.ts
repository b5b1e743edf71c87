// The sail, its corners, and during prep the line between the anchors picked so far.
import { Group, Mesh, Vector2, Vector3, type WebGLRenderer } from 'three';
import { CORNERS } from '../../protocol/messages';
import type { Frame, Rig, Yard } from '../../protocol/model';
import { groundHeight } from '../ground_height';
import { Cords } from '../kit/cords';
import { propPaint } from '../kit/paint';
import { PALETTE } from '../kit/palette';
import { CASTER_LAYER, type Studio, unculled } from '../kit/studio';
import { treeOf } from '../yard/layout';
import { measureStretch, spreadWater } from './cloth_grid';
import { ClothLook, clothMaterial } from './cloth_material';
import { ClothMesh } from './cloth_mesh';
import { alarmOf, CornerGear } from './corner_gear';
import { ShelterMap } from './shelter_map';

const MAX_NODES = 32 * 32;
/** The drawn cloth stops this many metres short of its nodes, to leave room for the hardware. */
const INSET = 0.45;
const HOLLOW = 0.15;
const ROPE_LINKS = 12;
const KNITTED_RAIN_STOPPED = 0.7;

function cornerPoints(): Vector3[] {
  return Array.from({ length: CORNERS }, () => new Vector3());
}

export class Sail extends Group {
  private readonly look = new ClothLook();
  /** Where each corner's anchor is, and where its cloth is drawn. */
  readonly anchors = cornerPoints();
  readonly tips = cornerPoints();
  private readonly drawn = new ClothMesh(32);
  /** Uncut and unseen. It casts both shadows, so that they agree with the server's. */
  private readonly whole = new ClothMesh(18);
  private readonly rigged = new Group();
  private readonly gear: CornerGear[];
  private readonly ropes: Cords;
  private readonly shelter: ShelterMap;
  private readonly perNode = new Float32Array(MAX_NODES);
  private readonly from = new Vector3();
  private readonly to = new Vector3();

  constructor(private readonly studio: Studio) {
    super();
    const material = clothMaterial(studio, this.look);
    const caster = unculled(new Mesh(this.whole.geometry, material));
    caster.layers.set(CASTER_LAYER);
    this.whole.cut(new Vector2(1, 1), 0, 0);
    this.gear = this.anchors.map(() => new CornerGear(studio));
    this.ropes = new Cords(propPaint(studio), PALETTE.yellow, CORNERS * ROPE_LINKS);
    this.shelter = new ShelterMap(studio, this.whole.geometry);
    const cloth = unculled(new Mesh(this.drawn.geometry, material));
    cloth.renderOrder = 4;
    this.add(this.rigged.add(cloth, caster, ...this.gear), this.ropes.mesh);
  }

  update(yard: Yard, frame: Frame, rig: Rig, stress: boolean): void {
    this.ropes.clear();
    this.rigged.visible = frame.corners.length === CORNERS && frame.nodes.length > 0;
    if (!this.rigged.visible) {
      this.joinPicked(yard, frame, rig);
      return;
    }
    for (let corner = 0; corner < CORNERS; corner++) {
      locateAnchor(yard, frame, frame.corners[corner].anchor, this.anchors[corner]);
    }
    this.look.uKnitted.value = Number(rig.cloth === 'knitted');
    this.look.uStress.value = Number(stress);
    this.shapeCloth(yard, frame, stress);
    for (let corner = 0; corner < CORNERS; corner++) {
      const state = frame.corners[corner];
      const tip = this.drawn.corner(corner, this.tips[corner]);
      this.gear[corner].update(state, this.anchors[corner], tip, this.studio.atmosphere.uniforms.uTime.value);
      this.look.uAlarms.value.setComponent(corner, alarmOf(state));
      if (state.broken) {
        this.trailRope(yard, tip, corner);
      }
    }
  }

  renderShelter(renderer: WebGLRenderer, frame: Frame): void {
    this.shelter.render(renderer, frame.nodes, this.look.uKnitted.value ? KNITTED_RAIN_STOPPED : 1);
  }

  override dispose(): void {
    super.dispose();
    this.shelter.dispose();
  }

  private shapeCloth(yard: Yard, { nodes, water, corners }: Frame, stress: boolean): void {
    const { anchors, drawn } = this;
    const side = Math.round(Math.sqrt(water.length));
    // Measured between the anchors at rest, so that a swaying tree does not make the pattern crawl.
    const edge = (corner: number): number =>
      this.from
        .fromArray(yard.anchors[corners[corner].anchor].at)
        .distanceTo(this.to.fromArray(yard.anchors[corners[(corner + 1) % CORNERS].anchor].at));
    const size = this.look.uSize.value;
    size.set((edge(0) + edge(2)) / 2, (edge(1) + edge(3)) / 2);
    drawn.cut(size, INSET, HOLLOW);
    drawn.fill('position', nodes, side);
    drawn.geometry.computeVertexNormals();
    spreadWater(water, side, size, this.perNode);
    drawn.fill('water', this.perNode, side);
    if (stress) {
      measureStretch(nodes, side, anchors, this.perNode);
      drawn.fill('stretch', this.perNode, side);
    }
    this.whole.fill('position', nodes, side);
  }

  /** A tail that streams downwind and reaches the ground, for a player to catch. */
  private trailRope(yard: Yard, tip: Vector3, corner: number): void {
    const { uTime, uWind } = this.studio.atmosphere.uniforms;
    const { from, to } = this;
    const wind = uWind.value;
    const drop = Math.max(0, tip.y - groundHeight(yard, tip.x, tip.z) - 0.05);
    from.copy(tip);
    for (let link = 1; link <= ROPE_LINKS; link++) {
      const along = link / ROPE_LINKS;
      const whip = along * (0.08 + wind.length() * 0.014) * Math.sin(along * 8 - uTime.value * 9 + corner);
      const blown = 0.08 * along * along;
      to.set(tip.x + wind.x * blown + whip, tip.y - drop * along * (2 - along), tip.z + wind.y * blown - whip);
      this.ropes.add(from, to, 0.03);
      from.copy(to);
    }
  }

  private joinPicked(yard: Yard, frame: Frame, { corners }: Rig): void {
    const lines = corners.length > 2 ? corners.length : corners.length - 1;
    for (let i = 0; i < lines; i++) {
      locateAnchor(yard, frame, corners[i].anchor, this.from);
      locateAnchor(yard, frame, corners[(i + 1) % corners.length].anchor, this.to);
      this.ropes.add(this.from, this.to, 0.045);
    }
  }
}

function locateAnchor(yard: Yard, frame: Frame, index: number, into: Vector3): void {
  const anchor = yard.anchors[index];
  const lean = frame.trees[treeOf(yard, anchor)];
  into.fromArray(anchor.at);
  if (lean) {
    into.x += lean.lean_x * into.y;
    into.z += lean.lean_z * into.y;
  }
}
