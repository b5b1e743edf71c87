// What the real server adds to the work that no server could avoid, and what storing adds.
import { Contestant } from '../contestant.ts';
import { STORM, TICKS_PER_SECOND, serveSessions } from '../live.ts';
import { BENCH_PROGRAM, CLIENT_CORE, THREE_SAILS, scratchPath } from '../machine.ts';
import { atMost, figure, mean, type Part } from '../report.ts';

/** Microseconds for one tick of one session, over the same seconds of the storm as the server's. */
async function measureBaselines(count: number, seconds: number, frameBytes: number) {
  const size = ['--sessions', String(count)];
  const host = [BENCH_PROGRAM, 'host', ...size, ...THREE_SAILS, '--storm', STORM, '--players', '4', '--real-time'];
  const hosts = [new Contestant(host), new Contestant([...host, '--data', scratchPath()])];
  for (let second = 0; second <= seconds; second++) {
    for (const contestant of hosts) {
      await (second === 0 ? contestant.warmUp(TICKS_PER_SECOND) : contestant.takeTurn(TICKS_PER_SECOND));
    }
  }
  await Promise.all(hosts.map((contestant) => contestant.finish()));

  // Its clients never pause, so it cannot take turns as short as the others'.
  const sockets = new Contestant([BENCH_PROGRAM, 'sockets', ...size, '--frame-bytes', String(frameBytes), '--client-core', CLIENT_CORE]);
  await sockets.warmUp(TICKS_PER_SECOND / 2);
  await sockets.takeTurn(seconds * TICKS_PER_SECOND);
  await sockets.finish();
  return { ticks: hosts[0].microseconds, storing: hosts[1].microseconds - hosts[0].microseconds, sockets: sockets.microseconds };
}

export const sessions: Part = async (report, quick) => {
  const [count, seconds, turns] = quick ? [96, 1, 1] : [96, 3, 2];
  const results: Record<string, number>[] = [];
  for (let turn = 0; turn < turns; turn++) {
    const { microseconds, shareOffWorkers, load } = await serveSessions(count, seconds);
    const baselines = await measureBaselines(count, seconds, Math.round(load.players.bytes / load.players.frames));
    // A small difference between two hosts can drown in noise, but the store's own thread cannot.
    const storing = Math.max(baselines.storing, microseconds * shareOffWorkers);
    results.push({ server: microseconds, ...baselines, storing, ...load.players.input_latency_ms });
  }
  const [server, ticks, storing, sockets, p50, p99] = ['server', 'ticks', 'storing', 'sockets', 'p50', 'p99'].map((name) => mean(results.map((result) => result[name])));
  console.error(`sessions: ticks ${figure(ticks)} µs, sockets ${figure(sockets)} µs, storing ${figure(storing)} µs`);
  report.ratio({
    work: `Server CPU for a tick of one of ${count} four-player sessions, storing included`,
    beside: 'The same ticks with no network or store, plus a bare loop of the same reads and writes',
    unit: 'µs',
    ours: server,
    theirs: ticks + sockets,
    as: '× as much',
    target: atMost(1.1, '×'),
  });
  report.figure("What storing adds to the server's CPU", (100 * storing) / (server - storing), '%', atMost(15, '%'));
  report.figure(`From an input to the frame that shows it, among ${count} sessions: median`, p50, ' ms');
  report.figure(`From an input to the frame that shows it, among ${count} sessions: 99th percentile`, p99, ' ms');
};
