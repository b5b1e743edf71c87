import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { call, type Json } from '../support/http.ts';
import { Server } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

let server: Server;

before(async () => (server = await Server.start()));
after(() => server.dispose());

test('quick play gathers strangers into one public crew', async () => {
  const first = await call(server.url, 'POST /v1/quick-play', '');
  const player = await Stream.join(server.url, first.json.id, { role: 'player', name: '帆' });
  const second = await call(server.url, 'POST /v1/quick-play', '');
  assert.deepEqual([first.status, second.status, second.json.id], [201, 200, first.json.id]);
  assert.equal(player.welcome.crew[0].name, '帆');
  player.send({ type: 'leave' });
  assert.equal(await player.closed(), 1000);
});

test('a private session is in no list, and its seats take its code', async () => {
  const { id, code } = await server.createSession({ visibility: 'private' });
  assert.doesNotMatch(JSON.stringify((await call(server.url, 'GET /v1/sessions')).json), new RegExp(id));
  assert.doesNotMatch(JSON.stringify((await call(server.url, `GET /v1/sessions/${id}`)).json), new RegExp(code));
  const spoken = `${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase();
  assert.equal((await call(server.url, `GET /v1/codes/${spoken}`)).json.id, id);
  assert.equal((await call(server.url, 'GET /v1/codes/AAAAAA')).status, 404);

  const watcher = await Stream.join(server.url, id, { role: 'spectator' });
  assert.doesNotMatch(JSON.stringify(watcher.welcome), new RegExp(code));
  assert.equal((await Stream.join(server.url, id, { role: 'player' })).welcome.code, 'wrong_code');
  assert.equal((await Stream.join(server.url, id, { role: 'player', code: spoken })).welcome.seat, 0);
  assert.doesNotMatch(server.log, new RegExp(code));
});

test('the list is paged', async () => {
  const made = await Promise.all([1, 2, 3, 4, 5].map(() => server.createSession()));
  const listed: string[] = [];
  for (let after = ''; after !== null; ) {
    const { json } = await call(server.url, `GET /v1/sessions?limit=2&after=${after}`);
    assert.ok(json.sessions.length <= 2);
    listed.push(...json.sessions.map((session: Json) => session.id));
    after = json.next;
  }
  assert.equal(new Set(listed).size, listed.length);
  assert.ok(made.every(({ id }) => listed.includes(id)));
});

test('bots play to the end unwatched, and one seed gives one hash', async () => {
  const request = { storm: 'puff', bots: 2, autostart: true, heat_seconds: 0 };
  const results = await Promise.all(
    [7, '7', 8].map(async (seed) => {
      const { id } = await server.createSession({ ...request, seed });
      return eventually(async () => (await call(server.url, `GET /v1/sessions/${id}`)).json.result);
    }),
  );
  assert.equal(results[0].seed, '7');
  assert.equal(results[0].hash, results[1].hash);
  assert.notEqual(results[0].hash, results[2].hash);
});

test('the channel starts one exhibition, and leaves it for a crew of people', async () => {
  const exhibition = (await call(server.url, 'GET /v1/tv')).json;
  assert.equal(exhibition.exhibition, true);
  assert.deepEqual((await call(server.url, 'GET /v1/tv')).json, exhibition);
  const storm = { storm: 'long-blow-out', autostart: true, heat_seconds: 0 };
  await server.createSession({ ...storm, visibility: 'private' });
  assert.deepEqual((await call(server.url, 'GET /v1/tv')).json, exhibition);
  const { id } = await server.createSession(storm);
  await Stream.join(server.url, id, { role: 'player' });
  await eventually(async () => (await call(server.url, 'GET /v1/tv')).json.id === id);
});

test('bad requests say what would be valid', async () => {
  const cases: [string, unknown, number, RegExp][] = [
    ['/v1/sessions', '{', 400, /not valid JSON/],
    ['/v1/sessions', { storm: 'drizzle' }, 400, /southerly-buster/],
    ['/v1/sessions', { bots: 5 }, 400, /bots: must be a whole number from 0 to 4/],
    ['/v1/sessions', { Storm: 'puff' }, 400, /Storm: is not a field/],
    ['/v1/sessions', { daily: true, seed: 1 }, 400, /seed: cannot be given/],
    ['/v1/sessions?limit=0', undefined, 400, /limit: must be/],
    ['/v1/sessions/nope', undefined, 404, /no match/],
    [`/v1/sessions/${'0'.repeat(32)}`, undefined, 404, /no match/],
    ['/v1/storms', {}, 405, /GET/],
    ['/v1/daily?day=2999-01-01', undefined, 400, /up to today/],
    ['/', {}, 405, /GET/],
    ['/v2/storms', undefined, 404, /nothing/],
  ];
  for (const [path, body, status, message] of cases) {
    const answer = await call(server.url, `${body ? 'POST' : 'GET'} ${path}`, body);
    assert.equal(answer.status, status, path);
    assert.match(answer.json.error.message, message);
  }
});
