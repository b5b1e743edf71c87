// One seat's character, posed from the frame.
import { type BufferGeometry, Color, Group, type Mesh, Object3D, type ShaderMaterial, type Vector2, Vector3 } from 'three';
import { easing, lerpAngle, share } from '../../maths';
import type { PlayerState } from '../../protocol/model';
import { model } from '../kit/mesher';
import { Puppet } from '../kit/puppet';
import { casting, single } from '../kit/studio';
import { type Look, lookOf } from '../looks';
import { SEAT_COLOURS } from '../view';
import { addArm, addHead, addLeg, addTorso, ARM_LENGTH, LEG_LENGTH, SHOULDER_HEIGHT } from './character_model';
import type { Effort } from './effort';
import { addBroom, HARDWARE_MODELS } from './gear';
import { AT_EASE, type Stance, takeStance } from './stance';

const MEASURES = Object.keys(AT_EASE) as (keyof Stance)[];
const STATURE = 0.9;
const JOINT_LAG_S = 0.045;
const FALL_LAG_S = 0.1;
const TURN_LAG_S = 0.06;
const STRIDE_RADIANS_PER_S = { walk: 11, run: 16 };
const LEAN_PER_WIND_SPEED = 0.012;
/** A rope that takes less of their strength than this trails behind someone who walks. */
const LIGHT_PULL = 0.2;

const LIMBS = [
  ['torso', addTorso],
  ['head', addHead],
  ['leftArm', addArm],
  ['rightArm', addArm],
  ['leftLeg', addLeg],
  ['rightLeg', addLeg],
] as const;

function jointAt(x: number, y: number): Object3D {
  return new Object3D().translateX(x).translateY(y);
}

export class Character extends Group {
  readonly colour: Color;
  /** Set it before each update. */
  readonly effort: Effort = { rope: -1, pull: 0, toward: 0, piece: -1 };
  /** Between the hands, in the yard. */
  readonly grip = new Vector3();
  private readonly hand = new Vector3();
  /** The root of the joints, which are not in the scene. */
  private readonly body = new Object3D();
  private readonly joints = {
    torso: jointAt(0, LEG_LENGTH),
    head: jointAt(0, SHOULDER_HEIGHT + 0.06),
    leftArm: jointAt(0.31, SHOULDER_HEIGHT),
    rightArm: jointAt(-0.31, SHOULDER_HEIGHT),
    leftLeg: jointAt(0.13, LEG_LENGTH),
    rightLeg: jointAt(-0.13, LEG_LENGTH),
    spare: jointAt(0, -ARM_LENGTH),
    broom: jointAt(0, -ARM_LENGTH),
  };
  private readonly puppet: Puppet;
  private readonly spare: Mesh;
  private readonly broom: Mesh;
  private readonly stance = { ...AT_EASE };
  private readonly wanted = { ...AT_EASE };
  private stride = 0;
  private look = -1;

  constructor(
    private readonly seat: number,
    paint: ShaderMaterial,
  ) {
    super();
    this.colour = new Color(SEAT_COLOURS[seat]);
    const { torso, head, leftArm, rightArm, leftLeg, rightLeg, spare, broom } = this.joints;
    spare.scale.setScalar(1.35);
    spare.rotation.y = Math.PI / 4;
    this.body.scale.setScalar(STATURE);
    this.body.rotation.order = 'YXZ';
    this.body.add(torso.add(head, leftArm, rightArm.add(spare, broom)), leftLeg, rightLeg);
    const heldAt = (joint: Object3D, shape: BufferGeometry): Mesh =>
      Object.assign(casting(single(shape, paint)), { matrix: joint.matrixWorld, matrixAutoUpdate: false });
    this.spare = heldAt(spare, model(HARDWARE_MODELS.shackle));
    this.broom = heldAt(broom, model(addBroom).translate(0, -1.45, 0));
    this.puppet = new Puppet(paint);
    this.add(casting(this.puppet.mesh), this.spare, this.broom);
  }

  update(player: PlayerState, look: number, wind: Vector2, time_s: number, step_s: number, played_s: number): void {
    const { stance, wanted, body, joints, effort } = this;
    if (look !== this.look) {
      this.look = look;
      this.wear(lookOf(look, this.seat));
    }
    this.stride += played_s * STRIDE_RADIANS_PER_S[player.pose === 'run' ? 'run' : 'walk'];
    takeStance(wanted, player, effort, this.stride, share(wind.length() / 26), time_s);
    for (const measure of MEASURES) {
      stance[measure] += (wanted[measure] - stance[measure]) * easing(step_s, measure === 'fall' ? FALL_LAG_S : JOINT_LAG_S);
    }

    const lean = Math.min(LEAN_PER_WIND_SPEED, 0.28 / wind.length()) * Math.cos(stance.fall);
    this.position.set(player.x, player.y, player.z);
    this.rotation.set(-wind.y * lean, 0, wind.x * lean);
    this.scale.set(1 + 0.2 * player.squeeze, 1 - 0.32 * player.squeeze, 1 + 0.2 * player.squeeze);
    const isStrolling = (player.pose === 'walk' || player.pose === 'run') && effort.pull < LIGHT_PULL;
    const facing = effort.rope < 0 || isStrolling || player.action === 'make_fast' ? player.facing : effort.toward;
    body.rotation.y = lerpAngle(body.rotation.y, Math.PI / 2 - facing, easing(step_s, TURN_LAG_S));
    body.rotation.x = -stance.fall;
    body.position.y = stance.bob;

    joints.torso.rotation.x = stance.stoop;
    joints.head.rotation.x = stance.nod - stance.stoop / 2;
    joints.leftArm.rotation.set(-stance.leftArm, 0, stance.spread);
    joints.rightArm.rotation.set(-stance.rightArm, 0, -stance.spread);
    joints.leftLeg.rotation.x = -stance.leftLeg;
    joints.rightLeg.rotation.x = -stance.rightLeg;
    this.spare.visible = player.carrying === 'spare';
    this.broom.visible = player.carrying === 'broom';
    // Whatever the arm does, what it holds points up.
    joints.spare.rotation.x = stance.rightArm + 0.3;
    joints.broom.rotation.x = stance.rightArm + Math.PI + 0.15;
    body.updateMatrixWorld();
    this.puppet.pose();
    if (effort.rope >= 0 || effort.piece >= 0) {
      this.grip.set(0, -ARM_LENGTH, 0).applyMatrix4(joints.leftArm.matrixWorld);
      this.hand.set(0, -ARM_LENGTH, 0).applyMatrix4(joints.rightArm.matrixWorld);
      this.localToWorld(this.grip.lerp(this.hand, 0.5));
    }
  }

  private wear(look: Look): void {
    this.puppet.setLimbs(
      LIMBS.map(([name, add]) => ({ joint: this.joints[name], shape: model((mesher) => add(mesher, this.seat, look)) })),
    );
  }
}
