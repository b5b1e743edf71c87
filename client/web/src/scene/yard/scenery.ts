// Everything that belongs to one yard. Its materials outlive the yard, so that a rematch compiles nothing.
import { Group, Mesh, type ShaderMaterial } from 'three';
import type { Frame, Yard } from '../../protocol/model';
import { type Mesher, model } from '../kit/mesher';
import { plantPaint, propPaint, sceneryPaint } from '../kit/paint';
import { type Random, seededRandom } from '../kit/random';
import { casting, disposeMeshes, type Studio } from '../kit/studio';
import { addBed, Crops } from './garden';
import { lawnGeometry, lawnMaterial } from './lawn';
import { plateauRadius } from './layout';
import { addDistance, addNextDoor, addVerges } from './neighbours';
import { addBorders, addTufts } from './planting';
import { Stores } from './stores';
import { addAnchors, addStructures } from './structures';

const SKYLINE_BEYOND_PLATEAU = 36;

type Part = (mesher: Mesher, random: Random, yard: Yard) => void;

export class Scenery extends Group {
  private readonly wilt = { value: 0 };
  private readonly materials: Record<'scenery' | 'prop' | 'plant' | 'lawn', ShaderMaterial>;
  private crops: Crops | null = null;
  private stores: Stores | null = null;

  constructor(private readonly studio: Studio) {
    super();
    this.materials = {
      scenery: sceneryPaint(studio),
      prop: propPaint(studio),
      plant: plantPaint(studio, this.wilt),
      lawn: lawnMaterial(studio),
    };
  }

  /** A coarse yard has plainer shapes, and no shrubs or tufts. */
  build(yard: Yard, lookSeed: string, coarse: boolean): void {
    disposeMeshes(this);
    this.clear();
    const random = seededRandom(lookSeed);
    const { scenery, prop, plant, lawn } = this.materials;
    const merged = (...parts: Part[]): Mesh =>
      new Mesh(
        model((mesher) => parts.forEach((add) => add(mesher, random, yard)), coarse),
        scenery,
      );
    const bed: Part = (mesher) => addBed(mesher, yard);
    if (coarse) {
      this.add(casting(merged(addStructures, bed)), merged(addNextDoor, addDistance));
    } else {
      this.add(casting(merged(addStructures, bed, addNextDoor, addBorders, addVerges)), merged(addDistance, addTufts));
    }
    const ground = new Mesh(lawnGeometry(yard, coarse), lawn);
    // After what stands on it, so that only the ground that shows is shaded.
    ground.renderOrder = 1;
    this.stores = new Stores(yard, prop);
    const anchors = casting(
      new Mesh(
        model((mesher) => addAnchors(mesher, yard), coarse),
        prop,
      ),
    );
    this.crops = new Crops(random, yard, plant, coarse);
    this.add(ground, anchors, this.stores, this.crops);
    this.studio.atmosphere.uniforms.uSkyline.value.set(
      ...yard.fence.center,
      plateauRadius(yard) + SKYLINE_BEYOND_PLATEAU,
    );
  }

  update(frame: Frame): void {
    this.wilt.value = 1 - frame.garden / 100;
    this.crops?.update(frame.nodes);
    this.stores?.update(frame);
  }
}
