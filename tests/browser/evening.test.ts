// Friends who share one link all evening, and the profile that remembers it.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { balance } from '../support/balancer';
import { Cluster } from '../support/cluster';
import { followLink, SHORT } from '../support/crew';
import { atEnd } from '../support/ending.ts';
import { call } from '../support/http';
import { assertLaidOut } from '../support/layout';
import { Nats } from '../support/nats';
import { assertAccessible, button, heading, inPhase, openPage, until, useGame } from '../support/page';
import { shortRelease } from '../support/release';
import { serve } from '../support/server';

const FAILED_REQUEST = /Failed to load resource|WebSocket connection/;
const CONNECTION = 'hardyards.screen.source.connection';
const PATIENT = ['--grace-seconds', '300'];
const UNHURRIED = { ...SHORT, prep_seconds: 600 };

const game = useGame(PATIENT, ['--disable-gpu-compositing']);

const open = (t: TestContext, url: string, name?: string) => openPage(t, game.browser, url, { name, allowErrors: FAILED_REQUEST });
const matchOf = (page: Page) => until(page, 'hardyards.screen.now?.match');
const all = (pages: Page[], act: (page: Page) => Promise<unknown>) => Promise.all(pages.map(act));

/** Gives the match's id, and who was in its result. */
async function playStorm(pages: Page[]) {
  await all(pages, (page) => inPhase(page, 'prep'));
  await button(pages[0], 'Rig it for me').click();
  await all(pages, (page) => button(page, 'Ready').click());
  await all(pages, (page) => page.getByText(/^Saved/).waitFor());
  const { id, result } = await matchOf(pages[0]);
  return { id, names: result.players.map(({ name }) => name) };
}

/** `crash` kills whichever process has the crew's session. */
async function spendTheEvening(t: TestContext, url: string, code: string, crash: () => Promise<unknown>) {
  const link = `${url}/#join=${code}`;
  const ann = await open(t, link, 'Ann');
  await inPhase(ann, 'lobby');
  let bob = await open(t, link, 'Bob');
  await inPhase(bob, 'lobby');
  const crew = await until(ann, 'hardyards.screen.now.match.crewInfo?.id');
  await button(ann, 'Start rigging').click();
  const first = await playStorm([ann, bob]);

  await all([ann, bob], (page) => page.evaluate(`void (window.oldSocket = ${CONNECTION}.socket)`));
  await crash();
  await all([ann, bob], (page) => until(page, `${CONNECTION}.welcomed && ${CONNECTION}.socket !== oldSocket`));
  assert.equal((await matchOf(bob)).id, first.id);
  await all([ann, bob], (page) => button(page, 'Rematch').click());

  await inPhase(bob, 'prep');
  const closed = bob;
  bob = await closed.context().newPage();
  await closed.close();
  await until(ann, 'hardyards.screen.now.match.crew[1].away');
  await bob.goto(link);
  const second = await playStorm([ann, bob]);

  const cy = await open(t, link);
  await cy.getByLabel('Your name').fill('Cy');
  await button(cy, 'Count me in').click();
  await cy.getByText('have a seat in the next').waitFor();
  await all([ann, bob, cy], (page) => button(page, 'Rematch').click());
  const third = await playStorm([ann, bob, cy]);

  assert.deepEqual([first, second, third].map(({ names }) => String(names)), ['Ann,Bob', 'Ann,Bob', 'Ann,Bob,Cy']);
  assert.deepEqual([ann, bob, cy].map((page) => page.url()), [link, link, link]);
  await cy.goto(`${url}/#watch=${crew}`);
  await until(cy, `hardyards.screen.showing?.match.id === '${third.id}'`);
  await bob.goto(`${url}/#profile`);
  await heading(bob, 'Recent matches');
  const replays = await bob.getByRole('link', { name: /^Replay of/ }).evaluateAll((links) => links.map((each) => each.getAttribute('href')));
  assert.deepEqual(replays, [third, second, first].map(({ id }) => `#replay=${id}`));
}

test('one link carries a crew through three matches, kill -9 on the results, a closed tab and a late friend', async (t) => {
  const { server } = game;
  await spendTheEvening(t, server.url, (await server.createSession(UNHURRIED)).code, () => server.restart('SIGKILL'));
});

test('and so it does on a cluster, behind a balancer', async (t) => {
  const nats = await Nats.start();
  const cluster = await Cluster.start(t, nats, 3, [...PATIENT, '--cluster-lease-seconds', '6']);
  atEnd(t, () => nats.dispose());
  const [owner] = cluster.nodes;
  const kill = () => cluster.unready.add(owner) && owner.stop('SIGKILL');
  await spendTheEvening(t, await balance(t, cluster), (await owner.createSession(UNHURRIED)).code, kill);
});

test('a name and a look change in the lobby, Back keeps a leader’s seat, and after Leave it takes none', async (t) => {
  const { code } = await game.server.createSession(UNHURRIED);
  const page = await open(t, game.server.url, 'Sam\u200e');
  await page.goto(`${game.server.url}/#join=${code}`);
  await inPhase(page, 'lobby');
  const friend = await followLink(game.server, code, { name: 'Kim' });
  await page.getByLabel('Your name').fill('kim');
  await page.getByRole('radio', { name: 'Beanie, darker skin' }).click();
  await page.getByRole('list', { name: 'Crew' }).getByText('kim 2').waitFor();
  await until(page, 'shown().looks[0] === 8');

  await page.goBack();
  await page.getByRole('link', { name: 'Join by code' }).waitFor();
  await page.goForward();
  await button(page, 'Start rigging').waitFor();
  await button(page, 'Menu').click();
  await button(page, 'Leave').click();
  await page.getByRole('link', { name: 'Join by code' }).waitFor();
  await page.goBack();
  await page.getByText('You left this crew').waitFor();
  assert.equal((await call(game.server.url, `GET /v1/sessions/${friend.welcome.id}`)).json.crew.length, 1);
});

test('the daily storm is listed by default and counts once; its result copies, and its profile moves and is deleted', async (t) => {
  const server = await serve(t, [], {}, shortRelease());
  const page = await open(t, `${server.url}/#daily`, 'Ann');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByText('Only your first try counts').waitFor();
  await button(page, 'Play now').click();
  await playStorm([page]);
  const { day } = await matchOf(page);
  await page.getByText('and on the leaderboard').waitFor();
  await t.test('the results fit', () => assertLaidOut(page));
  await button(page, 'Copy result').click();
  assert.match(await page.evaluate('navigator.clipboard.readText()'), /^Hard Yards [\d-]+: .+\n[★☆]{3} [\d,]+ points\n.+%\nhttp.+#daily$/u);

  await button(page, 'Home').click();
  await button(page, /^Try next/).waitFor();
  await t.test('the home page fits', () => assertLaidOut(page));
  await page.getByRole('link', { name: /^Today’s storm/ }).click();
  if ((await call(server.url, 'GET /v1/daily')).json.day === day) {
    await page.getByText('You have had today’s try').waitFor();
    await page.locator('tr[aria-current]').getByText('Ann').waitFor();
  }
  await page.goto(`${server.url}/#profile`);
  await heading(page, 'Recent matches');
  await assertAccessible(page);
  await t.test('the profile fits', () => assertLaidOut(page));
  await button(page, 'Move to another device').click();
  await button(page, 'Copy link').click();

  const phone = await open(t, await page.evaluate('navigator.clipboard.readText()'));
  await button(phone, 'Use it').click();
  await phone.getByRole('link', { name: /^Replay of/ }).waitFor();
  assert.deepEqual([await phone.getByLabel('Your name').inputValue(), new URL(phone.url()).hash], ['Ann', '#profile']);
  await button(phone, 'Delete').click();
  await button(phone, 'Delete it').click();
  await phone.getByText('playing without a profile').waitFor();
  await phone.goto(`${server.url}/#`);
  await button(phone, 'Play now').click();
  await inPhase(phone, 'prep');
  assert.equal(await phone.evaluate('hardyards.profile.key'), undefined);
  await page.reload();
  await button(page, 'Start a profile').waitFor();
});
