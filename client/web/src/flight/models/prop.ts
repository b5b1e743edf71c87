import type { BufferGeometry } from 'three';
import type { Mesher } from '../../scene/kit/mesher';
import type { Random } from '../../scene/kit/random';
import type { PaintName } from '../draw/paints';

/** The recipe for a model. It is the same in every match, so it is built only once. */
export interface Prop {
  build(mesher: Mesher, random: Random): void;
  /** A last touch, such as smoothing. */
  finish?(geometry: BufferGeometry): void;
  /** Tells apart props that share a recipe. */
  seed?: string;
  paint?: PaintName;
  /** For what is blended in under the land, which is at 0, and in front of the sky, which is at 2. */
  order?: number;
  /** Whether it throws a shadow. */
  casts?: boolean;
}

export const SIDES = [-1, 1];
