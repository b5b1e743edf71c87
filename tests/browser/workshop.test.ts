// The workshop, as a maker and then a friend use it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli';
import { atEnd } from '../support/ending.ts';
import { fingers, middleOf, mouse, type Pointer, type Spot } from '../support/fingers';
import { admin, type Json, TOKEN } from '../support/http';
import { assertAccessible, button, hasShown, heading, inPhase, openPage, until, useGame } from '../support/page';
import { Server } from '../support/server';
import { eventually } from '../support/wait';

const DESK = { width: 1100, height: 700 };
const RECORD = 'Time,Wind,Gust,Direction\n04/08/2020 10:00,20,31,200\n04/08/2020 11:00,36,54,210\n04/08/2020 12:00,25,40,190\n';
const DRAFT = `JSON.parse(localStorage['hardyards.draft.' + location.hash.split('=')[1]]).file`;
const TITLE = '<img src=x onerror=alert(1)> & "ours"';

const game = useGame(['--admin-token', TOKEN]);

const draft = (page: Page): Promise<Json> => page.evaluate(DRAFT);
const field = (page: Page, label: string | RegExp) => page.getByLabel(label, { exact: true });
const checked = (page: Page, state: 'sound' | 'flawed') => page.locator(`.problems[data-state=${state}]`).waitFor();
const onScreen = (page: Page, x: number, z: number, y = 0): Promise<Spot> => page.evaluate(`hardyards.screen.lens.project([${x}, ${y}, ${z}])`);

async function drag(pointer: Pointer, ...spots: Spot[]) {
  for (const spot of spots) {
    await pointer.press(spot);
  }
  await pointer.lift();
}

async function place(page: Page, tool: string, x: number, z: number) {
  await button(page, tool).click();
  await drag(mouse(page), await onScreen(page, x, z));
}

async function type(page: Page, label: string, value: string) {
  await field(page, label).first().fill(value);
  await page.keyboard.press('Enter');
}

async function open(page: Page, name: string, text: string) {
  await page.locator('input[type=file]').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function saved(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as a file').click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('a maker builds a yard, mends it, imports a storm and shares both, and a friend plays them after a restart', async (t) => {
  const page = await openPage(t, game.browser, game.server.url, { name: 'Maker' });
  await page.setViewportSize(DESK);
  const hasEditors = `Promise.all(performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).map(async ({ name }) => (await fetch(name)).text()))
    .then((scripts) => scripts.some((script) => script.includes('Bots try it')))`;
  assert.equal(await page.evaluate(hasEditors), false);
  await page.getByRole('link', { name: 'Workshop' }).click();
  await button(page, 'New yard').click();
  assert.equal(await page.evaluate(hasEditors), true);
  await checked(page, 'flawed');

  await place(page, 'House', 0, -9);
  await place(page, 'Anchor', -4, -8);
  await place(page, 'Tree', 11.5, -4);
  await place(page, 'Anchor', 11, -4);
  await place(page, 'Post', -7, 5);
  await place(page, 'Post', 7, 5);
  await place(page, 'Bed', 0, 6);
  await type(page, 'Width m', '4');
  const { anchors } = await draft(page);
  assert.deepEqual([anchors[0].title, anchors[0].cleat, anchors[1].kind, anchors[1].cleat], ['Chimney 1', [-4, -5.4], 'tree', [9.9, -4]]);

  const problem = button(page, /^Start: seat 0 starts at .* clear of a bed/);
  await problem.click();
  // The list is there as soon as the server has answered, and the ring with the next picture.
  await eventually(async () => {
    const [ring, seat] = [await middleOf(page, '.flaw .halo'), await onScreen(page, -1.5, 6.5)];
    return Math.hypot(ring.x - seat.x, ring.y - seat.y) < 1;
  });
  await assertAccessible(page);
  await drag(mouse(page), await onScreen(page, 1, 5.2), await onScreen(page, 1, 2), await onScreen(page, 1, -0.8));
  await checked(page, 'sound');
  await button(page, 'Undo').click();
  await problem.waitFor();
  await page.keyboard.press('Control+y');
  await page.getByText('Title and description').click();
  await field(page, 'Title').fill(TITLE);
  await checked(page, 'sound');

  await page.reload();
  await heading(page, TITLE);
  const yard = await saved(page);
  assert.match(outputOf(hardyards(['storm', 'check', '-'], yard)), /7 anchors, 1 beds/);
  assert.deepEqual(JSON.parse(yard).beds, [{ plant: 'ferns', center: [0, 0], size: [4, 2.8] }]);

  await page.getByRole('link', { name: 'Back to the workshop' }).click();
  await open(page, 'station.csv', RECORD);
  const questions = page.locator('dialog .card-body > .stack');
  await questions.getByLabel('Order of dates').selectOption('dmy');
  await questions.getByLabel('Unit of wind speed').selectOption('km/h');
  await button(page, 'Make the storm').click();
  await heading(page, 'Storm 2020-08-04');
  assert.equal((await draft(page)).source.peak_gust, 15);
  await type(page, 'Length s', '20');
  await page.getByLabel('Yard to play in').selectOption({ label: TITLE });
  await button(page, 'Bots try it').click();
  await until(page, `document.querySelector('progress').position === 1`);
  await page.getByText(/^(Too easy|Fair|Hard|Brutal): /).waitFor();
  await page.keyboard.press('Escape');
  await assertAccessible(page);
  await button(page, 'Share').click();
  const link = await field(page, 'Link to share').inputValue();
  await page.close();

  await game.server.restart();
  const friend = await openPage(t, game.browser, link, { name: 'Friend', allowErrors: /410/ });
  await heading(friend, TITLE);
  await until(friend, `hardyards.stage.picture.yard.anchors[0].title === 'Chimney 1'`);
  await assertAccessible(friend);
  await button(friend, 'Play').click();
  await inPhase(friend, 'prep');
  await button(friend, 'Rig it for me').click();
  await button(friend, /Ready/).click();
  await inPhase(friend, 'weather');
  await until(friend, `shown().frame.ropes.some(({ anchor }) => anchor === 0)`);
  const { ranked, storm, yard: played } = await friend.evaluate<Json>('hardyards.screen.now.match');
  assert.deepEqual([ranked, storm.title, played.title], [false, 'Storm 2020-08-04', TITLE]);

  await friend.goto(link);
  await button(friend, 'Remix the yard').click();
  await checked(friend, 'sound');
  assert.deepEqual(await draft(friend), JSON.parse(yard));
  await button(friend, 'Share').click();
  assert.equal(await field(friend, 'Link to share').inputValue(), link);
  await admin(game.server.url, `DELETE /creations/${/[0-9a-f]{32}/.exec(link)![0]}`);
  await friend.goto(link);
  await friend.getByText('operator has removed that creation').waitFor();
});

test('a file that is opened and saved loses nothing, and one that is not a game file is refused', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/#workshop`, { allowErrors: /400/ });
  await open(page, 'broken.json', '{"format": "hardyards-yard",}');
  await hasShown(page, /broken.json: .*line 1/);
  await open(page, 'odd.json', JSON.stringify({ ...JSON.parse(readProjectFile('storms/2/yards/terrace.json')), trees: 7 }));
  await hasShown(page, /odd.json: trees: must be/);
  for (const name of ['yards/homestead', '2/yards/hillside', 'isaias', '2/hailstorm']) {
    const file = { $schema: 'somewhere.json', ...JSON.parse(readProjectFile(`storms/${name}.json`)) };
    await open(page, 'file.json', JSON.stringify(file));
    await checked(page, 'sound');
    assert.deepEqual(JSON.parse(await saved(page)), file, name);
    await page.getByRole('link', { name: 'Back to the workshop' }).click();
    await heading(page, 'Your drafts');
  }
  await assertAccessible(page);
});

test('the editors work by keyboard alone, and a yard can be dragged in 3D', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/#workshop`, { drawGap_ms: 50 });
  await page.setViewportSize(DESK);
  const keys = async (...names: string[]) => {
    for (const name of names) {
      await page.keyboard.press(name);
    }
  };
  await button(page, 'New yard').press('Enter');
  await button(page, 'Shed').press('Enter');
  await keys('ArrowRight', 'ArrowRight', 'ArrowUp', 'Shift+ArrowRight');
  assert.deepEqual((await draft(page)).buildings, [{ kind: 'shed', center: [1, -0.5], size: [3.5, 2.5], height: 2.2 }]);

  await page.getByRole('radio', { name: '3D' }).check();
  await until(page, `hardyards.stage.picture?.yard.buildings[0]?.size[0] === 3.5`);
  await page.evaluate(`new Promise((resolve) => addEventListener('drawn', resolve, { once: true }))`);
  await drag(mouse(page), await onScreen(page, 1, -0.5), await onScreen(page, -4, 2));
  await until(page, `hardyards.stage.picture.yard.buildings[0].center.join() === '-4,2'`);
  await keys('Delete');
  assert.deepEqual((await draft(page)).buildings, []);

  await page.goto(`${game.server.url}/#workshop`);
  await button(page, 'New storm').press('Enter');
  await button(page, 'Wind').press('Enter');
  await keys('ArrowRight', 'Shift+ArrowRight', 'Shift+ArrowUp', 'ArrowRight', 'Delete');
  await button(page, 'Hail').press('Enter');
  await keys('Enter');
  await type(page, 'Time s', '88');
  await button(page, /^Hail, mark 1: must be at least 4 s before/).click();
  await keys('Shift+ArrowLeft', 'Shift+ArrowLeft');
  await checked(page, 'sound');
  const { speed, hail } = await draft(page);
  assert.deepEqual([speed, hail], [[[0, 5], [46, 12.778]], [{ time: 86, seconds: 6, strength: 1 }]]);
});

test('on a phone, fingers place, drag, size, pinch and draw, and one press plays it', async (t) => {
  const page = await openPage(t, game.browser, `${game.server.url}/#workshop`, { touch: true, name: 'Thumbs' });
  const touch = await fingers(page);
  await button(page, 'New yard').tap();
  await button(page, 'Bed').tap();
  await drag(touch, await onScreen(page, 0, 0));
  const [left, right] = [await onScreen(page, -6, -5), await onScreen(page, 6, -5)];
  await touch.press(left, 0);
  await touch.press(right, 1);
  await touch.press({ x: right.x + (right.x - left.x) / 2, y: right.y }, 1);
  await Promise.all([touch.lift(0), touch.lift(1)]);
  await until(page, `Math.abs(hardyards.screen.lens.project([6, 0, 0]).x - hardyards.screen.lens.project([-6, 0, 0]).x - ${1.5 * (right.x - left.x)}) < 2`);
  await drag(touch, await onScreen(page, 0, 0), await onScreen(page, -1, 0), await onScreen(page, -2, -1));
  await drag(touch, await onScreen(page, -0.2, 0.4), await onScreen(page, 1, 1), await onScreen(page, 2, 1));
  await until(page, `${DRAFT}.beds[0].size.join() === '5.8,3.4'`);

  await page.goto(`${game.server.url}/#workshop`);
  await button(page, 'New storm').tap();
  await button(page, 'Freehand').tap();
  await button(page, 'Rain').tap();
  const { x, y, width, height } = (await page.locator('.lane.open .lane-surface').boundingBox())!;
  await drag(touch, ...[0.2, 0.4, 0.6, 0.8].map((along) => ({ x: x + along * width, y: y + (1 - along) * height })));
  await until(page, `${DRAFT}.rain.length === 5`);
  const levels = (await draft(page)).rain.map(([, level]) => level);
  assert.deepEqual(levels, [...levels].sort());
  await button(page, 'Play').tap();
  await inPhase(page, 'prep');
  await page.goBack();
  await heading(page, 'My storm');
});

test('an operator promotes a creation and removes it on the admin page', async (t) => {
  const server = await Server.start(['--admin-token', TOKEN, '--storms', scratchFolder()]);
  atEnd(t, () => server.dispose());
  const storm = { ...JSON.parse(readProjectFile('tests/storms/puff.json')), title: TITLE };
  await fetch(`${server.url}/v1/creations`, { method: 'POST', body: JSON.stringify(storm) });
  const page = await openPage(t, game.browser, `${server.url}/admin`, { script: `prompt = () => 'ours'; confirm = () => true;` });
  await page.locator('#token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await button(page, 'Promote').click();
  await page.locator('#files').getByText(TITLE).waitFor();
  await page.locator('#creations').getByRole('button', { name: 'Remove' }).click();
  await page.getByText('Nobody has shared one.').waitFor();
});
