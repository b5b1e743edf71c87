// Working the ropes of rules 2, and what leads into a storm and out of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CROWDED_YARD, crowdedMoment } from '../support/crowded_yard';
import { startDelayProxy } from '../support/delay_proxy';
import { atEnd } from '../support/ending.ts';
import { fingers, middleOf } from '../support/fingers';
import { keyboardHands, walkTo } from '../support/hands';
import { admin, TOKEN } from '../support/http';
import { CALM_MATCH } from '../support/long_match';
import { followAdvice, keys, thumbs } from '../support/novice';
import { PAD, PAD_SCRIPT } from '../support/pad';
import { assertAccessible, button, hasShown, heading, inPhase, openPage, until, useGame } from '../support/page';
import { eventually } from '../support/wait';

const game = useGame(['--admin-token', TOKEN, '--grace-seconds', '300']);

const WEST_POST = `shown().yard.anchors.find(({ name }) => name === 'west-post-high')`;
const ROPE = `shown().frame.ropes.find(({ anchor }) => shown().yard.anchors[anchor].title.startsWith('West post'))`;

const toWestPost = (page) => walkTo(page, keyboardHands(page), `${WEST_POST}.at`, 1.3);

async function inCalm(t, options = {}) {
  const { id, code } = await game.server.createSession({ ...CALM_MATCH, autostart: true });
  const page = await openPage(t, game.browser, `${game.server.url}/#join=${code}`, { name: 'Sam', ...options });
  await until(page, `own() && shown().frame.phase === 'weather'`);
  return { id, page };
}

test('two browsers haul one rope together, through a proxy that adds 150 ms each way', async (t) => {
  const proxy = await startDelayProxy(game.server.url, 150, 0);
  atEnd(t, proxy.close);
  const { code } = await game.server.createSession({ ...CALM_MATCH, autostart: true });
  const pages = [];
  for (const name of ['Near', 'Far']) {
    pages.push(await openPage(t, game.browser, `${proxy.url}/#join=${code}`, { name }));
    await until(pages.at(-1), 'own()');
  }
  const [first, second] = pages;
  await Promise.all(pages.map(toWestPost));
  const taut = await first.evaluate(`${ROPE}.length`);
  await first.keyboard.down('KeyQ');
  await until(second, `${ROPE}.length > ${taut} + 3`);
  await first.keyboard.up('KeyQ');
  await until(second, `shown().frame.players.every(({ action }) => action === 'none')`);

  const slack = await second.evaluate(`${ROPE}.length`);
  const together = `${ROPE}.hands === 2 && ${ROPE}.length < ${slack} - 2`;
  const waiting = new Set(pages);
  // A first press stops at the advised length, perhaps before a slow page has looked. A second holds on.
  const haul = async (page) => {
    await page.keyboard.down('KeyE');
    const pressed = await page.evaluate<number>('shown().frame.tick');
    await eventually(async () => {
      if (await page.evaluate(together)) {
        waiting.delete(page);
      }
      return waiting.size === 0 || page.evaluate(`own().action === 'none' && shown().frame.tick > ${pressed + 120}`);
    });
    await page.keyboard.up('KeyE');
    await toWestPost(page);
    return waiting.size === 0;
  };
  await Promise.all(pages.map((page) => eventually(() => haul(page))));
  await Promise.all(pages.map((page) => hasShown(page, /lent a hand on [A-D]$/)));
});

test('a gamepad pays out, hauls in, unclips a corner and ties it to the other eye', async (t) => {
  const { page } = await inCalm(t, { script: PAD_SCRIPT });
  const holdUntil = async (held, done) => {
    await page.evaluate(`pad.held = ${held}`);
    await until(page, done);
    await page.evaluate('pad.held = null');
    await until(page, `!pad.buttons.some(({ pressed }) => pressed) && own().action === 'none'`);
  };
  await toWestPost(page);
  const taut = await page.evaluate(`${ROPE}.length`);
  await holdUntil(PAD.lt, `${ROPE}.length > ${taut} + 1.5`);
  await holdUntil(PAD.rt, `${ROPE}.length < ${taut} + 1`);
  await holdUntil(PAD.y, `${ROPE}.state === 'held'`);
  const key = await page.locator('.chip:not([hidden])', { hasText: 'Tie low' }).locator('.cap').textContent();
  await holdUntil(PAD[key.toLowerCase()], `${ROPE}.state === 'fast'`);
  assert.equal(await page.evaluate(`shown().yard.anchors[${ROPE}.anchor].name`), 'west-post-low');
});

test('a newcomer’s first storm is the lesson, which coaches, can be skipped, and can be played again', async (t) => {
  const page = await openPage(t, game.browser, game.server.url, { newcomer: true });
  await button(page, 'Play now').click();
  await page.getByText('W A S D: go to the marker.').waitFor();
  await followAdvice(page, keys(page), async () => (await page.locator('.lesson .done').count()) > 0);
  await hasShown(page, /^Hold [EQR]\. \w/);
  await assertAccessible(page);

  await button(page, 'Skip').click();
  await inPhase(page, 'prep');
  assert.deepEqual(await page.evaluate('(({ rules, storm }) => [rules, storm.name])(hardyards.screen.now.match)'), [2, 'southerly-buster']);
  await page.goto(game.server.url);
  await button(page, 'Lesson').click();
  await page.getByRole('list', { name: 'Lesson' }).waitFor();
});

test('two thumbs follow the advice, and the line, the prompt and the lit button say the same', async (t) => {
  const page = await openPage(t, game.browser, game.server.url, { newcomer: true, touch: true });
  await button(page, 'Play now').tap();
  await page.locator('.stick').waitFor();
  const taken = await followAdvice(page, await thumbs(page), async () => (await page.locator('.lesson .done').count()) > 1);
  assert.ok(taken.length > 1);
  for (const { words: [line, prompt, lit] } of taken) {
    assert.ok(lit !== '' && line.startsWith(lit) && line === prompt, `${line} / ${prompt} / ${lit}`);
  }
});

test('the last taps and keys of play do nothing to the results, which keys then scroll', async (t) => {
  const { id, page } = await inCalm(t, { touch: true });
  const touch = await fingers(page);
  const spots = await Promise.all(['.pad-button.use', '.pad-button.hop'].map((selector) => middleOf(page, selector)));
  // What lies under the thumbs is read as the results appear, since a busy test would tap too late to matter.
  await page.evaluate(`new MutationObserver((_, observer) => {
    if (document.querySelector('.results')) {
      window.underThumbs ??= ${JSON.stringify(spots)}.map(({ x, y }) => document.elementFromPoint(x, y).className);
      hardyards.screen.source.send({ type: 'hold', action: 'haul', target: 0 });
      observer.disconnect();
    }
  }).observe(document.body, { subtree: true, childList: true })`);
  await touch.press(spots[0]);
  await admin(game.server.url, `DELETE /sessions/${id}`);
  await heading(page, 'Called off');
  await touch.lift();
  assert.deepEqual(await page.evaluate('underThumbs'), ['surface', 'surface']);
  await page.getByRole('link', { name: 'Leaderboard' }).waitFor();
  assert.deepEqual(await page.evaluate('[...passing].filter((text) => /not possible/.test(text))'), []);

  await page.setViewportSize({ width: 640, height: 304 });
  await until(page, 'innerHeight === 304');
  await page.evaluate(`new Promise((resolve) => addEventListener('drawn', resolve, { once: true }))`);
  for (const key of ['ArrowDown', 'Space']) {
    await page.evaluate(`document.querySelector('.results h1').focus(); document.querySelector('.results .card-body').scrollTop = 0`);
    await page.keyboard.press(key);
    await until(page, `document.querySelector('.results .card-body').scrollTop > 30`);
  }
});

test('the results lead with the deciding moment, one press from its replay; they add up; a rematch elsewhere is rigged', async (t) => {
  const { code } = await game.server.createSession({ ...CALM_MATCH, storm: 'squall', seed: '1', autostart: true });
  const page = await openPage(t, game.browser, `${game.server.url}/#join=${code}`, { name: 'Sam' });
  const { moment, beds, score } = await until(page, 'hardyards.screen.now.match.result');
  assert.ok((await page.locator('.report > :first-child').textContent()).includes(moment.text));
  assert.equal(await page.locator('.fates li').count(), beds.length);
  const parts = await page.locator('.score-parts dd').allTextContents();
  assert.equal(parts.reduce((sum, part) => sum + Number(part.replace(',', '').replace('−', '-')), 0), score);
  await assertAccessible(page);

  const [replay] = await Promise.all([page.context().waitForEvent('page'), page.getByRole('link', { name: 'Watch it' }).click()]);
  await replay.waitForLoadState();
  assert.ok(replay.url().endsWith(`&at=${moment.tick}`));
  await until(replay, `shown().frame.tick >= ${moment.tick}`);
  await replay.close();

  await page.getByLabel('Yard for the rematch').selectOption('terrace');
  await button(page, 'Rematch').click();
  await until(page, `shown().yard.name === 'terrace' && shown().frame.sails.length > 0`);
  await page.locator('footer .primary').getByText('Ready').waitFor();
});

test('the busiest moment that a frame can hold takes under 200 draw calls on Medium', async (t) => {
  const page = await openPage(t, game.browser, game.server.url);
  await until(page, 'hardyards.stage.picture');
  const picture = { ...crowdedMoment(), yard: CROWDED_YARD, lookSeed: '1', seat: 0, shot: { kind: 'follow', seat: 0 } };
  const drawCalls = await page.evaluate((busiest) => {
    const { stage } = hardyards;
    hardyards.change({ quality: 'medium' });
    [0, 100].forEach((later_ms) => stage.draw(busiest, performance.now() + later_ms));
    return stage.view.stats().drawCalls;
  }, picture);
  t.diagnostic(`${drawCalls} draw calls`);
  assert.ok(drawCalls > 50 && drawCalls < 200, `${drawCalls} draw calls`);
});
