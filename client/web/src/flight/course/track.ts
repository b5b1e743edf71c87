// The path that a heading traces at a steady speed. It is summed in fixed steps, whatever the frame rate.
import { lerp } from '../../maths';
import { offsetFrom, type Station } from './course';

const STEP_S = 1 / 30;

export class Track {
  private readonly points = [{ x: 0, z: 0 }];

  /** It passes the origin at time 0, and is straight before that. */
  constructor(
    readonly speed: number,
    readonly headingAt: (time_s: number) => number,
  ) {}

  at(time_s: number): Station {
    const { points, speed, headingAt } = this;
    if (time_s < 0) {
      const heading = headingAt(0);
      return { ...offsetFrom({ ...points[0], heading }, 0, time_s * speed), heading };
    }
    const step = Math.floor(time_s / STEP_S);
    while (points.length < step + 2) {
      const last = points.length - 1;
      points.push(offsetFrom({ ...points[last], heading: headingAt((last + 0.5) * STEP_S) }, 0, speed * STEP_S));
    }
    const [from, to, share] = [points[step], points[step + 1], time_s / STEP_S - step];
    return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share), heading: headingAt(time_s) };
  }
}
