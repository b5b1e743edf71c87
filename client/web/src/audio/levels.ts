// How loud, and how high, each continuous sound is in a frame.
import { share } from '../maths';
import type { Frame } from '../protocol/model';

export interface Levels {
  bed: number;
  bed_hz: number;
  howl: number;
  howl_hz: number;
  rain: number;
  creak: number;
  creak_hz: number;
  flog: number;
  flog_hz: number;
  pour: number;
  cicadas: number;
}

export type Heard = Pick<Frame, 'wind_speed' | 'rain' | 'heat' | 'pour' | 'corners'>;

const BREEZE = 7.5;
const GALE = 17.8;
const FIRST_RAIN = 0.01;
const LOUDEST_WIND = 30;
/** The share of its rating from which a corner creaks. */
const CREAK_FROM = 0.45;

export function levelsOf({ wind_speed, rain, heat, pour, corners }: Heard): Levels {
  const speed = Math.min(wind_speed, LOUDEST_WIND);
  const gale = (speed - BREEZE) / (GALE - BREEZE);
  const howlPower = Math.log(0.104 / 0.016) / Math.log(GALE / BREEZE);
  let worst = 0;
  let blown = 0;
  for (const { broken, load, rating } of corners) {
    blown += broken ? 1 : 0;
    worst = broken ? worst : Math.max(worst, load / rating);
  }
  const stress = share((worst - CREAK_FROM) / (1 - CREAK_FROM));
  return {
    bed: 0.16 + 0.2 * gale,
    bed_hz: 428 + 339 * gale,
    howl: 0.016 * (speed / BREEZE) ** howlPower,
    howl_hz: 380 + 24 * speed,
    // The first drops fade in, so that a dry sky is silent.
    rain: 0.03 * share(rain / FIRST_RAIN) + 0.29 * share((rain - FIRST_RAIN) / (1 - FIRST_RAIN)),
    creak: 0.5 * stress,
    creak_hz: 14 + 46 * stress,
    // With every corner gone, nothing holds the cloth against the wind.
    flog: blown > 0 && blown < corners.length ? 0.55 * share(speed / 16) : 0,
    flog_hz: 2.5 + 0.35 * speed,
    pour: 0.25 * share(pour / 6),
    cicadas: 0.035 * share(heat * 2 - 0.8) * share(1 - rain * 8) * share(2 - speed / 6),
  };
}
