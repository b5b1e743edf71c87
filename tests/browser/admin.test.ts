import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { scratchFolder } from '../support/cli.ts';
import { admin, call, TOKEN } from '../support/http.ts';
import { assertAccessible, button, hasShown, openPage, useGame } from '../support/page.ts';
import { QUICK_MATCH, ROOT } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const HOSTILE_NAME = '<img src=x onerror=alert(1)>';

const game = useGame(['--admin-token', TOKEN, '--storms', '', '--path-prefix', '/sail', '--unjoined-seconds', '600']);

test('an operator runs a server from the admin page', async (t) => {
  const url = `${game.server.url}/sail`;
  const { id } = (await call(url, 'POST /v1/sessions', { visibility: 'private', storm: 'sea-breeze' })).json;
  const { code } = (await call(url, 'POST /v1/sessions')).json;
  const player = await Stream.join(url, (await call(url, `GET /v1/codes/${code}`)).json.id, { name: HOSTILE_NAME });
  const page = await openPage(t, game.browser, `${url}/admin`, { script: 'window.confirm = () => true;', allowErrors: /status of 40[01]/ });
  const requested: string[] = [];
  page.on('request', (request) => requested.push(request.url()));
  for (const [token, shown] of [['wrong', 'That is not the admin token.'], ['5€', 'That is not the admin token.'], [TOKEN, 'Live sessions']]) {
    await page.getByLabel('Admin token').fill(token);
    await button(page, 'Sign in').click();
    await page.getByText(shown).waitFor();
  }
  await assertAccessible(page);

  await page.getByRole('row', { name: 'private' }).getByRole('button', { name: 'End' }).click();
  await page.getByRole('row', { name: /private.*sea-breeze.*results/ }).waitFor();
  assert.equal((await call(url, `GET /v1/sessions/${id}`)).json.result.outcome, 'interrupted');
  await button(page, `Remove ${HOSTILE_NAME}`).click();
  assert.equal(await player.closed(), 4001);
  await hasShown(page, /^Removed <img/);

  await page.getByLabel('One a line').fill('drongo\n\n galah \n');
  await button(page, 'Save names').click();
  await hasShown(page, /^Blocked names saved: 2\.$/);
  assert.deepEqual((await admin(url, 'GET /blocked-names')).json.names, ['drongo', 'galah']);
  await admin(url, 'PUT /blocked-names', { names: ['drongo', 'from another tab'] });
  await page.getByLabel('One a line').fill('galah\nbogan');
  await button(page, 'Save names').click();
  await hasShown(page, /saved elsewhere/);
  assert.deepEqual((await admin(url, 'GET /blocked-names')).json.names, ['bogan', 'from another tab']);

  await page.getByLabel('Upload a storm').setInputFiles(path.join(scratchFolder({ 'bad.json': '{\n]' }), 'bad.json'));
  await hasShown(page, /line 2/);
  await page.getByLabel('Upload a storm').setInputFiles(path.join(ROOT, 'tests/storms/puff.json'));
  await page.getByRole('option', { name: 'puff' }).waitFor({ state: 'attached' });
  await page.getByLabel('Upload a storm').setInputFiles(path.join(ROOT, 'tests/storms/puff.json'));
  await hasShown(page, /^Replaced your storm “puff”/);
  await page.getByLabel('Upload a storm').setInputFiles(path.join(ROOT, 'storms/yards/terrace.json'));
  await hasShown(page, /^Replaced the shipped yard “terrace”/);
  await page.getByRole('row', { name: 'terrace' }).getByRole('button', { name: 'Remove' }).click();
  await hasShown(page, /The shipped one is back/);

  const played = (await call(url, 'POST /v1/sessions', QUICK_MATCH)).json.id;
  await eventually(async () => (await call(url, `GET /v1/replays/${played}`)).status === 200);
  await page.getByLabel('by its link').fill(`${url}/#replay=${played}`);
  await button(page, 'Delete it').click();
  await hasShown(page, /^Deleted the replay/);
  assert.equal((await call(url, `GET /v1/replays/${played}`)).status, 410);

  await page.setViewportSize({ width: 360, height: 640 });
  const overflowing = `[document.documentElement, ...document.querySelectorAll('section')].some((box) => box.scrollWidth > box.clientWidth)`;
  assert.equal(await page.evaluate(overflowing), false);

  await call(url, 'POST /v1/sessions');
  await button(page, 'Drain and stop').click();
  await page.getByText(/^Stops in \d+ s$/).waitFor();
  await button(page, 'Sign out').click();
  await page.getByLabel('Admin token').waitFor();
  assert.doesNotMatch(await page.content(), /puff|Stops in/);
  assert.ok(!requested.some((address) => address.includes(TOKEN)));
});
