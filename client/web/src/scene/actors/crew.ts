// The players, and the marks on the ground that guide them.
import { Color, Group, type Vector3 } from 'three';
import { share } from '../../maths';
import type { Duty, Frame, PlayerState, Yard } from '../../protocol/model';
import { propPaint } from '../kit/paint';
import { PALETTE } from '../kit/palette';
import type { Studio } from '../kit/studio';
import { effortOn } from '../rigging/loading';
import { type Moment, SEAT_COLOURS } from '../view';
import { Character } from './character';
import { type Effort, ropeById, ropeInHands } from './effort';
import { Marks } from './marks';

const PING_S = 3;
const SEATS = SEAT_COLOURS.map((colour) => new Color(colour));
const FLYING_CORNER = new Color(PALETTE.trim);

function findEffort(
  effort: Effort,
  frame: Frame,
  player: PlayerState,
  duty: Duty | undefined,
  tips: readonly Vector3[],
): void {
  const rope = ropeById(frame, ropeInHands(player, duty));
  effort.piece = duty?.piece ?? -1;
  effort.rope = rope?.id ?? -1;
  effort.pull = rope ? share(effortOn(rope)) : 0;
  if (rope?.state === 'fast') {
    effort.toward = Math.atan2(rope.end_z - player.z, rope.end_x - player.x);
  } else if (rope) {
    effort.toward = Math.atan2(tips[rope.id].z - player.z, tips[rope.id].x - player.x);
  }
}

export class Crew extends Group {
  readonly characters: Character[];
  private readonly marks: Marks;
  private readonly pings = SEATS.map(() => ({ x: 0, z: 0, age_s: Infinity }));

  constructor(private readonly studio: Studio) {
    super();
    const paint = propPaint(studio);
    this.characters = SEATS.map((_, seat) => new Character(seat, paint));
    this.marks = new Marks(studio);
    this.add(this.marks.mesh, ...this.characters);
  }

  ping(seat: number, x: number, z: number): void {
    this.pings[seat] = { x, z, age_s: 0 };
  }

  /** `tips` are the sails' corners, by rope. `played_s` is how much of the match has been shown in `step_s`. */
  update(yard: Yard, { frame, looks }: Moment, tips: readonly Vector3[], step_s: number, played_s: number): void {
    const { uWind, uTime } = this.studio.atmosphere.uniforms;
    const { marks } = this;
    marks.clear();
    for (const character of this.characters) {
      character.visible = false;
    }
    for (let i = 0; i < frame.players.length; i++) {
      const player = frame.players[i];
      const character = this.characters[player.seat];
      findEffort(character.effort, frame, player, frame.duties.at(i), tips);
      character.visible = true;
      character.update(player, looks?.[player.seat] ?? 0, uWind.value, uTime.value, step_s, played_s);
      marks.add(yard, player.x, player.z, 0.6, SEATS[player.seat]);
    }
    const beckoning = 0.9 + 0.1 * Math.sin(uTime.value * 6);
    for (const { state, end_x, end_z } of frame.ropes) {
      if (state === 'loose') {
        marks.add(yard, end_x, end_z, beckoning, FLYING_CORNER);
      }
    }
    for (let corner = 0; frame.ropes.length === 0 && corner < frame.corners.length; corner++) {
      if (frame.corners[corner].broken) {
        marks.add(yard, tips[corner].x, tips[corner].z, beckoning, FLYING_CORNER);
      }
    }
    for (let seat = 0; seat < SEATS.length; seat++) {
      const ping = this.pings[seat];
      ping.age_s += played_s;
      if (ping.age_s < PING_S) {
        marks.add(yard, ping.x, ping.z, 0.35, SEATS[seat]);
        marks.add(yard, ping.x, ping.z, 0.35 + 1.3 * (ping.age_s % 1), SEATS[seat]);
      }
    }
  }
}
