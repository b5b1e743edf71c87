// Everything that belongs to one yard. Its materials outlive the yard, so that a rematch compiles nothing.
import { Group, Mesh, type ShaderMaterial } from 'three';
import type { Frame, Yard } from '../../protocol/model';
import { model } from '../kit/mesher';
import { plantPaint, propPaint, sceneryPaint } from '../kit/paint';
import { seededRandom } from '../kit/random';
import { casting, disposeMeshes, type Studio } from '../kit/studio';
import { addBed, plantCrops } from './garden';
import { lawnGeometry, lawnMaterial } from './lawn';
import { addDistance, addNextDoor } from './neighbours';
import { addBorders, addTufts } from './planting';
import { Stores } from './stores';
import { addStructures } from './structures';

/** Only a camera that sees this layer draws the finest things. */
export const DETAIL_LAYER = 2;

export class Scenery extends Group {
  private readonly wilt = { value: 0 };
  private readonly materials: Record<'scenery' | 'prop' | 'plant' | 'lawn', ShaderMaterial>;
  private stores: Stores | null = null;

  constructor(studio: Studio) {
    super();
    this.materials = { scenery: sceneryPaint(studio), prop: propPaint(studio), plant: plantPaint(studio, this.wilt), lawn: lawnMaterial(studio) };
  }

  build(yard: Yard, lookSeed: string): void {
    disposeMeshes(this);
    this.clear();
    const random = seededRandom(lookSeed);
    const { scenery, prop, plant, lawn } = this.materials;
    const near = model((mesher) => {
      addStructures(mesher, random, yard);
      addBed(mesher, yard);
      addBorders(mesher, random, yard);
      addNextDoor(mesher, random, yard);
    });
    const far = model((mesher) => addDistance(mesher, random, yard));
    const tufts = new Mesh(model((mesher) => addTufts(mesher, random, yard)), scenery);
    tufts.layers.set(DETAIL_LAYER);
    const ground = new Mesh(lawnGeometry(yard), lawn);
    // After what stands on it, so that only the ground that shows is shaded.
    ground.renderOrder = 1;
    this.stores = new Stores(yard, prop);
    this.add(casting(new Mesh(near, scenery)), new Mesh(far, scenery), tufts, ground, this.stores, ...plantCrops(random, yard, plant));
  }

  update(frame: Frame): void {
    this.wilt.value = 1 - frame.garden / 100;
    this.stores?.update(frame);
  }
}
