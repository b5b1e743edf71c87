// Everything that crosses threads, at once. `tests/run threads` runs this under ThreadSanitizer.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { admin, call, TOKEN } from '../support/http.ts';
import { background } from '../support/programs.ts';
import { BUILD, QUICK_MATCH, serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';

test('players, crowds, an operator and the store all work the server together', async (t) => {
  const server = await serve(t, ['--workers', '3', '--admin-token', TOKEN, '--grace-seconds', '2']);
  const { url } = server;
  const crowd = ['--sessions', '3', '--players', '3', '--spectators', '45', '--stalled', '3', '--arrivals', '20'];
  const load = background(t, [path.join(BUILD, 'hardyards-client'), 'load', url, ...crowd, '--storm', 'squall', '--seconds', '90']);
  let loading = true;
  load.ended.then(() => (loading = false));

  let rounds = 0;
  for (let last; loading; await sleep(500), rounds++) {
    const { id } = await server.createSession({ ...QUICK_MATCH, storm: 'squall' });
    const player = await Stream.join(url, id);
    const answers = await Promise.all([
      ...['/metrics', '/v1/sessions', '/v1/leaderboard', '/v1/daily', '/v1/tv', `/v1/replays/${last ?? id}`].map((route) => call(url, `GET ${route}`)),
      call(url, 'POST /v1/sessions', { from: { replay: last ?? id, tick: 1 } }),
      admin(url, 'GET /health'),
      admin(url, 'POST /reload'),
      admin(url, 'PUT /blocked-names', { names: [`name${rounds}`] }),
      admin(url, `DELETE /sessions/${id}/seats/${player.welcome.seat}`),
    ]);
    answers.forEach(({ status, text }) => assert.ok(status < 500, text));
    await admin(url, `DELETE /sessions/${id}`);
    last = id;
  }
  t.diagnostic(`${rounds} rounds of the operator's work\n${load.output}`);
  assert.deepEqual(await load.ended, [0, null], load.output);
  await server.restart();
  assert.doesNotMatch(server.log, /Sanitizer/);
});
