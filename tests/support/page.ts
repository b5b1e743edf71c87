// Opens the game in a page, and reads what it is showing.
import assert from 'node:assert/strict';
import { after, before, type TestContext } from 'node:test';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from './browser';
import { Server } from './server';

const DEADLINE_MS = 90_000;
const POLL_MS = 50;
/** Software WebGL would otherwise take every core. It also shows that play does not need a high draw rate. */
const DRAW_GAP_MS = 400;
const SMALL_WINDOW = { viewport: { width: 700, height: 440 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export interface PageOptions {
  name?: string;
  touch?: boolean;
  drawGap_ms?: number;
  /** Runs before the game does. */
  script?: string;
  /** For a test that provokes failed requests, which Chromium logs. */
  allowErrors?: RegExp;
}

/** One server and one browser for all the tests of a file. */
export function useGame(flags: string[] = []) {
  const game = {} as { server: Server; browser: Browser };
  before(async () => {
    game.server = await Server.start(flags);
    game.browser = await launchBrowser();
  });
  after(async () => {
    await game.browser?.close();
    await game.server?.dispose();
  });
  return game;
}

/** The page closes with the test, and fails it if it has logged an error. */
export async function openPage(t: TestContext, browser: Browser, url: string, options: PageOptions = {}) {
  const context = await browser.newContext(options.touch ? PHONE : SMALL_WINDOW);
  const errors: string[] = [];
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !options.allowErrors?.test(error)),
      [],
    );
  });
  context.setDefaultTimeout(DEADLINE_MS);
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.on('weberror', (error) => errors.push(String(error.error().stack)));
  context.on('dialog', (dialog) => errors.push(`A script opened a dialog: ${dialog.message()}`));
  const settings = { quality: 'low', calm: true, name: options.name, introduced: options.name !== undefined };
  await context.addInitScript(`
    if (location.protocol !== 'about:') {
      localStorage['hardyards.settings'] ??= ${JSON.stringify(JSON.stringify(settings))};
    }
    const requestFrame = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => setTimeout(() => requestFrame(draw), ${options.drawGap_ms ?? DRAW_GAP_MS});
    window.shown = () => hardyards.screen.picture?.();
    window.own = () => shown()?.frame.players.find(({ seat }) => seat === hardyards.screen.now.match.seat);
    ${options.script ?? ''}`);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** In `expression`, `shown()` is the picture being shown and `own()` is the page's player in it. */
export async function until(page: Page, expression: string) {
  const deadline = Date.now() + DEADLINE_MS;
  for (;;) {
    const value = await page.evaluate(expression);
    if (value) {
      return value;
    }
    assert.ok(Date.now() < deadline, `Never came true: ${expression}`);
    await page.waitForTimeout(POLL_MS);
  }
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function inPhase(page: Page, phase: string) {
  return page.locator(`.match[data-phase=${phase}]`).waitFor();
}

export async function assertAccessible(page: Page) {
  await page.evaluate(`window.axe ?? (() => { ${axe.source} })(); undefined`);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'] })`);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
}
