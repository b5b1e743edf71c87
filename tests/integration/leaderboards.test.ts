import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { hardyards, outputOf, readProjectFile } from '../support/cli.ts';
import { download, savedResult } from '../support/crashes.ts';
import { admin, call, type Json, TOKEN } from '../support/http.ts';
import { PUFF, shortRelease } from '../support/release.ts';
import { serve, type Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';

async function play(server: Server, name: string, request: object, rigs = true) {
  const { id, code } = await server.createSession({ storm: 'puff', ...request });
  const player = await Stream.join(server.url, id, { role: 'player', name, code }, PACKED);
  for (const type of rigs ? ['start', 'default_rig', 'ready'] : ['start', 'ready']) {
    player.send({ type });
  }
  await player.next({ kind: 'phase', phase: 'weather' });
  player.send({ type: 'hop' });
  await player.first('saved');
  return { id, ...(await player.first('result')).result };
}

test('only fair matches are ranked, and a daily is held back until its day ends', async (t) => {
  const program = shortRelease({ 'custom/own.json': { ...PUFF, name: 'own' } });
  const server = await serve(t, ['--storms', path.join(path.dirname(program), 'custom')], {}, program);
  const board = async (query: string) => (await call(server.url, `GET /v1/leaderboard?${query}`)).json.entries;
  const names = async (query: string) => (await board(query)).map((entry: Json) => entry.crew[0]);

  const today = (await call(server.url, 'GET /v1/daily')).json;
  const [daily, sameDaily, chosen, custom, , , shy, proud] = await Promise.all([
    play(server, 'daily', { storm: null, daily: true }),
    play(server, 'daily too', { storm: null, daily: true }),
    play(server, 'chosen', { seed: 1 }),
    play(server, 'custom', { storm: 'own' }),
    play(server, `thrifty'"`, {}, false),
    play(server, 'helped', { bots: 1 }),
    play(server, 'shy', { visibility: 'private' }),
    play(server, 'proud', { visibility: 'private', listed: true }),
  ]);
  assert.deepEqual([daily.ranked, chosen.ranked, custom.ranked], [true, false, false]);
  assert.deepEqual([chosen.listed, shy.listed, proud.listed], [false, false, true]);
  assert.deepEqual(await names('storm=puff&yard=backyard&crew=1'), [`thrifty'"`, 'proud']);
  assert.deepEqual((await board('crew=2')).map((entry: Json) => entry.bots), [true]);
  assert.deepEqual(await names('rules=999'), []);
  outputOf(hardyards(['replay', 'verify', '-'], await download(server, (await board('crew=2'))[0].id)));

  if ((await call(server.url, 'GET /v1/daily')).json.day !== today.day) {
    t.diagnostic('midnight passed during the test, so the daily could not be checked');
    return;
  }
  assert.deepEqual([today.seed, daily.seed], [null, null]);
  assert.deepEqual((await board(`day=${today.day}`)).map((entry: Json) => entry.replay), [false, false]);
  assert.equal((await call(server.url, `GET /v1/replays/${daily.id}`)).status, 403);
  assert.equal((await call(server.url, 'POST /v1/sessions', { from: { replay: daily.id, tick: 1 } })).status, 403);

  // The first release dealt out of turn once an operator had replaced a shipped storm, as on this day.
  const pastDay = today.storm === 'sea-breeze' ? '2020-01-01' : '2020-01-02';
  await server.stop();
  const file = path.join(server.data, 'hardyards.db');
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll(today.day, pastDay), 'latin1');
  await server.restart();
  const seeds = [];
  for (const { id } of [daily, sameDaily]) {
    seeds.push(JSON.parse(outputOf(hardyards(['replay', 'info', '--json', '-'], await download(server, id)))).seed);
  }
  assert.equal(seeds[0], seeds[1]);
  const past = (await call(server.url, `GET /v1/daily?day=${pastDay}`)).json;
  assert.deepEqual([past.storm, past.yard], [today.storm, today.yard]);
  assert.match(past.seed, /^\d+$/);
});

test("the day's moments are those of its listed matches, and go with their replays", async (t) => {
  const stinger = { ...JSON.parse(readProjectFile('tests/storms/2/stinger.json')), name: 'sea-breeze' };
  const server = await serve(t, ['--admin-token', TOKEN], {}, shortRelease({ 'storms/2/sea-breeze.json': stinger }));
  const play = async (options: object) => {
    const { id, code } = await server.createSession({ rules: 2, storm: 'sea-breeze', ...options });
    const player = await Stream.join(server.url, id, { code }, PACKED);
    player.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
    return { id, ...(await savedResult(server, id)) };
  };
  const moments = async () => (await call(server.url, 'GET /v1/moments')).json.moments;
  const [kept, removed, old] = await Promise.all([play({}), play({}), play({}), play({ visibility: 'private' })]);
  assert.equal((await moments()).length, 3);
  await admin(server.url, `DELETE /replays/${removed.id}`);
  await server.stop();
  execFileSync('sqlite3', [path.join(server.data, 'hardyards.db'), `UPDATE matches SET finished_s = finished_s - 86401 WHERE id = '${old.id}'`]);
  await server.restart();
  assert.deepEqual(await moments(), [{ replay: kept.id, tick: kept.moment.tick, text: kept.moment.text }]);
});
