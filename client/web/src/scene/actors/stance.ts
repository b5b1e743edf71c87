// The joint angles for what a player is doing, in radians. A positive limb swings forward.
import type { PlayerState } from '../../protocol/model';

export const AT_EASE = {
  stoop: 0,
  fall: 0,
  nod: 0,
  leftArm: 0,
  rightArm: 0,
  spread: 0.16,
  leftLeg: 0,
  rightLeg: 0,
  bob: 0,
};
export type Stance = typeof AT_EASE;

function work(stance: Stance, { action }: PlayerState, time_s: number): void {
  const beat = Math.sin(time_s * 11);
  stance.leftLeg = 0.35;
  stance.rightLeg = -0.3;
  stance.spread = -0.12;
  if (action === 'repair') {
    // Hand over hand, leaning back on the rope.
    stance.stoop = -0.3;
    stance.nod = -0.3;
    stance.leftArm = 2.1 + 0.6 * beat;
    stance.rightArm = 2.1 - 0.6 * beat;
  } else if (action === 'sweep') {
    stance.nod = -0.5;
    stance.leftArm = stance.rightArm = 2.5 + 0.3 * beat;
    stance.bob = 0.08 * (1 + beat);
  } else {
    stance.stoop = 0.25;
    stance.leftArm = 1.5 + 0.35 * beat;
    stance.rightArm = 1.5 + 0.35 * Math.cos(time_s * 11);
  }
}

/** `stride` is the phase of the walk, and `brace`, from 0 to 1, is how hard the wind blows. */
export function takeStance(stance: Stance, player: PlayerState, stride: number, brace: number, time_s: number): void {
  Object.assign(stance, AT_EASE);
  const { pose } = player;
  if (pose === 'walk' || pose === 'run') {
    const swing = Math.sin(stride) * (pose === 'run' ? 1.15 : 0.8);
    stance.leftLeg = stance.rightArm = swing;
    stance.rightLeg = stance.leftArm = -swing;
    stance.stoop = pose === 'run' ? 0.3 : 0.08;
    stance.bob = 0.09 * Math.abs(Math.cos(stride));
  } else if (pose === 'hop') {
    stance.spread = 2.2 * (1 - player.squeeze);
    stance.leftLeg = 0.6;
    stance.rightLeg = -0.4;
  } else if (pose === 'down') {
    stance.fall = Math.PI / 2;
    stance.spread = 1.3;
    stance.leftLeg = 0.5 + 0.25 * Math.sin(time_s * 7);
    stance.nod = 0.4;
    stance.bob = 0.25;
  } else if (pose === 'work') {
    work(stance, player, time_s);
  } else {
    stance.bob = 0.012 * Math.sin(time_s * 2.2 + player.seat);
  }
  if (pose === 'stand' || pose === 'walk' || pose === 'run') {
    // One hand holds the hat on.
    stance.leftArm = brace > 0.6 ? 2.9 : stance.leftArm;
    stance.rightArm = player.carrying === 'none' ? stance.rightArm : 1.2;
  }
}
