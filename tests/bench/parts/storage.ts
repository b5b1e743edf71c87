// Replays, and coming back from a crash.
import { writeFileSync } from 'node:fs';
import { Contestant } from '../contestant.ts';
import { STORM, TICKS_PER_SECOND, YARD, readMetrics, startServer } from '../live.ts';
import { BENCH_PROGRAM, SERVER_PROGRAM, childrenCpuSeconds, nowSeconds, output, scratchPath, waitUntil } from '../machine.ts';
import { atLeast, atMost, type Part, type Report } from '../report.ts';

const FULL_LENGTH_SECONDS = 120 + 15 + 90;

/** Plays four-player matches into a new data folder, faster than real time. */
async function play(sessions: number, seconds: number, ...flags: string[]) {
  const data = scratchPath();
  const host = new Contestant([BENCH_PROGRAM, 'host', '--storm', STORM, '--yard', YARD, '--players', '4', '--sessions', String(sessions), '--data', data, ...flags]);
  const ticks = await host.warmUp(seconds * TICKS_PER_SECOND);
  const printed = await host.finish();
  if (ticks !== sessions * seconds * TICKS_PER_SECOND) {
    throw new Error('A match ended early');
  }
  return { data, ids: printed };
}

async function measureReplay(report: Report) {
  const { data, ids } = await play(1, FULL_LENGTH_SECONDS, '--full-length');
  const server = await startServer(['--data', data]);
  const file = scratchPath();
  try {
    const response = await fetch(`${server.url}/v1/replays/${ids[0]}`);
    if (!response.ok) {
      throw new Error(`Fetching the replay gave ${await response.text()}`);
    }
    const replay = Buffer.from(await response.arrayBuffer());
    writeFileSync(file, replay);
    report.figure(`The replay of a four-player match of full length, ${FULL_LENGTH_SECONDS} s`, replay.length / 1e6, ' MB', atMost(1.5, ' MB'));
  } finally {
    await server.dispose();
  }
  const before = childrenCpuSeconds();
  output(SERVER_PROGRAM, 'replay', 'verify', file);
  report.figure('Verifying that replay', FULL_LENGTH_SECONDS / (childrenCpuSeconds() - before), '× real time', atLeast(50, '×'));
}

async function measureResuming(report: Report, matches: number, ageSeconds: number) {
  const { data } = await play(matches, ageSeconds);
  const started = nowSeconds();
  const server = await startServer(['--data', data]);
  try {
    await waitUntil('every match has resumed', async () => (await readMetrics(server))(/_sessions\{.*phase="weather"/) === matches);
    report.figure(`Starting a server, and resuming ${matches} matches ${ageSeconds} s into their storms`, nowSeconds() - started, ' s', atMost(5, ' s'));
  } finally {
    await server.dispose();
  }
}

export const storage: Part = async (report, quick) => {
  await measureReplay(report);
  await measureResuming(report, 100, quick ? 5 : 60);
};
