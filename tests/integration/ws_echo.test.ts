import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import WebSocket from 'ws';
import { atEnd } from '../support/ending.ts';
import { BUILD } from '../support/server.ts';

const LIMIT_BYTES = 16 << 20;

test('ws-echo echoes fragments with a ping between them, and messages up to 16 MiB', async (t) => {
  const echo = spawn(path.join(BUILD, 'tests/ws-echo'), ['0']);
  atEnd(t, () => echo.kill());
  const [line] = await once(echo.stdout, 'data');
  const socket = new WebSocket(String(line).trim().replace('listening on http', 'ws'));
  await once(socket, 'open');

  const bytes = Buffer.from('帆');
  const answers = Promise.all([once(socket, 'pong'), once(socket, 'message')]);
  socket.send(bytes.subarray(0, 1), { binary: false, fin: false });
  socket.ping('still there?');
  socket.send(bytes.subarray(1), { binary: false, fin: true });
  assert.deepEqual((await answers).map(([data]) => String(data)), ['still there?', '帆']);

  const largest = Buffer.alloc(LIMIT_BYTES, 7);
  socket.send(largest);
  assert.ok(largest.equals((await once(socket, 'message'))[0]));
  socket.on('error', () => undefined); // The write may be cut off by the close.
  const closed = new Promise((resolve) => socket.on('close', resolve));
  socket.send(Buffer.alloc(LIMIT_BYTES + 1));
  assert.equal(await closed, 1009);
});
