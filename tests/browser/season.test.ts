// A season as it is played on a phone.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { assertLaidOut } from '../support/layout';
import { assertAccessible, button, heading, inPhase, openPage, until, useGame } from '../support/page';
import { programWith, SQUALL } from '../support/season';
import { serve } from '../support/server';

const FAILED_REQUEST = /Failed to load resource|WebSocket connection/;
const MATCH = 'hardyards.screen.now.match';
const WEAKEST_ROPE = `Math.min(...shown().frame.ropes.map(({ rating, hardware }) => rating / ${MATCH}.shop.hardware.find(({ name }) => name === hardware).rating))`;

const game = useGame([], ['--disable-gpu-compositing']);

async function assertUsable(page: Page) {
  await assertAccessible(page);
  await assertLaidOut(page);
}

test('two storms are played across a crash and a closed page, and the second has the upgrade and the wear', async (t) => {
  const server = await serve(t, ['--grace-seconds', '300'], {}, programWith(SQUALL));
  const page = await openPage(t, game.browser, server.url, { name: 'Ann', touch: true, drawGap_ms: 50, allowErrors: FAILED_REQUEST });
  await page.route('**/v1/seasons', (route) => route.continue({ postData: { ...route.request().postDataJSON(), seed: 7 } }));
  await button(page, 'Start a season').tap();
  await button(page, 'Rig it for me').tap();
  const crew = await until(page, `${MATCH}.crewInfo?.id`);
  await button(page, 'Ready').tap();
  await page.getByText(/^Saved\./).waitFor();
  await heading(page, 'Storm 1 survived!');

  await page.goto('about:blank');
  await server.restart('SIGKILL');
  await page.goto(server.url);
  await button(page, 'On to storm 2').tap();
  await button(page, 'Pick a forecast').waitFor();
  const { id, offer, carried } = await until(page, `${MATCH}.season.season`);
  await page.getByRole('radio', { name: /Wilder/ }).tap();
  await assertUsable(page);
  await page.getByRole('radio', { name: offer.upgrades[1].title }).tap();
  await button(page, 'Bring it on').tap();

  await inPhase(page, 'prep');
  await page.getByRole('radio', { name: 'Forecast' }).tap();
  await page.getByRole('list', { name: 'Your upgrades' }).getByText(offer.upgrades[1].title).waitFor();
  await button(page, 'Ready').tap();
  await inPhase(page, 'weather');
  assert.deepEqual(await until(page, 'shown().upgrades'), [offer.upgrades[1].name]);
  assert.ok(await until(page, 'hardyards.stage.view.stage.upgrades.children.length'));
  assert.ok(carried.wear > 0);
  assert.ok((await until(page, WEAKEST_ROPE)) <= 1 - carried.wear + 0.005);
  await heading(page, 'Storm 2 survived!');

  await page.goto(`${server.url}/#season=${id}`);
  await page.getByRole('link', { name: 'Replay of storm 2' }).waitFor();
  await assertUsable(page);
  assert.equal(await page.getByRole('link', { name: 'Follow the crew' }).getAttribute('href'), `#watch=${crew}`);
  await page.getByRole('link', { name: 'Play a season' }).tap();
  await heading(page, 'Season of the week');
  await assertUsable(page);
});
