// A real server on one core, under `hardyards-client load` on another.
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT, Server } from '../support/server.ts';
import { CLIENT_CORE, CLIENT_PROGRAM, SERVER_CORE, THREE_SAILS_REQUEST, cpuSeconds, launch, nowSeconds, openFiles, pin, residentBytes, sleepSeconds, waitUntil } from './machine.ts';

export const TICKS_PER_SECOND = 60;
export const STORM = 'peak';
/** For a match that must not end early. The load's own sessions are short, and in the backyard. */
export const YARD = 'paddock';
const TICKS_PER_FRAME = 2;
const ARRIVALS_PER_SECOND = 2500; // A little under what a worker lets in.
const SETTLING_SECONDS = 0.7;
const IDLE_REQUESTS = 4; // This script's own connections, which may close at any time.
const LONGEST_LOAD_SECONDS = 100;

export interface Crowd {
  sessions?: number;
  players?: number;
  spectators?: number;
  stalled?: number;
}

interface RoleReport {
  wanted: number;
  joined: number;
  frames: number;
  missed_frames: number;
  events: number;
  lost_events: number;
  bytes: number;
  reconnects: number;
  input_latency_ms: { p50: number; p99: number };
}

export interface LoadReport {
  passed: boolean;
  players: RoleReport;
  spectators: RoleReport;
}

export const pidOf = (server: Server) => server.pid as number;

export function startServer(flags: string[] = [], workers = 1) {
  const storms = path.join(ROOT, 'tests/bench/storms');
  return Server.start(['--storms', storms, '--workers', String(workers), '--max-sessions', '10000', '--log-level', 'warning', ...flags]);
}

/** Every thread, the store's too, shares one core for each worker. */
export async function withServer<T>(use: (server: Server) => Promise<T>, workers: 1 | 2 = 1) {
  const server = await startServer([], workers);
  try {
    pin(pidOf(server), workers === 1 ? SERVER_CORE : `${SERVER_CORE},${CLIENT_CORE}`);
    return await use(server);
  } finally {
    await server.stop('SIGKILL');
    await server.dispose();
  }
}

/** Starts a storm with a crew of bots, and gives the link for watching it. */
export async function startMatch(server: Server, seed = 1) {
  const { id } = await server.createSession({ storm: STORM, yard: YARD, seed: String(seed), bots: 4, autostart: true, heat_seconds: 0 });
  return `${server.url}/#watch=${id}`;
}

async function countViewers(link: string) {
  const response = await fetch(link.replace('/#watch=', '/v1/sessions/'));
  return ((await response.json()) as { viewers: number }).viewers;
}

/** Calls `measure` once the whole crowd is on the server with this process id. */
export async function underLoad<T>(pid: number, link: string, crowd: Crowd, measure: () => Promise<T>) {
  const { sessions = 1, players = 0, spectators = 0, stalled = 0 } = crowd;
  const connections = sessions * (players + spectators + stalled);
  const filesWanted = openFiles(pid) + connections - IDLE_REQUESTS;
  // Players are let in as they connect, but spectators may have to queue.
  const hasArrived = async () => (crowd.sessions ? openFiles(pid) >= filesWanted : (await countViewers(link)) >= spectators + stalled);
  const settings = { sessions, players, spectators, stalled, arrivals: ARRIVALS_PER_SECOND, seconds: LONGEST_LOAD_SECONDS };
  const { rules, rig } = THREE_SAILS_REQUEST;
  const flags = Object.entries(crowd.sessions ? { ...settings, storm: STORM, rules, rig: JSON.stringify(rig) } : settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const { child, ended } = launch(CLIENT_CORE, [CLIENT_PROGRAM, 'load', link, '--json', ...flags]);
  const printed = text(child.stdout);
  let measured: T;
  try {
    await sleepSeconds(connections / ARRIVALS_PER_SECOND);
    await waitUntil('the crowd has arrived', async () => child.exitCode !== null || hasArrived());
    await sleepSeconds(SETTLING_SECONDS);
    measured = await measure();
    if (child.exitCode !== null) {
      throw new Error('The load ended before the measurement did');
    }
  } finally {
    child.kill('SIGINT');
    await ended;
  }
  return { measured, load: JSON.parse(await printed) as LoadReport };
}

/** CPU time is worth comparing only if all the work was done. */
export function requireComplete(load: LoadReport) {
  if (!load.passed || [load.players, load.spectators].some((role) => role.missed_frames > role.frames / 100)) {
    throw new Error(`The clients did not get everything: ${JSON.stringify(load)}`);
  }
}

/** Reads /metrics once, and gives a function that sums the samples that match a pattern. */
export async function readMetrics(server: Server) {
  const lines = (await (await fetch(`${server.url}/metrics`)).text()).split('\n');
  return (pattern: RegExp) => {
    const samples = lines.filter((line) => line.startsWith('hardyards_') && pattern.test(line));
    if (!samples.length) {
      throw new Error(`/metrics has nothing like ${pattern}`);
    }
    return samples.reduce((sum, line) => sum + Number(line.slice(line.lastIndexOf(' '))), 0);
  };
}

/** Watches a server for a while. A worker that falls behind skips ticks, and those do not count. */
export async function watchTicks(server: Server, seconds: number, workers = 1) {
  const read = async () => ({
    skipped: (await readMetrics(server))(/ticks_skipped_total/),
    cpu: cpuSeconds(pidOf(server)),
    offWorkers: cpuSeconds(pidOf(server), 'worker'),
    wall: nowSeconds(),
  });
  const before = await read();
  await sleepSeconds(seconds);
  const after = await read();
  const [elapsed, skipped] = [after.wall - before.wall, after.skipped - before.skipped];
  const ticks = workers * elapsed * TICKS_PER_SECOND - skipped;
  if (ticks <= 0) {
    throw new Error('The server made no progress; is the machine busy?');
  }
  const cpu = after.cpu - before.cpu;
  return { skipped, ticksPerSecond: ticks / elapsed, microsecondsPerTick: (1e6 * cpu) / ticks, shareOffWorkers: (after.offWorkers - before.offWorkers) / cpu };
}

/** What a server uses for four-player sessions. `microseconds` is for one tick of one. */
export function serveSessions(sessions: number, seconds: number) {
  return withServer(async (server) => {
    const pid = pidOf(server);
    const { measured, load } = await underLoad(pid, server.url, { sessions, players: 4 }, async () => ({
      ...(await watchTicks(server, seconds)),
      memoryBytes: residentBytes(pid),
    }));
    requireComplete(load);
    return { ...measured, microseconds: measured.microsecondsPerTick / sessions, load };
  });
}

/** Microseconds for one frame to one spectator: with the match's own cost, and without. */
export function serveSpectators(spectators: number, seconds: number) {
  return withServer(async (server) => {
    const link = await startMatch(server);
    const unwatched = await watchTicks(server, 1);
    const { measured, load } = await underLoad(pidOf(server), link, { spectators }, () => watchTicks(server, seconds));
    requireComplete(load);
    const framesPerTick = spectators / TICKS_PER_FRAME;
    return {
      microseconds: measured.microsecondsPerTick / framesPerTick,
      addedMicroseconds: (measured.microsecondsPerTick - unwatched.microsecondsPerTick) / framesPerTick,
    };
  });
}
