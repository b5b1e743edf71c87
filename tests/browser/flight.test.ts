// Draws the flights in Chromium, one frame at a time, and looks at the pixels.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { buildSync } from 'esbuild';
import { SCENE_NAMES } from '../../client/web/src/flight/scenes';
import { launchBrowser } from '../support/browser';
import { ROOT } from '../support/server';

// Plain JavaScript, since it runs in the page.
const PROBE = `
import { Flights } from './flights';

const viewers = {};

window.join = ({ name, quality }) => {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = 'width: 192px; height: 108px';
  viewers[name] = { canvas, flights: new Flights(canvas, { quality, calm: false }) };
};

window.look = ({ name, scene = null, time_s, match, tick = 0, seed = 'f', options }) => {
  const { canvas, flights } = viewers[name];
  if (options) {
    flights.setOptions(options);
  }
  flights.force(scene, time_s);
  const cue = flights.draw(seed, match, tick);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  return { cue, stats: flights.stats(), pixels: [...new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer)] };
};

window.loseAndRestore = async (name) => {
  const { canvas } = viewers[name];
  const control = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  const heard = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve), { once: true }));
  control.loseContext();
  await heard('webglcontextlost');
  control.restoreContext();
  await heard('webglcontextrestored');
};

window.leave = (name) => {
  viewers[name].flights.dispose();
  return viewers[name].flights.stats();
};
`;

/** With the page's seed, each of these is in the middle of a turn. */
const MID_TURN_S = { gully: 10, hills: 11, squall: 31, wreckage: 31, street: 10.75 };
const LOW = { quality: 'low', calm: false };
const complaints = [];
let browser;
let page;

const call = (name, argument) => page.evaluate(([key, value]) => window[key](value), [name, argument]);
const midTurn = (name, scene, more = {}) => call('look', { name, scene, time_s: MID_TURN_S[scene], ...more });
const shareChanged = (a, b) => a.pixels.filter((pixel, i) => pixel !== b.pixels[i]).length / a.pixels.length;

before(async () => {
  const stdin = { contents: PROBE, resolveDir: path.join(ROOT, 'client/web/src/flight') };
  browser = await launchBrowser();
  page = await browser.newPage();
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'console',
    (message) => /error|invalid/i.test(`${message.type()} ${message.text()}`) && complaints.push(message.text()),
  );
  await page.addScriptTag({ content: buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text });
  await call('join', { name: 'early', quality: 'low' });
});

after(() => browser?.close());

test('at full quality, every scene fills the canvas with a picture in under 100 draw calls', async () => {
  await call('join', { name: 'full', quality: 'medium' });
  for (const scene of SCENE_NAMES) {
    const { cue, stats, pixels } = await midTurn('full', scene);
    assert.equal(cue.scene, scene);
    assert.ok(stats.drawCalls > 5 && stats.drawCalls < 100, `${scene}: ${stats.drawCalls}`);
    assert.ok(new Set(pixels).size > 2000, scene);
    assert.ok(
      pixels.every((pixel) => pixel >>> 24 === 255),
      `the page shows through ${scene}`,
    );
  }
  const { geometries, programs } = await call('leave', 'full');
  assert.deepEqual({ geometries, programs }, { geometries: 0, programs: 0 });
  assert.deepEqual(complaints, []);
});

test('a viewer who has just joined sees the very pixels of one who has been watching', async () => {
  await call('join', { name: 'late', quality: 'low' });
  for (const scene of SCENE_NAMES) {
    const earlier = await call('look', { name: 'early', scene, time_s: 3.3 });
    const watching = await midTurn('early', scene);
    assert.ok(shareChanged(earlier, watching) > 0.5, scene);
    assert.equal(shareChanged(await midTurn('late', scene), watching), 0, scene);
  }
  await call('leave', 'late');
});

test('calm mode changes the picture in a turn', async () => {
  const calm = await midTurn('early', 'street', { options: { ...LOW, calm: true } });
  assert.ok(shareChanged(calm, await midTurn('early', 'street', { options: LOW })) > 0.5);
});

test('the director fades a flight in, and draws nothing once the weather starts', async () => {
  const match = { phase: 'prep', started: 600, ends: 7800 };
  const [opening, flying] = [
    await call('look', { name: 'early', match, tick: 600 }),
    await call('look', { name: 'early', match, tick: 900 }),
  ];
  assert.equal(new Set(opening.pixels).size, 1);
  assert.ok(new Set(flying.pixels).size > 1000 && flying.cue.caption);
  const { cue } = await call('look', { name: 'early', match: { ...match, phase: 'weather' }, tick: 900 });
  assert.deepEqual(cue, { atYard: true });
});

test('what the GPU holds does not grow from match to match', async () => {
  const held = [];
  for (const seed of ['one', 'two', 'three']) {
    for (const scene of SCENE_NAMES) {
      await midTurn('early', scene, { seed });
    }
    const { geometries, textures, programs } = (await call('look', { name: 'early', scene: 'gully', time_s: 1 })).stats;
    held.push({ geometries, textures, programs });
  }
  assert.deepEqual(held.slice(1), [held[0], held[0]]);
});

test('the picture comes back after the context is lost', async () => {
  const picture = await midTurn('early', 'hills');
  await call('loseAndRestore', 'early');
  assert.equal(shareChanged(await midTurn('early', 'hills'), picture), 0);
  assert.deepEqual(complaints, []);
});
