import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertRefused, hardyards, outputOf } from '../support/cli.ts';
import { crashRepeatedly, download, savedResult } from '../support/crashes.ts';
import { atEnd } from '../support/ending.ts';
import { call } from '../support/http.ts';
import { seededRandom } from '../support/random.ts';
import { QUICK_MATCH, serve, Server } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { times } from '../support/visitor.ts';
import { eventually } from '../support/wait.ts';

/** The storm waits for its player, however late the test is to join. */
async function playBriefly(server: Server) {
  const player = await Stream.join(server.url, (await server.createSession({ storm: 'puff', heat_seconds: 0 })).id);
  player.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
  return player;
}

test('matches survive kill -9', async () => {
  await crashRepeatedly('SIGKILL', 5, seededRandom(1));
});

test('matches under rules 2 survive kill -9', async () => {
  await crashRepeatedly('SIGKILL', 4, seededRandom(3), 2);
});

test('SIGTERM loses not one tick', async () => {
  assert.equal(await crashRepeatedly('SIGTERM', 3, seededRandom(2)), 0);
});

test("a welcome before a resumed match's first frame gives the tick that it stopped at", async (t) => {
  const server = await serve(t);
  const played = await server.createSession(QUICK_MATCH);
  await savedResult(server, played.id);
  // A take-over stands still, and so makes no frame, until a player joins.
  const { id } = await server.createSession({ from: { replay: played.id, tick: 40 } });
  await server.restart();
  assert.equal((await Stream.join(server.url, id, { role: 'spectator' })).welcome.tick, 40);
});

test('a crew is sent to its rematch only once that is on the disk', async (t) => {
  const server = await serve(t);
  const isOnDisk = (id: string) =>
    ['hardyards.db-wal', 'hardyards.db'].some((file) => readFileSync(path.join(server.data, file)).includes(id));
  const crews = await times(16, () => playBriefly(server));
  for (const player of crews) {
    await player.first('saved');
    let wasSaved = false;
    player.socket.on('message', (text) => {
      const { type, id } = JSON.parse(String(text));
      wasSaved ||= type === 'next_session' && isOnDisk(id);
    });
    player.send({ type: 'rematch' });
    await player.first('next_session');
    assert.ok(wasSaved);
  }
});

test('a live match made under rules that this release lacks ends as interrupted, with its recording', async (t) => {
  const server = await Server.start();
  atEnd(t, () => server.dispose());
  const { id } = await server.createSession({ storm: 'long-blow-out', autostart: true });
  await eventually(async () => (await call(server.url, `GET /v1/sessions/${id}`)).json.tick >= 60);
  await server.stop();
  const file = path.join(server.data, 'hardyards.db');
  writeFileSync(file, readFileSync(file, 'latin1').replace(/"rules":\d/g, '"rules":9'), 'latin1');
  await server.restart();

  assert.equal((await savedResult(server, id)).outcome, 'interrupted');
  const replay = await download(server, id);
  assert.ok(JSON.parse(outputOf(hardyards(['replay', 'info', '--json', '-'], replay))).frames >= 30);
  assertRefused(hardyards(['replay', 'verify', '-'], replay), /rules version 9.*can be watched/);
  const takeOver = await call(server.url, 'POST /v1/sessions', { from: { replay: id, tick: 10 } });
  assert.equal(takeOver.status, 409);
});

test('on a full disk matches go on unsaved, and are saved whole once there is room', async (t) => {
  const server = await Server.start();
  atEnd(t, () => server.dispose());
  const limitFiles = (bytes: string) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`]);
  limitFiles('1');
  const player = await playBriefly(server);
  const { id } = player.welcome;
  assert.equal((await player.first('result')).result.saved, false);
  assert.equal((await call(server.url, `GET /v1/sessions/${id}`)).json.result.saved, false);
  assert.equal((await call(server.url, 'GET /readyz')).json.error.code, 'store_failing');
  assert.equal((await call(server.url, `GET /v1/replays/${id}`)).status, 409);
  assert.match(server.log, /store_failing/);

  limitFiles('unlimited');
  assert.equal((await player.first('saved')).saved, true);
  await eventually(async () => (await call(server.url, 'GET /readyz')).status === 200);
  outputOf(hardyards(['replay', 'verify', '-'], await download(server, id)));
});

test('a second server on the same folder is refused, and a backup is not', async (t) => {
  const server = await Server.start();
  atEnd(t, () => server.dispose());
  const { id } = await server.createSession({ storm: 'puff', autostart: true, heat_seconds: 0 });
  const result = await savedResult(server, id);
  assertRefused(hardyards(['serve', '--listen', '127.0.0.1:0', '--data', server.data]), /another|in use/);

  const restored = await Server.start();
  atEnd(t, () => restored.dispose());
  await restored.stop();
  const copy = path.join(server.data, 'copy.db');
  outputOf(hardyards(['backup', '--data', server.data, copy]));
  writeFileSync(path.join(restored.data, 'hardyards.db'), readFileSync(copy));
  await restored.restart();
  assert.deepEqual(await savedResult(restored, id), result);
});
