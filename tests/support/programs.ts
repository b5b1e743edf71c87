// Other programs that a test runs beside itself.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import type { TestContext } from 'node:test';
import { atEnd } from './ending.ts';
import { DEADLINE_MS, eventually } from './wait.ts';

/** A program that ends with the test. */
export function background(t: TestContext, [program, ...words]: string[], env: Record<string, string> = {}) {
  const child = spawn(program, words, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const running = { output: '', ended: once(child, 'close'), stop: () => (child.kill(), running.ended) };
  [child.stdout, child.stderr].forEach((stream) => stream.on('data', (text) => (running.output += text)));
  atEnd(t, running.stop);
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

async function isFree(port: number) {
  const holder = createServer().listen(port, '127.0.0.1');
  try {
    await once(holder, 'listening');
  } catch {
    return false;
  }
  await once(holder.close(), 'close');
  return true;
}

/** The first of `count` in a row, from below the range that the kernel hands out, so that they stay free until their program binds them. */
export async function freePort(count = 1): Promise<number> {
  const port = randomInt(10_000, 30_000);
  const free = await Promise.all(Array.from({ length: count }, (_, i) => isFree(port + i)));
  return free.every(Boolean) ? port : freePort(count);
}
