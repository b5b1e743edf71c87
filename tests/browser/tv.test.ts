// The live channel, and watching one match.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { atEnd } from '../support/ending.ts';
import { LONG_MATCH } from '../support/long_match';
import { assertAccessible, button, hasShown, heading, inPhase, openPage, until, useGame } from '../support/page';
import { eventually } from '../support/wait.ts';

const EVENTS = 'hardyards.screen.programme.feed.playhead.recording.events';
const LIVE = 'hardyards.screen.programme.feed.playhead.live';
const NOTE_FLIGHTS = `window.flights = new Set();
  addEventListener('drawn', () => {
    const { cue, tick } = hardyards.screen.drone ?? {};
    cue && flights.add([cue.scene, cue.seed, (tick / 60 - cue.time_s).toFixed(3)].join());
  });`;

const game = useGame();

/** A player who only listens, over the JSON subprotocol. */
async function takeSeat(t, id) {
  const socket = new WebSocket(`${game.server.url.replace('http', 'ws')}/v1/sessions/${id}/stream`);
  atEnd(t, () => socket.terminate());
  const frames = new Map();
  const send = (...messages) => messages.forEach((message) => socket.send(JSON.stringify(message)));
  socket.on('message', (text) => {
    const message = JSON.parse(text);
    if (message.type === 'frame') {
      frames.set(message.tick, message);
    }
  });
  await once(socket, 'open');
  send({ type: 'hello', role: 'player', name: 'Kev' });
  await once(socket, 'message');
  return { frames, send };
}

test('the channel shows a labelled exhibition, lists it, and gives it up for a crew of people', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/tv`);
  await hasShown(page, /^Bot exhibition$/);
  await until(
    page,
    `hardyards.stage.picture?.frame.phase === 'weather' && hardyards.stage.picture.frame.nodes.length > 0`,
  );
  await button(page, 'Matches').click();
  await page
    .getByRole('dialog')
    .getByRole('link', { name: /garden \d+% · \d watching/ })
    .waitFor();
  await page.keyboard.press('Escape');
  await assertAccessible(page);

  const { id } = await game.server.createSession({ ...LONG_MATCH, autostart: true, heat_seconds: 0 });
  await takeSeat(t, id);
  await heading(page, /^Blast ·/);
  assert.notEqual(await page.locator('.on-air').textContent(), 'Bot exhibition');
});

test('two viewers share a flight, events and a crowd, and one who comes mid-storm sees the truth', async (t) => {
  const { id } = await game.server.createSession({
    ...LONG_MATCH,
    seed: '1',
    prep_seconds: 600,
    heat_seconds: 0,
  });
  const kev = await takeSeat(t, id);
  kev.send({ type: 'start' }, { type: 'default_rig' });
  const link = `${game.server.url}/#watch=${id}`;
  const first = await openPage(t, game.browser, link, { script: NOTE_FLIGHTS });
  await until(first, `[...flights].some((flight) => flight.includes('/prep/'))`);
  const second = await openPage(t, game.browser, link, { script: NOTE_FLIGHTS });

  // They draw at different moments, so what must agree is the flight and the tick at which it began.
  await until(
    first,
    `flights.has('${await until(second, `[...flights].find((flight) => flight.includes('/prep/'))`)}')`,
  );
  await first.getByText('2 watching').waitFor();
  await heading(first, 'Rigging the sail');
  await assertAccessible(first);
  await second.keyboard.press('1');
  await button(first, /^Cheer ?1$/).waitFor();
  await second.keyboard.press('y');
  await button(second, 'Ride the drone').waitFor();
  await second.getByRole('link', { name: 'Home' }).click();

  kev.send({ type: 'ready' });
  await hasShown(first, /^Slow motion$/);
  await second.evaluate(`history.replaceState(null, '', '?overlay'); location.hash = '#watch=${id}'`);
  await inPhase(second, 'weather');
  const seen = await until(second, `shown()?.frame && { ...shown().frame, nodes: [...shown().frame.nodes] }`);
  await Promise.all([first, second].map((page) => until(page, `${LIVE} && shown().frame.tick > ${seen.tick + 4}`)));
  await eventually(() => [...kev.frames.keys()].at(-1) > seen.tick + 4);
  const around = [...kev.frames.values()].filter(({ tick }) => Math.abs(tick - seen.tick) <= 2);
  assert.ok(seen.nodes.length > 0 && seen.corners.some(({ broken }) => broken));
  seen.nodes.forEach((value, i) => {
    const truths = around.map(({ nodes }) => nodes[i]);
    assert.ok(value > Math.min(...truths) - 0.005 && value < Math.max(...truths) + 0.005, `coordinate ${i}`);
  });
  const eventsSoFar = `${EVENTS}.filter(({ tick }) => tick <= ${seen.tick})`;
  const events = await first.evaluate(eventsSoFar);
  assert.ok(events.some(({ kind }) => kind === 'break'));
  assert.deepEqual(await second.evaluate(eventsSoFar), events);
  assert.equal(await second.getByRole('button').count(), 0);
  await second.close();

  await first.getByLabel('Camera').selectOption('Follow Kev');
  await until(first, `shown().shot.seat === 0`);
  await button(first, 'Pause').click();
  await first.locator('.mark[data-kind=break]').first().dispatchEvent('click'); // It drifts as the timeline grows.
  await until(first, `!${LIVE} && shown().frame.corners.every(({ broken }) => !broken)`);
  await button(first, 'Go live').click();
  await until(first, `${LIVE} && shown().frame.tick > ${seen.tick}`);
});

test('?scene opens one flight', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/?scene=gully&at=12`);
  await heading(page, 'The gully');
  await page.locator('#flight').waitFor();
});
