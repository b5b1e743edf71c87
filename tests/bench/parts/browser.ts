// The page in Chromium, with WebGL drawn in software: how soon it shows a storm, and what each frame costs.
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../support/browser.ts';
import { buildFirstRelease } from '../../support/first_release.ts';
import { until } from '../../support/page.ts';
import { Server } from '../../support/server.ts';
import { CLIENT_CORE, SERVER_CORE, THREE_SAILS_REQUEST, pin, sleepSeconds } from '../machine.ts';
import { atMost, mean, type Part } from '../report.ts';

const WINDOW = { viewport: { width: 1280, height: 720 } };
const SHIPPED_STORMS = ['--storms', ''];
const SLOWDOWN = 4;
const WARM_UP_SECONDS = 25;
const IN_A_STORM = `hardyards.stage.picture?.frame.phase === 'weather' && hardyards.stage.picture.frame.nodes.length > 0`;

/** Reading a pixel waits until the picture has really been drawn. */
const NOTE_FIRST_STORM = `{
  const request = requestAnimationFrame;
  window.firstStorm = new Promise((resolve) => {
    window.requestAnimationFrame = (draw) => request((now) => {
      draw(now);
      if (window.hardyards && ${IN_A_STORM}) {
        const gl = document.querySelector('#yard').getContext('webgl2');
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        resolve(performance.now());
      }
    });
  });
}`;

/** With nothing to shade, frames come as often as they would from a graphics card. */
const COUNT_FRAMES = `
  for (const call of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'clear']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
  localStorage['hardyards.settings'] = JSON.stringify({ quality: 'medium', name: 'Ann', introduced: true, taught: true });
  window.frameCount = 0;
  requestAnimationFrame(function count() { frameCount++; requestAnimationFrame(count); });`;

async function withPage<T>(size: object, script: string, use: (page: Page) => Promise<T>) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage(size);
    await page.addInitScript(script);
    return await use(page);
  } finally {
    await browser.close();
  }
}

/** Each time with a new server, whose channel is just starting a storm, and a new browser. */
async function secondsToFirstStorm(flags: string[], program?: string) {
  const server = await Server.start([...SHIPPED_STORMS, ...flags], {}, program);
  try {
    return await withPage(WINDOW, NOTE_FIRST_STORM, async (page) => {
      await page.goto(`${server.url}/tv`, { waitUntil: 'commit' });
      return (await page.evaluate<number>('firstStorm')) / 1000;
    });
  } finally {
    await server.dispose();
  }
}

async function measureFrames(page: Page, server: Server, seconds: number) {
  const request = { ...THREE_SAILS_REQUEST, storm: 'hailstorm', seed: 1, bots: 3, heat_seconds: 0 };
  const { code } = await server.createSession(request);
  await page.goto(`${server.url}/#join=${code}`);
  await page.getByRole('button', { name: /^(Start|Ready)/ }).click();
  await until(page, `hardyards.stage.picture?.frame.phase === 'prep'`);
  await page.getByRole('button', { name: 'Ready' }).click();
  await until(page, IN_A_STORM);
  await sleepSeconds(Math.min(WARM_UP_SECONDS, 2 * seconds));

  const devtools = await page.context().newCDPSession(page);
  const perFrame = async (read: () => Promise<number>) => {
    const [before, framesBefore] = [await read(), await page.evaluate<number>('frameCount')];
    await sleepSeconds(seconds);
    return ((await read()) - before) / ((await page.evaluate<number>('frameCount')) - framesBefore);
  };
  await devtools.send('HeapProfiler.startSampling', { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true });
  const bytes = await perFrame(async () => (await devtools.send('HeapProfiler.getSamplingProfile')).profile.samples.reduce((sum, { size }) => sum + size, 0));
  await devtools.send('HeapProfiler.stopSampling');
  await devtools.send('Performance.enable');
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  const script = await perFrame(async () => (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ScriptDuration')!.value);
  if (!(await page.evaluate(IN_A_STORM))) {
    throw new Error('The storm ended before the measurement did');
  }
  return { bytes, script };
}

export const browser: Part = async (report, quick) => {
  const first = buildFirstRelease('web');
  const [ours, theirs]: number[][] = [[], []];
  pin(process.pid, `${SERVER_CORE},${CLIENT_CORE}`);
  const server = await Server.start(SHIPPED_STORMS);
  try {
    for (let turn = 0; turn < (quick ? 1 : 5); turn++) {
      ours.push(await secondsToFirstStorm([]));
      theirs.push(await secondsToFirstStorm(['--web', first.web], first.server));
    }
    report.ratio({ work: 'From opening `/tv` to a drawn storm', beside: 'The first release', unit: 's', ours: mean(ours), theirs: mean(theirs), as: '× as much', target: atMost(0.5, '×') });

    const small = { viewport: { width: 640, height: 400 } };
    const { bytes, script } = await withPage(small, COUNT_FRAMES, (page) => measureFrames(page, server, quick ? 1 : 12));
    report.figure(`Script for a player's frame in \`hailstorm\`, with the processor slowed ${SLOWDOWN} times`, 1000 * script, ' ms', atMost(8, ' ms'));
    report.figure('What that frame allocates', bytes / 1000, ' kB');
  } finally {
    await server.dispose();
    pin(process.pid, CLIENT_CORE);
  }
};
