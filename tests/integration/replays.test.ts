import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { assertRefused, hardyards, outputOf } from '../support/cli.ts';
import { download, savedResult } from '../support/crashes.ts';
import { atEnd } from '../support/ending.ts';
import { call } from '../support/http.ts';
import { fileOf, fixture, recordsOf } from '../support/replays.ts';
import { ROOT, Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const [EVENT, FRAME, INPUT] = [3, 4, 5];
const MOVE_X_OFFSET = 28;
const verify = (file: Buffer) => hardyards(['replay', 'verify', '--json', '-'], file);

let server: Server;
let played: { id: string; code: string; player: Stream; file: Buffer };

before(async () => {
  server = await Server.start();
  const request = { storm: 'squall', bots: 1, visibility: 'private', heat_seconds: 0 };
  const { id, code } = await server.createSession(request);
  const player = await Stream.join(server.url, id, { role: 'player', code, last_seq: 0 }, PACKED);
  for (const type of ['start', 'default_rig', 'ready']) {
    player.send({ type });
  }
  await player.first('gust');
  player.send({ type: 'move', x: -1, z: 0 });
  assert.equal((await call(server.url, `GET /v1/replays/${id}`)).status, 409);
  await player.first('saved');
  played = { id, code, player, file: await download(server, id) };
});
after(() => server.dispose());

test('a replay verifies, holds what was sent, and holds no secret', async () => {
  const { result } = await played.player.first('result');
  assert.equal(JSON.parse(outputOf(verify(played.file))).hash, result.hash);
  const records = recordsOf(played.file);
  const events = records.filter(({ type }) => type === EVENT).map(({ bytes }) => JSON.parse(String(bytes)));
  assert.deepEqual(events, played.player.events);
  assert.ok(records.filter(({ type }) => type === FRAME).length >= played.player.frames.length);
  const everything = Buffer.concat(records.map(({ bytes }) => bytes));
  assert.ok(!everything.includes(played.code) && !everything.includes(played.player.welcome.resume));
});

test('one changed input fails at its tick, and so does a changed score', () => {
  const records = recordsOf(played.file);
  const move = records.find(({ type, bytes }) => type === INPUT && bytes.readFloatLE(MOVE_X_OFFSET) === -1)?.bytes;
  assert.ok(move);
  move.writeFloatLE(-0.999, MOVE_X_OFFSET);
  assertRefused(verify(fileOf(records)), new RegExp(`differs at tick ${move.readUInt32LE(0) + 1} `));

  const boastful = recordsOf(played.file).map(({ type, bytes }) => ({
    type,
    bytes: type === EVENT ? Buffer.from(String(bytes).replace('"score":', '"score":9')) : bytes,
  }));
  assertRefused(verify(fileOf(boastful)), /the recorded result is not/);
});

test('a cut, damaged, newer or foreign file is refused', () => {
  const damaged = Buffer.from(played.file);
  damaged[damaged.length >> 1] ^= 1;
  assertRefused(verify(played.file.subarray(0, -20)), /cut short/);
  assertRefused(verify(damaged), /damaged/);
  assertRefused(verify(fileOf(recordsOf(played.file), 2)), /format version 2/);
  assertRefused(verify(Buffer.from('a shopping list')), /not a Hard Yards replay/);
});

test('a match under rules 2 verifies, and is taken over under those rules at the very frame', async () => {
  const { id } = await server.createSession({ rules: 2, storm: 'squall', bots: 2, autostart: true, heat_seconds: 0 });
  const first = await Stream.join(server.url, id, {}, PACKED);
  await first.first('saved');
  outputOf(verify(await download(server, id)));
  const moment = first.frames.at(-60);
  const taken = await server.createSession({ from: { replay: id, tick: moment.tick } });
  const heir = await Stream.join(server.url, taken.id, {}, PACKED);
  await heir.first('saved');
  assert.deepEqual([heir.frames[0].tick, heir.frames[0].nodes], [moment.tick, moment.nodes]);
  const file = await download(server, taken.id);
  outputOf(verify(file));
  assert.equal(JSON.parse(outputOf(hardyards(['replay', 'info', '--json', '-'], file))).rules, 2);
});

test('a take-over waits at its moment for a player, is unranked, and verifies in turn', async () => {
  const moment = played.player.frames.at(-60);
  const { id } = await server.createSession({ from: { replay: played.id, tick: moment.tick } });
  const player = await Stream.join(server.url, id, { role: 'player' }, PACKED);
  await player.first('saved');
  assert.equal(player.frames[0].tick, moment.tick);
  assert.deepEqual(player.frames[0].nodes, moment.nodes);
  assert.equal((await player.first('result')).result.ranked, false);
  outputOf(verify(await download(server, id)));
  const late = await call(server.url, 'POST /v1/sessions', { from: { replay: played.id, tick: 99999 } });
  assert.match(late.json.error.message, /before its results/);
});

// If this fails with "differs", a released set of rules has changed.
test('the replay of format 1 opens, and verifies', () => {
  const info = JSON.parse(outputOf(hardyards(['replay', 'info', '--json', '-'], fixture())));
  assert.deepEqual([info.version, info.storm, info.outcome], [1, 'squall', 'won']);
  outputOf(verify(fixture()));
});

test('the database of format 1 opens whole, and its live match is finished', async (t) => {
  const old = await Server.start();
  atEnd(t, () => old.dispose());
  await old.stop();
  copyFileSync(path.join(ROOT, 'tests/fixtures/store-1.db'), path.join(old.data, 'hardyards.db'));
  await old.restart();
  const { id, hash } = JSON.parse(outputOf(hardyards(['replay', 'info', '--json', '-'], fixture())));
  assert.equal((await savedResult(old, id)).hash, hash);
  assert.deepEqual(recordsOf(await download(old, id)), recordsOf(fixture()));
  const live = await eventually(() => /"session_(?:resumed|interrupted)","session":"(\w+)"/.exec(old.log));
  await savedResult(old, live[1]);
});
