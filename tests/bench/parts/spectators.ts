// Sending one match to a crowd, beside Node's `ws`.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { STORM, YARD, requireComplete, serveSpectators, underLoad } from '../live.ts';
import { BENCH_PROGRAM, SERVER_CORE, launch, output, scratchPath, sleepSeconds } from '../machine.ts';
import { atLeast, figure, mean, type Part } from '../report.ts';

const WS_SERVER = fileURLToPath(new URL('../peers/ws_server.ts', import.meta.url));
const WARM_UP_SECONDS = 1.5; // For Node's compiler.

/** Microseconds for one frame to one spectator. */
async function serveWithWs(recording: string, mode: 'each' | 'bundled', spectators: number, seconds: number) {
  const { child, ended } = launch(SERVER_CORE, [process.execPath, '--import', 'tsx', WS_SERVER, recording, mode, String(spectators)]);
  try {
    const port = await createInterface({ input: child.stdout })[Symbol.asyncIterator]().next();
    if (port.done) {
      throw new Error('The ws server did not start');
    }
    const url = `http://127.0.0.1:${port.value}`;
    const used = async () => (await fetch(url)).json() as Promise<{ cpuMicroseconds: number; framesSent: number }>;
    const { measured, load } = await underLoad(child.pid as number, `${url}/#watch=${'0'.repeat(32)}`, { spectators }, async () => {
      await sleepSeconds(WARM_UP_SECONDS);
      const before = await used();
      await sleepSeconds(seconds);
      const after = await used();
      return (after.cpuMicroseconds - before.cpuMicroseconds) / (after.framesSent - before.framesSent);
    });
    requireComplete(load);
    return measured;
  } finally {
    child.kill('SIGKILL');
    await ended;
  }
}

export const spectators: Part = async (report, quick) => {
  const [count, seconds, turns] = quick ? [200, 1, 1] : [2000, 3, 2];
  const recording = scratchPath();
  writeFileSync(recording, output(BENCH_PROGRAM, 'record', '--storm', STORM, '--yard', YARD));
  const [ours, each, bundled]: number[][] = [[], [], []];
  for (let turn = 0; turn < turns; turn++) {
    ours.push((await serveSpectators(count, seconds)).microseconds);
    each.push(await serveWithWs(recording, 'each', count, seconds));
    bundled.push(await serveWithWs(recording, 'bundled', count, seconds));
  }
  const row = { work: `Server CPU for a frame to one of ${figure(count)} spectators`, unit: 'µs', ours: mean(ours), as: '× less' } as const;
  report.ratio({ ...row, beside: 'Node `ws`, one write a frame', theirs: mean(each), target: atLeast(4, '×') });
  report.ratio({ ...row, beside: 'Node `ws`, with our bundling', theirs: mean(bundled) });
};
