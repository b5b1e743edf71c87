// Starting, draining and stopping.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, hardyards, scratchFolder } from '../support/cli.ts';
import { admin, call, metrics, TOKEN } from '../support/http.ts';
import { QUICK_MATCH, serve } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const hasStopped = (server) => eventually(() => server.log.includes('"event":"stopped"'));

test('a bad setting stops the start, and is named', async (t) => {
  const usual = { HARDYARDS_LISTEN: '127.0.0.1:0', HARDYARDS_DATA: scratchFolder() };
  const taken = await serve(t);
  for (const [flag, value, status] of [
    ['workers', '0', 2],
    ['ping-seconds', '1.5', 2],
    ['rate-limit', 'maybe', 2],
    ['trusted-proxies', '10.0.0.0/40', 2],
    ['origins', 'https://example.com/', 2],
    ['origins', 'example.com', 2],
    ['path-prefix', '/a b', 2],
    ['path-prefix', '/..', 2],
    ['admin-token', '', 2],
    ['admin-token-file', 'no-such-file', 2],
    ['listen', '8080', 1],
    ['listen', new URL(taken.url).host, 1],
    ['data', taken.data, 1],
    ['storms', 'no-such-folder', 1],
    ['web', 'no-such-folder', 1],
  ] as const) {
    assertRefused(hardyards(['serve', `--${flag}`, value], '', usual), new RegExp(`--${flag}: `), status);
  }
  assertRefused(hardyards(['serve'], '', { ...usual, HARDYARDS_MAX_SESSIONS: 'lots' }), /HARDYARDS_MAX_SESSIONS: /, 2);
});

test('a drain fails readiness, starts nothing, and lets a live match finish', async (t) => {
  const server = await serve(t, ['--drain-seconds', '3600']);
  const { id } = await server.createSession({ storm: 'puff', heat_seconds: 0 });
  process.kill(server.pid, 'SIGUSR1');
  await eventually(async () => (await call(server.url, 'GET /readyz')).status === 503);
  assert.equal((await call(server.url, 'GET /healthz')).status, 200);
  assert.equal((await metrics(server.url)).hardyards_draining, 1);
  const refused = await call(server.url, 'POST /v1/sessions', QUICK_MATCH);
  assert.deepEqual([refused.status, refused.code, refused.headers.has('retry-after')], [503, 'draining', true]);

  const player = await Stream.join(server.url, id);
  player.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
  const { result } = await player.next({ kind: 'result' });
  assert.match(result.outcome, /won|lost/);
  await hasStopped(server);
  await server.restart();
  assert.equal((await call(server.url, `GET /v1/sessions/${id}`)).json.result.hash, result.hash);
});

test('at the deadline a drain saves what is left, and a second drain can only hasten it', async (t) => {
  const server = await serve(t, ['--admin-token', TOKEN]);
  const { id } = await server.createSession();
  const player = await Stream.join(server.url, id);
  assert.equal((await admin(server.url, 'POST /drain?seconds=3601')).status, 400);
  await admin(server.url, 'POST /drain?seconds=600');
  await admin(server.url, 'POST /drain?seconds=3600');
  assert.ok((await admin(server.url, 'GET /health')).json.stops_in <= 600);
  assert.equal((await admin(server.url, 'POST /drain?seconds=1')).status, 202);
  assert.equal(await player.closed(), 1012);
  await hasStopped(server);
  await server.restart();
  assert.equal((await Stream.join(server.url, id, { resume: player.welcome.resume })).welcome.seat, player.welcome.seat);
});

test('SIGTERM saves 100 live sessions, tells their players, and all carry on', async (t) => {
  const server = await serve(t, ['--workers', '2', '--max-sessions', '200']);
  const options = (index) => ({ storm: 'sea-breeze', bots: 2, autostart: index % 10 === 0 });
  const sessions = await Promise.all(Array.from({ length: 100 }, (_, index) => server.createSession(options(index))));
  const players = await Promise.all(sessions.map(({ id }) => Stream.join(server.url, id, {}, PACKED)));
  assert.equal(await server.stop(), 0);
  assert.deepEqual(new Set(await Promise.all(players.map((player) => player.closed()))), new Set([1012]));

  await server.restart();
  assert.equal((await metrics(server.url)).hardyards_sessions_recovered_total, 100);
  const returned = await Promise.all(players.map(({ welcome }) => Stream.join(server.url, welcome.id, { resume: welcome.resume }, PACKED)));
  returned.forEach(({ welcome }, index) => assert.ok(welcome.tick >= players[index].welcome.tick, JSON.stringify(welcome)));
});
