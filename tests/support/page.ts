// Opens the game in a page, and reads what it is showing.
import assert from 'node:assert/strict';
import { after, before, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import axe from 'axe-core';
import type { Browser, ConsoleMessage, Page } from 'playwright-core';
import { launchBrowser } from './browser';
import { atEnd } from './ending.ts';
import { stormsWithLongMatch } from './long_match';
import { Server } from './server';
import { DEADLINE_MS } from './wait';

const POLL_MS = 50;
/** Software WebGL would otherwise take every core. It also shows that play does not need a high draw rate. */
const DRAW_GAP_MS = 400;
const SMALL_WINDOW = { viewport: { width: 700, height: 440 } };
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** All runs as usual, but WebGL's draw calls, which can stall a page for seconds in software, do nothing, and its canvas stays small. */
const NO_PIXELS = `
  for (const call of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'clear']) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
  for (const side of ['width', 'height']) {
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side);
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      get() { return this.asked?.[side] ?? get.call(this); },
      set(size) { this.id === 'yard' ? (this.asked = { ...this.asked, [side]: size }) : set.call(this, size); },
    });
  }`;

/** What comes and goes is noted as it happens, since a busy test may look too late. */
const NOTE_PASSING = `
  window.passing = new Set();
  new MutationObserver(() => {
    document.querySelectorAll('.toast, .coach, .lesson-tip, .on-air, #notice').forEach(({ textContent }) => passing.add(textContent));
    document.querySelectorAll('[data-phase]').forEach(({ dataset }) => passing.add(\`\${dataset.role ?? 'spectator'} in \${dataset.phase}\`));
  }).observe(document, { subtree: true, childList: true, attributeFilter: ['data-phase'] });`;

/** axe yields between its rules. With microtasks for its timers, it judges one unchanging state of the page. */
const LOAD_AXE = `((setTimeout) => { ${axe.source} })((run) => queueMicrotask(run))`;

export interface PageOptions {
  name?: string;
  touch?: boolean;
  /** Whether the lesson is still to come. */
  newcomer?: boolean;
  /** Whether WebGL really draws. */
  pixels?: boolean;
  drawGap_ms?: number;
  /** Runs before the game does. */
  script?: string;
  /** For a test that provokes failed requests, which Chromium logs. */
  allowErrors?: RegExp;
}

/** WebGL only warns, even of a shader that does not link. */
const isComplaint = (message: ConsoleMessage) => message.type() === 'error' || message.text().includes('INVALID_');

/** One server and one browser for all the tests of a file. */
export function useGame(flags: string[] = [], browserFlags: string[] = []) {
  const game = {} as { server: Server; browser: Browser };
  const storms = stormsWithLongMatch();
  before(async () => {
    game.server = await Server.start(flags.includes('--storms') ? flags : [...flags, '--storms', storms]);
    game.browser = await launchBrowser(browserFlags);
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
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((error) => !options.allowErrors?.test(error)),
      [],
    );
  });
  context.setDefaultTimeout(DEADLINE_MS);
  context.on('console', (message) => isComplaint(message) && errors.push(message.text()));
  context.on('weberror', (error) => errors.push(String(error.error().stack)));
  context.on('dialog', (dialog) => errors.push(`A script opened a dialog: ${dialog.message()}`));
  const settings = { quality: 'low', calm: true, name: options.name, introduced: options.name !== undefined, taught: !options.newcomer };
  await context.addInitScript(`
    if (location.protocol !== 'about:') {
      localStorage['hardyards.settings'] ??= ${JSON.stringify(JSON.stringify(settings))};
    }
    const requestFrame = requestAnimationFrame;
    const drawAndTell = (draw) => (draw(), dispatchEvent(new Event('drawn')));
    window.requestAnimationFrame = (draw) =>
      setTimeout(() => requestFrame(() => drawAndTell(draw)), ${options.drawGap_ms ?? DRAW_GAP_MS});
    window.shown = () => hardyards.screen.picture?.();
    window.own = () => shown()?.frame.players.find(({ seat }) => seat === hardyards.screen.now.match.seat);
    ${NOTE_PASSING}
    ${options.pixels ? '' : NO_PIXELS}
    ${options.script ?? ''}`);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/**
 * In `expression`, `shown()` is the picture being shown and `own()` is the page's player in it.
 * One that throws, as it does while there is no picture, is not true yet.
 */
export async function until(page: Page, expression: string) {
  const deadline = Date.now() + DEADLINE_MS;
  for (;;) {
    // Caught in the page, because an error that reaches the debugger stays on the page's heap.
    const { value, failure = '' } = await page.evaluate<{ value?; failure?: string }>(
      `(() => { try { return { value: ${expression} }; } catch ({ message }) { return { failure: message }; } })()`,
    );
    if (value) {
      return value;
    }
    if (Date.now() > deadline) {
      const player = await page.evaluate('JSON.stringify(own())').catch(() => 'none');
      assert.fail(`Never came true: ${expression} ${failure}\nThe page's player: ${player}`);
    }
    await sleep(POLL_MS);
  }
}

/** Waits until a toast, a label or a notice, or a phase as `ROLE in PHASE`, has been on the page, however briefly. */
export function hasShown(page: Page, words: RegExp) {
  return until(page, `[...passing].some((text) => ${words}.test(text))`);
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function heading(page: Page, name: string | RegExp) {
  return page.getByRole('heading', { name }).waitFor();
}

export function inPhase(page: Page, phase: string) {
  return page.locator(`.match[data-phase=${phase}]`).waitFor();
}

/** It looks straight after a draw, when the game has filled in all that is on the page. */
export async function assertAccessible(page: Page) {
  await page.evaluate(`window.axe ?? ${LOAD_AXE}; undefined`);
  const { violations } = await page.evaluate<axe.AxeResults>(`
    new Promise((resolve) => (window.hardyards ? addEventListener('drawn', resolve, { once: true }) : resolve()))
      .then(() => axe.run({ resultTypes: ['violations'], preload: false }))`);
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    [],
  );
}
