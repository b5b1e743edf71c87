// A gum tree: a pale, straight bole that forks into limbs, each with clumps of hanging leaves.
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { addClump } from './foliage';
import type { Mesher } from './mesher';
import { PALETTE } from './palette';
import type { Random } from './random';

export interface GumTree {
  height: number;
  crown: number;
  /** Below this the trunk is plumb and stiff, so that what is tied to it stays on it. */
  fork?: number;
  /** Leaves on each clump. None makes a cheap tree for the distance. */
  leaves: number;
  colours?: readonly number[];
}

export const BOLE_RADIUS = 0.23;
const CROWN_GIVE = 0.9;

/** Its foot is at the origin. */
export function addGumTree(mesher: Mesher, random: Random, tree: GumTree): void {
  const { height, crown, leaves, fork = height * 0.45, colours = PALETTE.gumLeaves } = tree;
  const rise = Math.max(height - fork, 1.5);
  const give = (y: number): number => CROWN_GIVE * Math.max(0, (y - fork) / rise);
  const bark = { colour: PALETTE.bark, mottle: 0.8, give };
  const sides = leaves > 0 ? 10 : 4;
  mesher.rod([0, -0.6, 0], [0, fork, 0], BOLE_RADIUS * 1.4, bark, BOLE_RADIUS * 0.9, sides);
  if (leaves > 0) {
    mesher.rod([0, -0.6, 0], [0, 1.1, 0], 0.52, { colour: PALETTE.oldBark, mottle: 0.9 }, BOLE_RADIUS * 1.22, sides);
  }

  const addFoliage = (center: Point, radius: number): void =>
    addClump(mesher, random, {
      center,
      radii: [radius, radius * 0.58, radius],
      colours,
      leaves,
      leafLength: radius * 0.5,
      droop: 0.75,
      give: give(center[1]),
    });
  const limbs = leaves > 0 ? 5 : 4;
  const firstHeading = random(0, TURN);
  for (let limb = 0; limb < limbs; limb++) {
    const heading = firstHeading + (TURN * limb) / (limbs - 1) + random(-0.3, 0.3);
    const reach = crown * (limb === 0 ? 0.15 : random(0.55, 0.75));
    const top = rise * (limb === 0 ? 0.88 : random(0.45, 0.72));
    const toward = (swing: number, out: number, up: number): Point => [
      Math.cos(heading + swing) * reach * out,
      fork + top * up,
      Math.sin(heading + swing) * reach * out,
    ];
    const [elbow, tip] = [toward(0.25, 0.55, 0.42), toward(0, 1, 1)];
    if (leaves === 0) {
      mesher.rod([0, fork - 0.3, 0], tip, 0.16, bark, 0.07, 3);
      addFoliage(tip, crown * random(0.5, 0.65));
      continue;
    }
    const twig = toward(0.75, 1.15, limb === 0 ? 0.75 : random(0.6, 0.85));
    mesher.rod([0, fork - 0.25, 0], elbow, 0.15, bark, 0.1, 6);
    mesher.rod(elbow, tip, 0.1, bark, 0.04, 5);
    mesher.rod(elbow, twig, 0.07, bark, 0.03, 4);
    addFoliage(tip, crown * random(0.4, 0.48));
    addFoliage(twig, crown * random(0.26, 0.34));
  }
}
