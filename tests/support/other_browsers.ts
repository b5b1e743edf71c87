// Debian's Firefox and WebKitGTK, each on a virtual screen, through the WebDriver dialect that it speaks.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import type { TestContext } from 'node:test';
import WebSocket from 'ws';
import { scratchFolder } from './cli.ts';
import { atEnd } from './ending.ts';
import type { Json } from './http.ts';
import { background, freePort } from './programs.ts';
import { eventually } from './wait.ts';

export interface Driver {
  go(url: string): Promise<unknown>;
  /** The value must survive JSON. */
  evaluate(expression: string): Promise<Json>;
  /** Real input, as WebDriver's actions. */
  perform(actions: object[]): Promise<unknown>;
}

/** Neither has WebGL without a display. */
async function virtualScreen(t: TestContext) {
  const screen = background(t, ['Xvfb', '-displayfd', '1', '-screen', '0', '800x600x24', '-nolisten', 'tcp']);
  return { DISPLAY: `:${await eventually(() => /^(\d+)$/m.exec(screen.output)?.[1])}`, HOME: scratchFolder() };
}

const asJson = (expression: string) => `(() => { try { return JSON.stringify((${expression}) ?? null); } catch { return 'null'; } })()`;

export async function firefox(t: TestContext): Promise<Driver> {
  const env = await virtualScreen(t);
  const flags = ['--profile', env.HOME, '--no-remote', '--remote-debugging-port', '0', '--width', '700', '--height', '560'];
  const browser = background(t, ['firefox-esr', ...flags], env);
  const socket = new WebSocket(`${await eventually(() => /listening on (ws:\S+)\n/.exec(browser.output)?.[1])}/session`);
  atEnd(t, () => socket.terminate());
  const answers = new Map<number, Json>();
  socket.on('message', (data) => {
    const answer = JSON.parse(String(data));
    answers.set(answer.id, answer);
  });
  await once(socket, 'open');
  let asked = 0;
  const ask = async (method: string, params: object) => {
    const id = ++asked;
    socket.send(JSON.stringify({ id, method, params }));
    const { type, result, message } = await eventually(() => answers.get(id));
    assert.equal(type, 'success', message);
    return result;
  };
  await ask('session.new', { capabilities: {} });
  const { context } = await ask('browsingContext.create', { type: 'tab' });
  return {
    go: (url) => ask('browsingContext.navigate', { context, url, wait: 'complete' }),
    async evaluate(expression) {
      const { result } = await ask('script.evaluate', { target: { context }, expression: asJson(expression), awaitPromise: false });
      return JSON.parse(result.value);
    },
    perform: (actions) => ask('input.performActions', { context, actions }),
  };
}

export async function webkit(t: TestContext): Promise<Driver> {
  let base = `http://127.0.0.1:${await freePort()}`;
  const ask = async (route: string, body: object) => {
    const response = await fetch(base + route, { method: 'POST', body: JSON.stringify(body) });
    const { value } = (await response.json()) as Json;
    assert.ok(response.ok, value?.message);
    return value;
  };
  // First, since only its driver can close the browser.
  atEnd(t, () => fetch(base, { method: 'DELETE' }));
  background(t, ['WebKitWebDriver', `--port=${new URL(base).port}`], await virtualScreen(t));
  await eventually(() => fetch(`${base}/status`).catch(() => null));
  base += `/session/${(await ask('/session', { capabilities: {} })).sessionId}`;
  return {
    go: (url) => ask('/url', { url }),
    evaluate: async (expression) => JSON.parse(await ask('/execute/sync', { script: `return ${asJson(expression)}`, args: [] })),
    perform: (actions) => ask('/actions', { actions }),
  };
}
