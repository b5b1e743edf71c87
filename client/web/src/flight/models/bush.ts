// What grows or lies about in the country. Each stands on the origin.
import { IcosahedronGeometry, Matrix4 } from 'three';
import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { addTuft } from '../../scene/kit/foliage';
import { addGumTree, type GumTree } from '../../scene/kit/gum_tree';
import { PALETTE } from '../../scene/kit/palette';
import { pick } from '../../scene/kit/random';
import type { Prop } from './prop';

const STONES = [0xc99468, 0xb98058, 0xd9b088];

function tree(shape: GumTree): Prop {
  return {
    casts: true,
    build: (mesher, random) => addGumTree(mesher, random, { ...shape, leaves: mesher.coarse ? 0 : shape.leaves }),
  };
}

export const GUM = tree({ height: 10, crown: 4.2, leaves: 48 });
export const GHOST_GUM = tree({ height: 12, crown: 3.8, fork: 6, leaves: 56 });
export const JACARANDA = tree({ height: 8, crown: 4, leaves: 48, colours: PALETTE.jacaranda });

/** A few plain trees, for the distance. */
export const COPSE: Prop = {
  casts: true,
  build(mesher, random) {
    const trunks: Point[] = [
      [-3.5, -0.5, 1],
      [3.5, -0.5, 2.5],
      [0.5, -0.5, -4],
    ];
    for (const at of trunks.slice(mesher.coarse ? 1 : 0)) {
      mesher.within(at, 0, () =>
        addGumTree(mesher, random, { height: random(7, 11), crown: random(3.2, 4.2), leaves: 0 }),
      );
    }
  },
};

export const GRASS_TREE: Prop = {
  casts: true,
  build(mesher, random) {
    mesher.rod([0, -0.5, 0], [0, 1.1, 0], 0.22, 0x3d332c, 0.2, 6);
    mesher.rod([0, 1.1, 0], [0.1, 3.4, 0], 0.03, PALETTE.oldBark, 0.06, 4);
    for (let blade = 0; blade < (mesher.coarse ? 16 : 70); blade++) {
      const [heading, rise] = [random(0, TURN), random(-0.6, 1.35)];
      const [dx, dz] = [Math.cos(heading), Math.sin(heading)];
      const tip: Point = [dx * 1.3 * Math.cos(rise), 1.15 + 1.3 * Math.sin(rise), dz * 1.3 * Math.cos(rise)];
      const colour = rise < -0.25 ? PALETTE.dryGrass : pick(random, PALETTE.shrubs);
      mesher.leaf([[-dz * 0.1, 1.05, dx * 0.1], [dz * 0.1, 1.25, -dx * 0.1], tip], [dx * 0.4, 1, dz * 0.4], {
        colour,
        give: 0.08,
      });
    }
  },
};

export const BOULDERS: Prop = {
  casts: true,
  build(mesher, random) {
    for (const [x, z, size] of [
      [0, 0, 1],
      [1.2, 0.5, 0.6],
      [-0.5, 1.1, 0.45],
    ]) {
      const lie = new Matrix4()
        .makeScale(size * 1.15, size * 0.8, size)
        .multiply(new Matrix4().makeRotationX(random(0, TURN)));
      const stone = new IcosahedronGeometry();
      stone.setIndex(Array.from({ length: stone.attributes.position.count }, (_, corner) => corner));
      mesher.add(stone, lie.setPosition(x, size * 0.3, z), pick(random, STONES));
    }
  },
};

export const REEDS: Prop = {
  build(mesher, random) {
    for (let tuft = 0; tuft < (mesher.coarse ? 3 : 12); tuft++) {
      addTuft(
        mesher,
        random,
        [random(-0.8, 0.8), -0.1, random(-0.8, 0.8)],
        random(0.6, 1.2),
        pick(random, [PALETTE.lawn, PALETTE.dryGrass, PALETTE.gumLeaves[1]]),
      );
    }
  },
};

export const LOG: Prop = {
  casts: true,
  build(mesher) {
    const bark = { colour: PALETTE.bark, mottle: 0.9 };
    mesher.rod([-3, 0.1, 0], [3, 0.5, 0], 0.4, bark, 0.26);
    mesher.rod([0.8, 0.4, 0], [2, 1.5, 0.6], 0.16, bark, 0.06, 5);
  },
};
