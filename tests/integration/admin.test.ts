import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { readProjectFile, scratchFolder } from '../support/cli.ts';
import { admin, call, TOKEN } from '../support/http.ts';
import { PUFF, shortRelease } from '../support/release.ts';
import { protocol } from '../support/schema.ts';
import { serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const ADMIN = ['--admin-token', TOKEN];
const BACKYARD = JSON.parse(readProjectFile('storms/yards/backyard.json'));
const ROUTES = protocol.routes.filter(({ path }) => path.startsWith('/v1/admin/')).map(({ method, path }) => `${method} ${path.replace(/\{\w+\}/g, '0')}`);

const stormNames = async (url) => (await call(url, 'GET /v1/storms')).json.storms.map(({ name }) => name);

test('without a token, the API and the page are off', async (t) => {
  const { url } = await serve(t);
  for (const route of [...ROUTES, 'GET /admin', 'GET /admin/admin.js']) {
    assert.equal((await call(url, route, undefined, { authorization: 'Bearer ' })).status, 404, route);
  }
});

test('every route needs the whole token, in a header', async (t) => {
  const { url } = await serve(t, ADMIN);
  assert.ok(ROUTES.length >= 11);
  for (const route of ROUTES) {
    for (const authorization of ['', TOKEN, `Bearer ${TOKEN.slice(0, -1)}`, `Bearer ${TOKEN}x`]) {
      assert.equal((await call(url, `${route}?token=${TOKEN}`, undefined, { authorization })).status, 401, route);
    }
  }
  assert.equal((await admin(url, 'GET /health')).json.stops_in, null);
});

test('guessing the token is cut short', async (t) => {
  const { url } = await serve(t, [...ADMIN, '--rate-limit', 'on']);
  const guesses = await Promise.all(Array.from({ length: 20 }, () => call(url, 'GET /v1/admin/health')));
  assert.deepEqual([...new Set(guesses.map(({ status }) => status))].sort(), [401, 429]);
});

test('the token may come from a file or the environment', async (t) => {
  const file = path.join(scratchFolder({ token: `${TOKEN}\r\n` }), 'token');
  for (const { url } of [await serve(t, ['--admin-token-file', file]), await serve(t, [], { HARDYARDS_ADMIN_TOKEN: TOKEN })]) {
    assert.equal((await admin(url, 'GET /health')).status, 200);
  }
});

test('an operator sees a private session, removes a player and ends it; no secret is logged', async (t) => {
  const server = await serve(t, [...ADMIN, '--log-level', 'debug']);
  const { url } = server;
  const { id, code } = await server.createSession({ visibility: 'private' });
  await call(url, `GET /v1/codes/${code}`);
  const [stays, goes] = [await Stream.join(url, id, { code }), await Stream.join(url, id, { code, name: 'Kev' })];
  const listed = await admin(url, 'GET /sessions');
  assert.deepEqual(listed.json.sessions.map((session) => session.id), [id]);
  await eventually(async () => (await admin(url, 'GET /health')).json.players === 2);

  for (const seat of ['3', '4', '-1', 'x']) {
    assert.equal((await admin(url, `DELETE /sessions/${id}/seats/${seat}`)).status, 404);
  }
  assert.equal((await admin(url, `DELETE /sessions/${id}/seats/${goes.welcome.seat}`)).status, 202);
  assert.deepEqual([await goes.closed(), goes.messages.at(-1).code], [4001, 'removed_by_operator']);
  assert.equal((await Stream.join(url, id, { resume: goes.welcome.resume })).welcome.code, 'bad_resume');
  assert.equal((await admin(url, `DELETE /sessions/${id}`)).status, 202);
  assert.equal((await stays.next({ kind: 'result' })).result.outcome, 'interrupted');
  assert.equal((await admin(url, 'DELETE /sessions/nothing')).status, 404);

  await call(url, `GET /v1/admin/health?token=${TOKEN}`, undefined, { authorization: `Bearer ${TOKEN}x` });
  const commandLine = readFileSync(`/proc/${server.pid}/cmdline`, 'utf8');
  await server.stop();
  for (const secret of [TOKEN, code, stays.welcome.resume, goes.welcome.resume]) {
    assert.ok(!`${server.log}${commandLine}${listed.text}`.includes(secret));
  }
  const events = server.log.trim().split('\n').filter((line) => !line.startsWith('listening')).map((line) => JSON.parse(line).event);
  ['request', 'admin_removed_player', 'admin_ended_session', 'admin_refused'].forEach((event) => assert.ok(events.includes(event), event));
});

test('blocked names outlast a restart and a bad list, and catch other spellings only', async (t) => {
  const server = await serve(t, ADMIN);
  const names = ['Drongo', 'big galah', '*bogan*', 'ass'];
  assert.deepEqual((await admin(server.url, 'PUT /blocked-names', { names })).json, { names });
  for (const bad of ['{', {}, { names: 'x' }, { names: [1] }, { names: ['*'] }, { names: ['x'.repeat(49)] }, { names: Array(2001).fill('x') }]) {
    assert.equal((await admin(server.url, 'PUT /blocked-names', bad)).status, 400, JSON.stringify(bad));
  }
  await server.restart();
  assert.deepEqual((await admin(server.url, 'GET /blocked-names')).json, { names });
  const { id } = await server.createSession();
  for (const name of ['drongo', 'DRÓNGO', 'ｄｒｏｎｇｏ', 'd.r.o n g o', 'Mr Drongo', 'BigGalah', 'xxBoganxx', 'Mr Big Galah', 'a big-galah 2', 'Mr D R O N G O']) {
    const refused = await Stream.join(server.url, id, { name });
    assert.deepEqual([refused.welcome.code, await refused.closed()], ['name_blocked', 1008], name);
  }
  for (const name of ['Cassie', 'Bigger Galah', '', '***']) {
    assert.equal((await Stream.join(server.url, id, { name })).welcome.type, 'welcome', name);
  }
});

test('a name that is blocked loses its seat, in a lobby or after the results, and is not carried into a rematch', async (t) => {
  const server = await serve(t, ADMIN);
  const [lobby, played] = [await server.createSession(), await server.createSession({ storm: 'puff', heat_seconds: 0 })];
  const waiting = await Stream.join(server.url, lobby.id, { name: 'Mr Bad Egg' });
  const [kept, blocked] = [await Stream.join(server.url, played.id, { name: 'Mei' }), await Stream.join(server.url, played.id, { name: 'Bad Egg' })];
  kept.send({ type: 'start' }, { type: 'ready' });
  await blocked.next({ kind: 'phase', phase: 'prep' });
  blocked.send({ type: 'ready' });
  await blocked.first('result');

  await admin(server.url, 'PUT /blocked-names', { names: ['Bad Egg'] });
  for (const player of [waiting, blocked]) {
    assert.deepEqual([await player.closed(), player.messages.at(-1).code], [4001, 'name_blocked']);
  }
  kept.send({ type: 'rematch' });
  const next = await kept.first('next_session');
  assert.deepEqual((await call(server.url, `GET /v1/sessions/${next.id}`)).json.crew.map(({ name }) => name), ['Mei']);
});

test('a list of names replaces only the list that its writer saw', async (t) => {
  const { url } = await serve(t, ADMIN);
  const put = (names, tag) => call(url, 'PUT /v1/admin/blocked-names', { names }, { authorization: `Bearer ${TOKEN}`, 'if-match': tag });
  const seen = (await admin(url, 'GET /blocked-names')).headers.get('etag');
  const first = await put(['one'], seen);
  assert.deepEqual([first.status, (await put(['two'], seen)).status], [200, 412]);
  assert.deepEqual((await admin(url, 'GET /blocked-names')).json.names, ['one']);
  assert.equal((await put(['one', 'two'], `W/${first.headers.get('etag')}`)).status, 200);
});

test('an upload says what it replaced, and takes the place of nothing else', async (t) => {
  const folder = scratchFolder({ 'mine.json': { ...PUFF, name: 'other' }, 'draft.json': { ...PUFF, name: 'old' } });
  const { url } = await serve(t, [...ADMIN, '--storms', folder]);
  const upload = async (route, file) => (await admin(url, `POST /${route}`, file)).json;
  const own = async () => (await admin(url, 'GET /files')).json.files.filter(({ own }) => own).map(({ kind, name }) => `${kind} ${name}`).sort();
  assert.deepEqual(await upload('storms', { ...PUFF, name: 'mine' }), { skipped: [] });
  assert.deepEqual(await upload('storms', { ...PUFF, name: 'old' }), { skipped: [], replaced: 'own' });
  assert.deepEqual(await upload('yards', { ...BACKYARD, name: 'mine' }), { skipped: [] });
  assert.deepEqual(await upload('yards', BACKYARD), { skipped: [], replaced: 'shipped' });
  assert.match((await upload('yards', { ...BACKYARD, spawn_at: [10.4, 8] })).error.message, /^spawn_at: seat 3/);
  assert.equal((await upload('storms', { ...PUFF, name: 'old', version: 99 })).error.code, 'bad_field');
  assert.equal((await upload('storms', { ...PUFF, name: 'old', source: { note: 'x'.repeat(300_000) } })).error.code, 'body_too_large');
  assert.deepEqual(await own(), ['storm mine', 'storm old', 'storm other', 'yard backyard', 'yard mine']);

  for (const [route, status] of [['yards/mine', 200], ['yards/mine', 404], ['storms/old', 200], ['yards/backyard', 200], ['yards/backyard', 404]]) {
    assert.equal((await admin(url, `DELETE /${route}`)).status, status, route);
  }
  assert.deepEqual(await own(), ['storm mine', 'storm other']);
});

test('an upload past the limit of names is refused, not saved and then left out', async (t) => {
  const storms = Array.from({ length: 256 }, (_, i) => [`s${i}.json`, { ...PUFF, name: `s${i}` }]);
  const { url } = await serve(t, [...ADMIN, '--storms', scratchFolder(Object.fromEntries(storms))]);
  assert.equal((await admin(url, 'POST /storms', { ...PUFF, name: 'a-late-one' })).code, 'too_many');
  assert.equal((await admin(url, 'POST /storms', { ...PUFF, name: 's0' })).json.replaced, 'own');
});

test('storms are uploaded, replaced, reloaded and removed', async (t) => {
  const server = await serve(t, [...ADMIN, '--storms', '']);
  const { url } = server;
  assert.deepEqual((await admin(url, 'POST /storms', { ...PUFF, name: 'mine' })).json, { skipped: [] });
  assert.match((await admin(url, 'POST /storms', { ...PUFF, name: 'mine', seconds: -1 })).json.error.message, /^seconds: /);
  assert.equal((await admin(url, 'POST /storms', { ...PUFF, name: '../mine' })).status, 400);
  await server.restart();
  const { id } = await server.createSession({ storm: 'mine' });
  await admin(url, 'POST /storms', { ...PUFF, name: 'mine', seconds: 9 });
  assert.equal((await call(url, 'GET /v1/storms')).json.storms.find(({ name }) => name === 'mine').seconds, 9);
  assert.equal((await Stream.join(url, id)).welcome.storm.seconds, PUFF.seconds);

  writeFileSync(path.join(server.data, 'storms/broken.json'), '{');
  assert.match((await admin(url, 'POST /reload')).json.skipped.join(), /broken\.json/);
  writeFileSync(path.join(server.data, 'storms/puff.json'), JSON.stringify(PUFF));
  process.kill(server.pid, 'SIGHUP');
  await eventually(async () => (await stormNames(url)).includes('puff'));
  assert.equal((await admin(url, 'DELETE /storms/mine')).status, 200);
  assert.equal((await admin(url, 'DELETE /storms/sea-breeze')).status, 404);
  assert.ok(!(await stormNames(url)).includes('mine'));
});

test('a leaderboard entry is removed, and its match kept', async (t) => {
  const server = await serve(t, [...ADMIN, '--storms', ''], {}, shortRelease());
  const { url } = server;
  const { id } = (await call(url, 'POST /v1/sessions', { storm: 'puff' })).json;
  const player = await Stream.join(url, id);
  player.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
  await player.next({ type: 'saved' });
  const listed = async () => (await call(url, 'GET /v1/leaderboard')).json.entries.map((entry) => entry.id);
  const saysListed = async () => (await call(url, `GET /v1/sessions/${id}`)).json.result.listed;
  assert.deepEqual([await listed(), await saysListed()], [[id], true]);
  assert.equal((await admin(url, `DELETE /leaderboard/${id}`)).status, 200);
  assert.deepEqual([await listed(), await saysListed()], [[], false]);
  await server.restart();
  assert.equal(await saysListed(), false);
  assert.equal((await admin(url, `DELETE /leaderboard/${id}`)).status, 404);
  assert.equal((await call(url, `GET /v1/replays/${id}`)).status, 200);
});
