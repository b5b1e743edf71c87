// Talks to a server as operators, proxies and plain sockets do.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { Server } from './server.ts';

const DEADLINE_MS = 90_000;
export const TOKEN = 'a-token-for-the-tests-only';
/** Over in three seconds. */
export const QUICK_MATCH = { storm: 'puff', bots: 2, autostart: true, heat_seconds: 0 };
export const UPGRADE = 'Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n';

/** The test fails unless the server then exits cleanly, which is how a sanitizer is heard. */
export async function serve(t: TestContext, flags: string[] = [], env: Record<string, string> = {}) {
  const server = await Server.start(flags, env);
  t.after(async () => {
    const status = await server.stop();
    await server.dispose();
    assert.equal(status, 0, server.log.slice(-8000));
  });
  return server;
}

export async function eventually<T>(check: () => T | Promise<T>, deadline_ms = DEADLINE_MS) {
  for (const end = Date.now() + deadline_ms; ; await sleep(50)) {
    const value = await check();
    if (value) {
      return value;
    }
    assert.ok(Date.now() < end, `Never came true: ${check}`);
  }
}

/** A program that ends with the test. */
export function background(t: TestContext, [program, ...words]: string[], env: Record<string, string> = {}) {
  const child = spawn(program, words, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const running = { output: '', ended: once(child, 'close'), stop: () => (child.kill(), running.ended) };
  [child.stdout, child.stderr].forEach((stream) => stream.on('data', (text) => (running.output += text)));
  t.after(running.stop);
  return running;
}

/** The URL of the server that `command` starts. */
export function serveWith(t: TestContext, command: string[], deadline_ms = DEADLINE_MS) {
  const running = background(t, command);
  let ended = false;
  running.ended.then(() => (ended = true));
  return eventually(() => {
    assert.ok(!ended, running.output);
    return /listening on (http:\S+)\n/.exec(running.output)?.[1];
  }, deadline_ms);
}

/** From below the range that the kernel hands out, so that it stays free until its program binds it. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 30_000);
  const holder = createServer().listen(port, '127.0.0.1');
  try {
    await once(holder, 'listening');
  } catch {
    return freePort();
  }
  await once(holder.close(), 'close');
  return port;
}

/** `route` is like 'GET /healthz'. A body that is not text is sent as JSON. */
export async function call(url: string, route: string, body?: unknown, headers: Record<string, string> = {}) {
  const [method, path] = route.split(' ');
  const response = await fetch(url + path, { method, headers, redirect: 'manual', body: typeof body === 'object' ? JSON.stringify(body) : (body as string) });
  const text = await response.text();
  const json = text && response.headers.get('content-type') === 'application/json' ? JSON.parse(text) : undefined;
  return { status: response.status, headers: response.headers, text, json, code: json?.error?.code };
}

export function admin(url: string, route: string, body?: unknown) {
  return call(url, route.replace(' ', ' /v1/admin'), body, { authorization: `Bearer ${TOKEN}` });
}

/** By name and labels, as they are printed. */
export async function metrics(url: string): Promise<Record<string, number>> {
  const lines = (await call(url, 'GET /metrics')).text.split('\n').filter((line) => /^\w/.test(line));
  return Object.fromEntries(lines.map((line) => line.split(' ')).map(([name, value]) => [name, Number(value)]));
}

/** Opens a session's stream and says hello. `next` finds the first message, so far or to come, that fits. */
export async function join(url: string, id: string, hello: object = {}, options: object = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/v1/sessions/${id}/stream`, options);
  const messages = [];
  socket.on('message', (text) => messages.push(JSON.parse(text)));
  const closed = new Promise<number>((resolve) => socket.once('close', resolve));
  await once(socket, 'open');
  const send = (...list: object[]) => list.forEach((message) => socket.send(JSON.stringify(message)));
  const next = (fields: object) => eventually(() => messages.find((message) => Object.entries(fields).every(([name, value]) => message[name] === value)));
  send({ type: 'hello', role: 'player', name: 'Sam', ...hello });
  await eventually(() => messages.length > 0 || socket.readyState === WebSocket.CLOSED);
  return { socket, closed, send, next, first: messages[0] ?? assert.fail(`The hello got only close code ${await closed}`) };
}

/** A socket that sends exactly what it is given. `received` has one character for each byte. */
export async function rawSocket(url: string, bytes: string | Buffer = '') {
  const socket = connect(Number(new URL(url).port), '127.0.0.1');
  const raw = {
    socket,
    received: '',
    closed: new Promise((resolve) => socket.once('close', resolve)),
    sees: (pattern: RegExp) => eventually(() => pattern.test(raw.received)),
    status: async () => (await raw.sees(/\r\n\r\n/)) && Number(raw.received.split(' ')[1]),
  };
  socket.on('data', (data) => (raw.received += data.toString('latin1')));
  await once(socket, 'connect');
  socket.on('error', () => socket.destroy()); // A refusal may hang up on what is still being sent.
  socket.write(bytes);
  return raw;
}

export async function rawStatus(url: string, bytes: string | Buffer) {
  const raw = await rawSocket(url, bytes);
  const status = await raw.status();
  raw.socket.destroy();
  return status;
}

/** Has bots play a match to its end, and checks that the page and the replay are served. */
export async function assertServesAMatch(url: string, options: object) {
  assert.match((await call(url, 'GET /')).text, /<title>Hard Yards/);
  const { id } = (await call(url, 'POST /v1/sessions', options)).json;
  await eventually(async () => (await call(url, `GET /v1/replays/${id}`)).status === 200, 600_000);
  const { result } = (await call(url, `GET /v1/sessions/${id}`)).json;
  assert.match(result.outcome, /^(won|lost)$/);
}
