// The limits of docs/limits.md, from outside.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { test } from 'node:test';
import { atEnd } from '../support/ending.ts';
import { call, metrics, rawSocket, rawStatus, UPGRADE } from '../support/http.ts';
import { serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { LIMITED, times } from '../support/visitor.ts';
import { eventually } from '../support/wait.ts';

const MIB = 1 << 20;
const MEMORY_HEADROOM = 64 * MIB;
const HEALTH = 'GET /healthz HTTP/1.1\r\nHost: x\r\n';
const POST = 'POST /v1/sessions HTTP/1.1\r\nHost: x\r\n';

const limit = (server, setting: string) => execFileSync('prlimit', ['--pid', String(server.pid), setting]);

async function assertStillPlaying(player) {
  player.send({ type: 'bots', count: 1 }, { type: 'start' });
  await player.next({ kind: 'phase', phase: 'prep' });
}

test('input past each size is refused before it ends, under a memory cap', async (t) => {
  const server = await serve(t, ['--request-seconds', '600'], { ASAN_OPTIONS: 'quarantine_size_mb=1' });
  const { url } = server;
  const { id } = await server.createSession();
  const player = await Stream.join(url, id);
  const used = 1024 * Number(/VmData:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]);
  limit(server, `--data=${used + MEMORY_HEADROOM}:`);

  // None of these is ever finished, and together they are far more than the cap.
  const endless = 'a'.repeat(2 * MIB);
  for (const [request, status] of [
    [`GET /${endless}`, 431],
    [`${HEALTH}Cookie: ${endless}`, 431],
    [HEALTH + Array.from({ length: 200 }, (_, index) => `H${index}: x\r\n`).join(''), 431],
    [`${POST}Content-Length: ${2 ** 40}\r\n\r\n`, 413],
    [`${POST}Content-Length: ${256 * 1024 + 1}\r\n\r\n`, 413],
    [`${POST}Transfer-Encoding: chunked\r\n\r\nfffffff\r\n${endless}`, 413],
  ] as const) {
    assert.deepEqual(new Set(await times(20, () => rawStatus(url, request))), new Set([status]), request.slice(0, 80));
  }
  assert.equal((await call(url, 'POST /v1/sessions', '['.repeat(200_000))).code, 'bad_json');
  assert.equal((await call(url, 'POST /v1/sessions', `[${'0,'.repeat(130_000)}0]`)).status, 400);

  const terabyteFrame = Buffer.of(0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
  const raw = await rawSocket(url, Buffer.concat([Buffer.from(`GET /v1/sessions/${id}/stream HTTP/1.1\r\nHost: x\r\n${UPGRADE}\r\n`), terabyteFrame]));
  await eventually(() => raw.received.includes(Buffer.of(1009 >> 8, 1009 & 255).toString('latin1')));
  raw.socket.destroy();
  await assertStillPlaying(player);
  limit(server, '--data=unlimited:');
});

test('a message of 4 KiB is read, and a larger one, whole or in pieces, closes with 1009', async (t) => {
  const server = await serve(t);
  const { id } = await server.createSession();
  const [whole, pieces] = await times(2, () => Stream.join(server.url, id));
  whole.socket.send('{"type":"nothing"}'.padEnd(4096));
  await whole.next({ type: 'error', code: 'bad_message' });
  whole.socket.send(' '.repeat(4097));
  await times(5, () => pieces.socket.send(' '.repeat(1000), { fin: false }));
  assert.deepEqual([await whole.closed(), await pieces.closed()], [1009, 1009]);
});

test('a flood of messages is ignored, and then closed', async (t) => {
  const server = await serve(t);
  const player = await Stream.join(server.url, (await server.createSession()).id);
  const flood = setInterval(() => player.send(...Array(3000).fill({ type: 'hop' })), 100);
  atEnd(t, () => clearInterval(flood));
  assert.equal(await player.closed(), 1008);
  await player.next({ code: 'rate_limited' });
});

test('resuming a seat does not refill its allowance of messages, and has a limit of its own', async (t) => {
  const server = await serve(t);
  const { id } = await server.createSession();
  const { resume, tick } = (await Stream.join(server.url, id)).welcome;
  let [heard, resumes, lastTick] = [0, 0, tick];
  for (; ; resumes++) {
    const player = await Stream.join(server.url, id, { resume });
    if (player.welcome.code === 'rate_limited') {
      break;
    }
    assert.ok(resumes < 100);
    // Each that is heard is answered, and the server's pong follows the last answer.
    player.send(...Array(100).fill({ type: 'nothing' }));
    player.socket.ping();
    await once(player.socket, 'pong');
    heard += player.messages.filter(({ code }) => code === 'bad_message').length;
    lastTick = (await Stream.join(server.url, id, { role: 'spectator' })).welcome.tick + 2;
  }
  assert.ok(resumes >= 30 && heard <= 240 + 2 * (lastTick - tick), `${heard} messages in ${lastTick - tick} ticks`);
});

test('a request that trickles in for ever gets 408, and a silent connection is closed', async (t) => {
  const { url } = await serve(t, ['--request-seconds', '1', '--idle-seconds', '2']);
  const slow = [await rawSocket(url, `${HEALTH}Slow: `), await rawSocket(url, `${POST}Content-Length: 100000\r\n\r\n`)];
  const trickle = setInterval(() => slow.forEach(({ socket }) => socket.write('a')), 100);
  atEnd(t, () => clearInterval(trickle));
  const silent = await rawSocket(url);
  assert.deepEqual(await Promise.all(slow.map((raw) => raw.status())), [408, 408]);
  await silent.closed;
});

test('a server full of sessions or connections says 503 and when to retry, and plays on', async (t) => {
  const server = await serve(t, ['--max-sessions', '1', '--max-connections', '10']);
  const { url } = server;
  const player = await Stream.join(url, (await server.createSession()).id);
  const refused = await call(url, 'POST /v1/sessions');
  assert.deepEqual([refused.status, refused.code, refused.headers.get('retry-after')], [503, 'server_full', '10']);
  const crowd = await times(10, () => rawSocket(url));
  await (await rawSocket(url, `${HEALTH}\r\n`)).sees(/^HTTP\/1.1 503 .*Retry-After: \d+/s);
  await assertStillPlaying(player);
  crowd.forEach(({ socket }) => socket.destroy());
  await eventually(async () => (await call(url, 'GET /healthz')).status === 200);
  const counts = await metrics(url);
  assert.ok(counts['hardyards_refusals_total{reason="connections_full"}'] > 0);
  assert.equal(counts['hardyards_request_errors_total{code="server_full"}'], 1);
});

test('storing and looking things up give way to the ticks', async (t) => {
  const server = await serve(t, ['--workers', '1']);
  await call(server.url, 'GET /v1/leaderboard');
  const threads = () =>
    readdirSync(`/proc/${server.pid}/task`).map((id) => ({
      name: readFileSync(`/proc/${server.pid}/task/${id}/comm`, 'utf8').trim(),
      niceness: getPriority(Number(id)),
    }));
  const lowered = Math.min(19, getPriority() + 10);
  for (const [name, niceness] of [['worker', getPriority()], ['store', lowered], ['hardyards', lowered]]) {
    await eventually(() => threads().some((thread) => thread.name === name && thread.niceness === niceness));
  }
});

test('with no file descriptor left, it plays on, and serves those who waited once it can', async (t) => {
  const server = await serve(t);
  const player = await Stream.join(server.url, (await server.createSession()).id);
  limit(server, `--nofile=${readdirSync(`/proc/${server.pid}/fd`).length + 10}:`);
  const crowd = await times(30, () => rawSocket(server.url));
  await eventually(() => server.log.includes('accept_failed'));
  const waiting = rawStatus(server.url, `${HEALTH}\r\n`);
  await assertStillPlaying(player);
  crowd.forEach(({ socket }) => socket.destroy());
  assert.equal(await waiting, 200);
});

test('a classroom of 32 behind one address plays under the default limits', async (t) => {
  const server = await serve(t, LIMITED);
  const crews = await times(8, () => server.createSession({ visibility: 'private' }));
  const browsers = await times(32 * 6, () => rawSocket(server.url, `${HEALTH}\r\n`));
  assert.deepEqual(new Set(await Promise.all(browsers.map((raw) => raw.status()))), new Set([200]));
  await times(32, async (pupil) => {
    const { code } = crews[pupil % 8];
    assert.equal((await call(server.url, 'GET /v1/codes/TYPO')).code, 'wrong_code');
    const { id } = (await call(server.url, `GET /v1/codes/${code}`)).json;
    assert.equal((await Stream.join(server.url, id, { code })).welcome.type, 'welcome');
  });
});

test('one address is limited in sessions, guesses and connections, whatever it claims to forward', async (t) => {
  const { url } = await serve(t, [...LIMITED, '--max-per-address', '20']);
  for (const route of ['POST /v1/sessions', 'GET /v1/codes/TYPO']) {
    let [allowed, answer] = [-1, undefined];
    while (answer?.status !== 429) {
      answer = await call(url, route, undefined, { 'x-forwarded-for': `192.0.2.${++allowed}` });
      assert.ok(allowed < 150, route);
    }
    assert.ok(allowed >= 60 && answer.headers.has('retry-after'), route);
  }
  await times(20, () => rawSocket(url));
  assert.equal(await rawStatus(url, `${HEALTH}\r\n`), 429);
});

test("behind a named proxy, each client has its own allowance, and cannot choose another's", async (t) => {
  const { url } = await serve(t, [...LIMITED, '--trusted-proxies', '127.0.0.0/8']);
  const guess = async (forwarded) => (await call(url, 'GET /v1/codes/TYPO', undefined, { 'x-forwarded-for': forwarded })).status;
  assert.ok((await times(100, (index) => guess(`198.51.100.${index}, 192.0.2.1`))).includes(429));
  assert.equal(await guess('192.0.2.2'), 404);
});
