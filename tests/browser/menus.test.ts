// The menus, the settings, and each way that things go wrong.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { atEnd } from '../support/ending.ts';
import { assertAccessible, button, hasShown, heading, inPhase, openPage, until, useGame } from '../support/page';

const MAX_FIRST_LOAD_BYTES = 450_000;
const FAILED_REQUEST = /Failed to load resource|WebSocket connection/;

const game = useGame(['--grace-seconds', '300']);

async function takeSeat(t, { id, code }) {
  const socket = new WebSocket(`${game.server.url.replace('http', 'ws')}/v1/sessions/${id}/stream`);
  atEnd(t, () => socket.terminate());
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'hello', role: 'player', code }));
  await once(socket, 'message');
  return socket;
}

test('the first load is small, and settings and the chosen storm outlive a reload', async (t) => {
  const page = await openPage(t, game.browser, game.server.url);
  await page.getByText(/ · 1 bot$/).waitFor();
  await until(page, `hardyards.stage.picture !== null && document.fonts.status === 'loaded'`);
  const bytes = await page.evaluate(
    `performance.getEntries().reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)`,
  );
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 100_000 && bytes <= MAX_FIRST_LOAD_BYTES, `${bytes} bytes`);

  await button(page, 'Settings').click();
  await page.getByLabel('Volume').fill('0.25');
  await button(page, /^Use/).click();
  await page.keyboard.press('KeyF');
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'Change' }).click();
  await page.getByRole('radio', { name: /^Squall/ }).click();
  await assertAccessible(page);

  await page.reload();
  await button(page, 'Play now').click();
  await inPhase(page, 'prep');
  const { volume, keys } = await page.evaluate('hardyards.settings');
  assert.deepEqual([volume, keys.use], [0.25, 'KeyF']);
  assert.equal(await page.locator('.forecast-part h2').textContent(), 'Forecast: Squall');
  await button(page, 'Sound is on').waitFor();

  await button(page, 'Rig it for me').click();
  await button(page, 'Ready').waitFor();
  await page.getByRole('radio', { name: 'Corners', exact: true }).click();
  for (const dearest of await page.getByRole('radio', { name: /^Rated shackle/ }).all()) {
    await dearest.click();
  }
  await hasShown(page, /\$|money|afford/i);
  await until(page, `document.querySelectorAll('.corner-row .option:last-child :checked').length < 4`);
});

test('with nothing live, one click sends bots out to be watched', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/#live`);
  await page.getByText('Nobody is out in the weather').waitFor();
  await button(page, /^Watch bots/).click();
  await until(page, `shown()?.frame.phase === 'weather' && shown().frame.corners.length === 4`);
  await page.goBack();
  await page.getByRole('link', { name: /^Southerly Buster/ }).waitFor();
  await assertAccessible(page);
});

test('a missing match, a full crew and a removal each say so, and offer a way on', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/#join=ZZZZZZ`, {
    name: 'Late',
    allowErrors: FAILED_REQUEST,
  });
  await heading(page, 'No such match');
  await assertAccessible(page);
  await button(page, 'Try a code').click();
  await heading(page, 'Join by code');

  const session = await game.server.createSession({ visibility: 'private' });
  const leader = await takeSeat(t, session);
  await page.goto(`${game.server.url}/#join=${session.code}`);
  const { seat } = await until(page, 'own()');
  leader.send(JSON.stringify({ type: 'remove', seat }));
  await heading(page, 'You were removed');

  await page.reload();
  await heading(page, 'You were removed');

  const full = await game.server.createSession({ visibility: 'private' });
  for (let taken = 0; taken < 4; taken++) {
    await takeSeat(t, full);
  }
  await page.goto(`${game.server.url}/#join=${full.code}`);
  await heading(page, 'That crew is full');
  await button(page, 'Watch them').click();
  await until(page, 'shown()?.frame.players.length === 4');
});

test('without WebGL it says what to do', async (t) => {
  const script = 'HTMLCanvasElement.prototype.getContext = () => null;';
  const page = await openPage(t, game.browser, game.server.url, { script, allowErrors: /WebGL/ });
  await heading(page, 'This browser can’t draw the yard');
  await button(page, 'Try again').waitFor();
});

test('a match outlives a lost context and a restart, and a server that stays away is reported', async (t) => {
  const page = await openPage(t, game.browser, game.server.url, { pixels: true, allowErrors: FAILED_REQUEST });
  await button(page, 'Private crew').click();
  await until(page, `own() && hardyards.stage.picture?.shot.kind === 'overview'`);
  await page.evaluate(
    `document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()`,
  );
  await button(page, 'Restart graphics').click();
  await until(page, 'hardyards.stage.picture !== null && hardyards.stage.view.stats().drawCalls > 0');

  await game.server.stop();
  await page.getByText('Reconnecting').waitFor();
  await game.server.restart();
  await page.getByText('Reconnecting').waitFor({ state: 'hidden' });
  await button(page, 'Start rigging').click();
  await inPhase(page, 'prep');

  await game.server.stop();
  await page.evaluate(`location.hash = '#join=ABCDEF'`);
  await heading(page, 'The server went away');
  await game.server.restart();
  await button(page, 'Try again').click();
  await heading(page, 'No such match');
});
