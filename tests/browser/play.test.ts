// One player, from the home page to the results, on each kind of controls.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDelayProxy } from '../support/delay_proxy';
import { atEnd } from '../support/ending.ts';
import { blownCorners, keyboardHands, repair, rigByDefault, takeSpare, touchHands, walkToShed } from '../support/hands';
import { fingers } from '../support/fingers';
import { admin, TOKEN } from '../support/http.ts';
import { LONG_MATCH } from '../support/long_match';
import { PAD, PAD_SCRIPT, tap } from '../support/pad';
import { assertAccessible, button, hasShown, inPhase, openPage, until, useGame } from '../support/page';
import { dragCorner, isRiggedTo } from '../support/rigging';

const HOSTILE_NAME = '<img src=x onerror=alert(1)>';
const MAX_DRAW_CALLS = 150;
const NOTE_DRAW_CALLS = `window.stormDrawCalls = [];
  addEventListener('drawn', () => {
    const { picture, view } = hardyards.stage;
    picture?.frame.phase === 'weather' && stormDrawCalls.push(view.stats().drawCalls);
  });`;
const QUICK = { seed: '1', heat_seconds: 0, prep_seconds: 600, visibility: 'private' };

const game = useGame(['--admin-token', TOKEN, '--grace-seconds', '300']);

async function tabTo(page, control) {
  await control.waitFor();
  for (let presses = 0; !(await control.evaluate((element) => element === document.activeElement)); presses++) {
    assert.ok(presses < 60, 'Tab never reaches it');
    await page.keyboard.press('Tab');
  }
}

async function choose(page, control) {
  await tabTo(page, control);
  await page.keyboard.press('Enter');
}

test('a match by keyboard alone, under a name that is markup', async (t) => {
  const { code } = await game.server.createSession({ ...QUICK, storm: 'squall' });
  const page = await openPage(t, game.browser, game.server.url, { pixels: true, script: NOTE_DRAW_CALLS });
  await tabTo(page, page.getByLabel('Your name'));
  await page.keyboard.insertText(HOSTILE_NAME);
  await assertAccessible(page);
  await choose(page, page.getByRole('link', { name: 'Join by code' }));
  await tabTo(page, page.getByLabel('The crew’s code'));
  await page.keyboard.insertText(`${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase());
  await page.keyboard.press('Enter');

  await page.locator('.crew').getByText(HOSTILE_NAME).waitFor();
  await assertAccessible(page);
  await choose(page, button(page, 'Start rigging'));
  await choose(page, button(page, 'Rig it for me'));
  await choose(page, button(page, /: North-west post, high/));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await isRiggedTo(page, 'north-west-low');
  await until(page, 'shown().frame.corners.length === 4');
  await assertAccessible(page);
  await walkToShed(page, keyboardHands(page));
  await page.keyboard.press('Digit1');
  await hasShown(page, /Help!$/);
  await choose(page, button(page, 'Ready'));

  await hasShown(page, /^player in weather$/);
  await assertAccessible(page);

  await page.getByRole('rowheader').getByText(HOSTILE_NAME).waitFor();
  assert.equal(await page.locator('.corner-chart').count(), 4);
  assert.equal(await page.locator('img').count(), 0);
  const drawCalls = Math.max(...(await page.evaluate('stormDrawCalls')));
  assert.ok(drawCalls > 0 && drawCalls <= MAX_DRAW_CALLS, `${drawCalls} draw calls`);
  await assertAccessible(page);
});

test('a match by touch on a phone, with a repair', async (t) => {
  const { id, code } = await game.server.createSession({ ...QUICK, ...LONG_MATCH });
  const page = await openPage(t, game.browser, `${game.server.url}/#join=${code}`, { touch: true });
  await page.getByLabel('Your name').fill('美咲 مريم');
  await button(page, 'Count me in').tap();
  await button(page, 'Start rigging').tap();
  await button(page, 'Rig it for me').tap();
  await button(page, 'Ready').waitFor();

  const boxes = await page
    .locator('.handle')
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  const apart = (a, b) => a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
  assert.ok(
    boxes.length === 4 && boxes.every((a, i) => boxes.slice(i + 1).every((b) => apart(a, b))),
    'no handles overlap',
  );
  await dragCorner(page, await fingers(page), 'north-west-high', 'house-west');
  await isRiggedTo(page, 'house-west');
  await button(page, 'Rig it for me').tap();
  await isRiggedTo(page, 'north-west-high');
  await page.getByRole('radio', { name: 'Corners' }).tap();
  await assertAccessible(page);
  await walkToShed(page, keyboardHands(page));
  await button(page, 'Ready').tap();

  await inPhase(page, 'weather');
  const hands = await touchHands(page);
  await takeSpare(page, hands);
  const [corner] = await blownCorners(page);
  await repair(page, hands, corner);
  await assertAccessible(page);

  await admin(game.server.url, `DELETE /sessions/${id}`);
  const row = page.getByRole('row', { name: '美咲 مريم' });
  assert.match(await row.getByRole('cell').textContent(), /^Re-rigged 1 corner,/);
  assert.match(await page.locator('.failures').textContent(), /carabiner/i);
  await assertAccessible(page);
});

test('with 150 ms of delay, 40 ms of jitter and a cut line, the sail never runs backward and can be repaired', async (t) => {
  const proxy = await startDelayProxy(game.server.url, 150, 40);
  atEnd(t, proxy.close);
  const { code } = await game.server.createSession({ ...QUICK, ...LONG_MATCH });
  const page = await openPage(t, game.browser, `${proxy.url}/#join=${code}`, { name: 'Far away', drawGap_ms: 100 });
  await rigByDefault(page);
  await page.evaluate(`{
    const { view } = hardyards.stage;
    const draw = view.draw.bind(view);
    window.drawnTicks = [];
    view.draw = (moment) => (drawnTicks.push(moment.frame.tick), draw(moment));
  }`);
  const hands = keyboardHands(page);
  await walkToShed(page, hands);
  await button(page, 'Ready').click();
  const [corner] = await blownCorners(page);
  await takeSpare(page, hands);

  await page.evaluate(`new MutationObserver(() => (window.sawBanner ||= !document.querySelector('.banner').hidden))
    .observe(document.querySelector('.banner'), { attributes: true })`);
  proxy.cut();
  await until(page, `window.sawBanner && document.querySelector('.banner').hidden`);
  await repair(page, hands, corner);

  const ticks = await page.evaluate('drawnTicks');
  assert.ok(
    ticks.some((tick) => !Number.isInteger(tick)),
    'it draws between frames',
  );
  assert.deepEqual(
    ticks.filter((tick, i) => tick < ticks[i - 1]),
    [],
  );
});

test('a gamepad starts a match from the home page, and walks', async (t) => {
  const page = await openPage(t, game.browser, game.server.url, { script: PAD_SCRIPT });
  await tap(page, PAD.down, PAD.down, PAD.a);
  await inPhase(page, 'prep');
  const { x } = await until(page, 'own()');
  await page.evaluate('pad.axes[0] = 1');
  await until(page, `Math.abs(own().x - ${x}) > 3`);
});
