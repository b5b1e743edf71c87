// Picks the flight. It keeps no memory and reads only what a welcome holds, so a viewer who joins late sees what the others do.
import { type Result, type Schedule, TICKS_PER_SECOND } from '../protocol/messages';
import { seededRandom } from '../scene/kit/random';
import { type SceneName, SCENES } from './scenes';

/** How long before prep runs out the viewer is at the yard. */
export const ARRIVE_EARLY_S = 5;
/** A stay at the yard between tours, and when the results come in. */
export const VISIT_S = 10;
/** With less time than this, it is not worth taking off. */
const SHORTEST_FLIGHT_S = 8;
const COUNTRY: SceneName[] = ['gully', 'hills', 'squall'];

export interface MatchSoFar extends Pick<Schedule, 'phase' | 'started' | 'ends'> {
  result?: Pick<Result, 'outcome' | 'failures'>;
}

export interface FlightCue {
  atYard: false;
  scene: SceneName;
  label: string;
  caption: string;
  /** Of this one flight. */
  seed: string;
  /** On the scene's own clock, which runs from `from_s` to `until_s`. */
  time_s: number;
  from_s: number;
  until_s: number;
}

export type Cue = FlightCue | { atYard: true };

/** A leg with no scene is a stay at the yard. */
interface Leg {
  scene: SceneName | null;
  from_s: number;
  until_s: number;
}

const AT_YARD: Cue = { atYard: true };
const VISIT: Leg = { scene: null, from_s: 0, until_s: VISIT_S };

function whole(scene: SceneName): Leg {
  return { scene, from_s: 0, until_s: SCENES[scene].length_s };
}

function lengthOf(legs: Leg[]): number {
  return legs.reduce((sum, leg) => sum + leg.until_s - leg.from_s, 0);
}

function countryTour(seed: string): Leg[] {
  const random = seededRandom(`${seed}/tour`);
  return COUNTRY.map((scene) => ({ scene, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ scene }) => whole(scene));
}

function cueFrom(legs: Leg[], seed: string, elapsed_s: number): Cue {
  for (const [index, { scene, from_s, until_s }] of legs.entries()) {
    const time_s = from_s + elapsed_s;
    if (time_s < until_s) {
      return scene
        ? {
            atYard: false,
            scene,
            label: SCENES[scene].label,
            caption: SCENES[scene].caption,
            seed: `${seed}/${index}`,
            time_s,
            from_s,
            until_s,
          }
        : AT_YARD;
    }
    elapsed_s = time_s - until_s;
  }
  return AT_YARD;
}

/** Round and round, with new paths on each lap. */
function cueFromLaps(legs: Leg[], seed: string, elapsed_s: number): Cue {
  const lap_s = lengthOf(legs);
  return cueFrom(legs, `${seed}/${Math.floor(elapsed_s / lap_s)}`, elapsed_s % lap_s);
}

/** Fills the time exactly, and ends with the street. */
function legsWithin(seed: string, length_s: number): Leg[] {
  const street = whole('street');
  const spare_s = length_s - street.until_s;
  if (spare_s < SHORTEST_FLIGHT_S) {
    const wait = { ...VISIT, until_s: Math.max(0, spare_s) };
    return length_s < SHORTEST_FLIGHT_S ? [] : [wait, { ...street, from_s: Math.max(0, -spare_s) }];
  }
  const tour = countryTour(seed);
  const legs: Leg[] = [];
  do {
    legs.push(tour[legs.length % tour.length]);
  } while (lengthOf(legs) + tour[legs.length % tour.length].until_s / 2 < spare_s);
  const stretch = spare_s / lengthOf(legs);
  return [...legs.map((leg) => ({ ...leg, until_s: leg.until_s * stretch })), street];
}

function afterTheStorm(seed: string, { result }: MatchSoFar): Leg[] {
  const wrecked = result !== undefined && (result.outcome === 'lost' || result.failures.length > 0);
  return [VISIT, ...(wrecked ? [whole('wreckage')] : []), ...countryTour(seed), whole('street')];
}

/** What a spectator sees at this tick, which may be fractional. */
export function cueAt(lookSeed: string, match: MatchSoFar, tick: number): Cue {
  const { phase, started, ends } = match;
  const seed = `${lookSeed}/${phase}`;
  const elapsed_s = Math.max(0, tick - started) / TICKS_PER_SECOND;
  if (phase === 'weather') {
    return AT_YARD;
  }
  if (phase === 'results') {
    return cueFromLaps(afterTheStorm(seed, match), seed, elapsed_s);
  }
  if (ends === null) {
    return cueFromLaps([...countryTour(seed), whole('street'), VISIT], seed, elapsed_s);
  }
  return cueFrom(legsWithin(seed, (ends - started) / TICKS_PER_SECOND - ARRIVE_EARLY_S), seed, elapsed_s);
}

/** One scene over and over, whatever the match is doing. */
export function cueOfScene(lookSeed: string, scene: SceneName, time_s: number): Cue {
  return cueFromLaps([whole(scene)], lookSeed, Math.max(0, time_s));
}
