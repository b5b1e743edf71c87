// How much a core holds. Unlike the other parts, these go by the clock, and need a quiet machine.
import { Server } from '../../support/server.ts';
import { TICKS_PER_SECOND, pidOf, readMetrics, startMatch, underLoad, watchTicks, withServer, type Crowd } from '../live.ts';
import { Timeout, sleepSeconds } from '../machine.ts';
import { atLeast, figure, type Part } from '../report.ts';

const TICKS_ON_TIME = /tick_lateness_seconds_bucket.*le="0\.016/;
const TICKS_RUN = /tick_lateness_seconds_count/;
const REQUESTS_AT_ONCE = 32;

/** A worker that catches up counts several ticks as one, so the clock says how many were due. */
async function shareOnTime(server: Server, seconds: number) {
  const before = await readMetrics(server);
  await sleepSeconds(seconds);
  const after = await readMetrics(server);
  const due = Math.max(after(TICKS_RUN) - before(TICKS_RUN), seconds * TICKS_PER_SECOND);
  return (after(TICKS_ON_TIME) - before(TICKS_ON_TIME)) / due;
}

function tryCrowd(crowd: Crowd, seconds: number) {
  return withServer(async (server) => {
    const link = crowd.sessions ? server.url : await startMatch(server);
    return underLoad(pidOf(server), link, crowd, () => shareOnTime(server, seconds));
  });
}

async function holds(crowd: Crowd, seconds: number) {
  const note = (outcome: string) => console.error(`capacity: ${JSON.stringify(crowd)}: ${outcome}`);
  try {
    const { measured, load } = await tryCrowd(crowd, seconds);
    const missed = load.players.missed_frames + load.spectators.missed_frames;
    note(`${figure(100 * measured)}% of ticks on time, ${missed} frames missed`);
    return measured >= 0.99 && load.passed && missed === 0;
  } catch (error) {
    if (!(error instanceof Timeout)) {
      throw error;
    }
    note('not all could get in');
    return false;
  }
}

/** The most that holds, of `step`, 2 × `step` and so on, in `trials` halvings. */
async function search(step: number, trials: number, test: (count: number) => Promise<boolean>) {
  let held = 0;
  for (let stride = step << (trials - 1); stride >= step; stride /= 2) {
    held += (await test(held + stride)) ? stride : 0;
  }
  return held;
}

async function defaultMaxSessions() {
  const server = await Server.start(['--workers', '1']);
  try {
    return (await readMetrics(server))(/max_sessions/);
  } finally {
    await server.dispose();
  }
}

export const capacity: Part = async (report, quick) => {
  const [seconds, trials] = quick ? [1, 1] : [5, 4];
  const [sessionStep, spectatorStep] = [25, 1250]; // 15 steps stay under the server's 20,000 connections.
  const unit = (count: number, step: number) => (count === step * (2 ** trials - 1) ? ', the most that is tried' : '');
  const sessions = await search(sessionStep, trials, (count) => holds({ sessions: count, players: 4 }, seconds));
  report.figure('Four-player sessions on one core, with 99% of ticks less than a tick late', sessions, unit(sessions, sessionStep), atLeast(150, ''));
  const allowed = await defaultMaxSessions();
  report.figure('The default `--max-sessions` for one worker', allowed, '');
  const { measured: onTime } = await tryCrowd({ sessions: allowed, players: 4 }, seconds);
  report.figure('Ticks less than a tick late, with that many', 100 * onTime, '%', atLeast(99, '%'));
  const spectators = await search(spectatorStep, trials, (count) => holds({ spectators: count }, seconds));
  report.figure('Spectators on one core, likewise', spectators, unit(spectators, spectatorStep), atLeast(10_000, ''));
};

function stepBots(workerCount: 1 | 2, matchesEach: number, seconds: number) {
  return withServer(async (server) => {
    const seeds = Array.from({ length: workerCount * matchesEach }, (_, index) => index + 1);
    const startMatches = async () => {
      while (seeds.length) {
        await startMatch(server, seeds.pop());
      }
    };
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, startMatches));
    await sleepSeconds(0.5);
    return watchTicks(server, seconds, workerCount);
  }, workerCount);
}

/** Gives each worker more matches than it can keep up with, and counts the ticks that get done. */
export const workers: Part = async (report, quick) => {
  const [matchesEach, seconds] = quick ? [32, 1] : [1500, 5];
  const [one, two] = [await stepBots(1, matchesEach, seconds), await stepBots(2, matchesEach, seconds)];
  if (!quick && (one.skipped === 0 || two.skipped === 0)) {
    throw new Error(`${matchesEach} matches are too few to keep a worker busy`);
  }
  report.ratio({
    work: "Bots' matches stepped flat out by two workers on two cores",
    beside: 'One worker on one core',
    unit: 'ticks/s',
    ours: matchesEach * two.ticksPerSecond,
    theirs: matchesEach * one.ticksPerSecond,
    as: '× as much',
  });
};
