// The plan of two streets that cross. The crossing is at the origin.
import { TURN } from '../../maths';
import { PALETTE } from '../../scene/kit/palette';
import { pick, type Random } from '../../scene/kit/random';
import { evenly, offsetFrom, type Placement, type Station } from './course';

export const HOMES = ['home0', 'home1', 'home2', 'home3', 'home4'] as const;

export type SuburbModel =
  | (typeof HOMES)[number]
  | 'milkBar'
  | 'road'
  | 'crossing'
  | 'pole'
  | 'wires'
  | 'gum'
  | 'jacaranda'
  | 'copse'
  | 'ute'
  | 'bins'
  | 'yard';

export const ROAD_HALF_WIDTH = 4.5;
/** From the middle of a road to the front fences. */
export const FRONTAGE = 9;
/** A lot is a square of this side, and its model is centred on it with its front toward +z. */
export const LOT = 18;
/** The lots along each arm of the crossing, but for the one that ends at the yard. */
const ARM_LOTS = 11;
const YARD_ARM_LOTS = 6;
export const YARD_DISTANCE = FRONTAGE + (YARD_ARM_LOTS + 0.6) * LOT;

const PAINTWORK = [PALETTE.trim, PALETTE.red, PALETTE.blue, PALETTE.yellow, PALETTE.shed];

/** `arm` stands in the crossing and faces out along the arm. */
function planArm(random: Random, arm: Station, lots: number, milkBar: boolean): Placement<SuburbModel>[] {
  const plan: Placement<SuburbModel>[] = [];
  const put = (
    model: SuburbModel,
    right: number,
    ahead: number,
    yaw: number,
    more: Partial<Placement<SuburbModel>> = {},
  ): void => {
    plan.push({ model, ...offsetFrom(arm, right, ahead), y: 0, yaw: arm.heading + yaw, ...more });
  };
  for (let lot = 0; lot < lots; lot++) {
    const ahead = FRONTAGE + (lot + 0.5) * LOT;
    put('road', 0, ahead, 0);
    if (lot % 2 === 0) {
      put('pole', ROAD_HALF_WIDTH + 0.9, ahead + LOT / 2, 0);
    } else if (lot + 1 < lots) {
      put('wires', ROAD_HALF_WIDTH + 0.9, ahead + LOT / 2, 0, { radius: LOT + 2 });
    }
    for (const side of [-1, 1]) {
      // Each corner lot belongs to the arm that has it on its right.
      if (lot > 0 || side > 0) {
        put(
          lot === 0 && milkBar ? 'milkBar' : HOMES[(lot * 2 + Math.floor(random(0, 2)) + side + 1) % HOMES.length],
          side * (FRONTAGE + LOT / 2),
          ahead,
          (-side * TURN) / 4,
        );
      }
      if (lot === 0) {
        continue;
      }
      put('copse', side * (FRONTAGE + LOT + random(7, 12)), ahead + LOT / 2, random(0, TURN), {
        scale: evenly(random(0.9, 1.3)),
      });
      if (random() < 0.6) {
        put(
          random() < 0.5 ? 'jacaranda' : 'gum',
          side * (side > 0 ? FRONTAGE + 2 : 6.4),
          ahead + side * random(-7, -4),
          random(0, TURN),
          { scale: evenly(random(0.7, 0.9)) },
        );
      }
      if (random() < 0.3) {
        put('ute', side * (ROAD_HALF_WIDTH - 1.1), ahead + random(-3, 2), side > 0 ? TURN / 2 : 0, {
          tint: pick(random, PAINTWORK),
        });
      } else if (random() < 0.7) {
        put('bins', side * (ROAD_HALF_WIDTH + 0.8), ahead + side * 1.5, (-side * TURN) / 4 + random(-0.3, 0.3));
      }
    }
  }
  return plan;
}

/** The camera arrives heading toward −z, and leaves for the yard on `yardHeading`. */
export function planSuburb(random: Random, yardHeading: number): Placement<SuburbModel>[] {
  const toYard = { x: 0, z: 0, heading: yardHeading };
  // The milk bar is on the far corner that the camera turns toward.
  const milkBarHeading = Math.max(0, yardHeading);
  return [
    { model: 'crossing', x: 0, y: 0, z: 0 },
    { model: 'yard', ...offsetFrom(toYard, 0, YARD_DISTANCE), y: 0, yaw: yardHeading, radius: 45 },
    ...[-45, -30, -14, 0, 15, 31, 44].map((right): Placement<SuburbModel> => ({
      model: 'copse',
      ...offsetFrom(toYard, right, YARD_DISTANCE + random(28, 40)),
      y: 0,
      yaw: right,
    })),
    ...[0, 0.25, 0.5, -0.25].flatMap((turns) => {
      const heading = turns * TURN;
      return planArm(
        random,
        { x: 0, z: 0, heading },
        heading === yardHeading ? YARD_ARM_LOTS : ARM_LOTS,
        heading === milkBarHeading,
      );
    }),
  ];
}
