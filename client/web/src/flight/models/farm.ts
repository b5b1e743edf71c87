import { TURN } from '../../maths';
import type { Point } from '../../protocol/model';
import { addHouse } from '../../scene/kit/house';
import type { Mesher } from '../../scene/kit/mesher';
import { addShed, addTank } from '../../scene/kit/outbuildings';
import { PALETTE } from '../../scene/kit/palette';
import { WINDMILL_HEIGHT } from '../course/hills';
import type { Prop } from './prop';

const BLADES = 16;

/** Along a wall at z = 0 that faces +z. */
export function addVerandah(mesher: Mesher, width: number, roof: number): void {
  mesher.box([0, -0.7, 1.1], [width, 2, 2.2], { colour: PALETTE.timber, boards: [4, 0, 0] });
  mesher.box([0, 2.85, 1.3], [width + 0.4, 0.07, 2.4], { colour: roof, ribs: [3.2, 0, 0] }, [0.2, 0, 0]);
  for (let post = 0; post < 4; post++) {
    mesher.box([(post / 3 - 0.5) * (width - 0.3), 1.45, 2.1], [0.14, 2.4, 0.14], PALETTE.trim);
  }
}

export const HOMESTEAD: Prop = {
  casts: true,
  build(mesher) {
    const [wall, roof] = [PALETTE.walls[0], PALETTE.roofs[0]];
    mesher.within([0, 0.6, 0], 0, () => {
      addHouse(mesher, { width: 12, depth: 8, height: 3.2, wall, roof, doorAt: 0 });
      mesher.within([0, 0, 4], 0, () => addVerandah(mesher, 12, roof));
    });
    mesher.within([8.2, -0.4, 1], 0, () => addTank(mesher, [3, 3.4, 3]));
    mesher.within([-10, -0.3, -2], 0.3, () => addShed(mesher, [4.5, 3.2, 5]));
  },
};

export const WINDMILL: Prop = {
  casts: true,
  build(mesher) {
    const leg = (corner: number, share: number): Point => {
      const [angle, spread] = [((corner + 0.5) * TURN) / 4, 1.9 - 1.75 * share];
      return [Math.cos(angle) * spread, share * WINDMILL_HEIGHT, Math.sin(angle) * spread];
    };
    for (let corner = 0; corner < 4; corner++) {
      mesher.rod(leg(corner, -0.1), leg(corner, 1), 0.08, PALETTE.zinc, 0.06, 4);
      for (const share of [0.05, 0.3, 0.55]) {
        mesher.rod(leg(corner, share), leg(corner + 1, share + 0.25), 0.04, PALETTE.zinc, 0.04, 3);
        mesher.rod(leg(corner, share + 0.25), leg(corner + 1, share + 0.25), 0.04, PALETTE.zinc, 0.04, 3);
      }
    }
    mesher.rod([0, WINDMILL_HEIGHT, 0.8], [0, WINDMILL_HEIGHT, -2.5], 0.14, PALETTE.iron, 0.05, 4);
    mesher.box([0, WINDMILL_HEIGHT, -3], [0.05, 1.3, 1.9], PALETTE.red);
    mesher.within([0, -0.4, -4.5], 0, () => addTank(mesher, [3.6, 2.6, 3.6]));
  },
};

/** A windmill's wheel, which turns about z. */
export const VANES: Prop = {
  casts: true,
  build(mesher) {
    for (let blade = 0; blade < BLADES; blade++) {
      const at = (across: number, radius: number): Point => {
        const angle = ((blade + across) * TURN) / BLADES;
        return [Math.cos(angle) * radius, Math.sin(angle) * radius, 0.7 + across * 0.25];
      };
      mesher.leaf(
        [at(0, 0.7), at(0, 2.5), at(0.7, 2.5), at(0.7, 0.7)],
        [0, 0.3, 1],
        blade % 4 === 0 ? PALETTE.red : PALETTE.steel,
      );
    }
    [0.7, 1.9].forEach((radius) => mesher.ring([0, 0, 0.7], radius, 0.04, PALETTE.iron));
  },
};

export const BALE: Prop = {
  casts: true,
  build: (mesher) => mesher.rod([-0.7, 0.7, 0], [0.7, 0.7, 0], 0.85, { colour: 0xe6c25c, ribs: [4, 0, 0] }, 0.85, 12),
};
