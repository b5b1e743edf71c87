import assert from 'node:assert/strict';
import { on, once, EventEmitter } from 'node:events';
import { test } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { Connection } from '../../client/web/src/net/connection';
import { atEnd } from '../support/ending.ts';
import { fakeTimers } from '../support/timers';

const WELCOME = { type: 'welcome', phase: 'prep', code: 'KPTRWX', resume: 'token', epoch: 1, seq: 3 };

/** A connection to a socket server that the test speaks for. */
async function setUp(t, ticket = {}, locate = async ({ id }) => id) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const hellos = new EventEmitter();
  const arrivals = on(hellos, 'hello');
  server.on('connection', (socket, { url }) =>
    socket.once('message', (text) => {
      const say = (...messages) => messages.forEach((message) => socket.send(JSON.stringify(message)));
      hellos.emit('hello', { socket, say, id: url.slice(1), hello: JSON.parse(String(text)) });
    }),
  );
  const network = {
    open: (id) => new WebSocket(`ws://127.0.0.1:${server.address().port}/${id}`).on('error', () => {}),
    locate,
  };
  let connection;
  const ending = new Promise((ended) => {
    connection = new Connection({ id: 'first', role: 'player', ...ticket }, network, {
      message() {},
      frame() {},
      dropped() {},
      ended,
    });
  });
  atEnd(t, () => {
    connection.close();
    server.close();
  });
  return { ending, next: async () => (await arrivals.next()).value[0] };
}

test('after a drop it asks for its seat and the events that it missed', async (t) => {
  const { next } = await setUp(t);
  const first = await next();
  first.say(WELCOME, { type: 'event', seq: 4, kind: 'gust' });
  first.socket.close(1012);
  assert.deepEqual((await next()).hello, {
    type: 'hello',
    sparing: true,
    role: 'player',
    code: 'KPTRWX',
    resume: 'token',
    epoch: 1,
    last_seq: 4,
  });
});

test('a rewind takes back the events that no longer stand', async (t) => {
  const { next } = await setUp(t, { epoch: 1, last_seq: 9 });
  const first = await next();
  first.say({ ...WELCOME, epoch: 2, seq: 7 }, { type: 'rewind', epoch: 2, tick: 60, seq: 6 });
  first.socket.close(1001);
  const { hello } = await next();
  assert.deepEqual([hello.epoch, hello.last_seq], [2, 6]);
});

test('it follows next_session, without last_seq', async (t) => {
  const { next } = await setUp(t);
  (await next()).say(WELCOME, { type: 'next_session', id: 'second', code: 'NEWONE', resume: 'fresh' });
  const { id, hello } = await next();
  assert.deepEqual([id, hello], ['second', { type: 'hello', sparing: true, role: 'player', code: 'NEWONE', resume: 'fresh' }]);
});

test('a seat that has lapsed is joined afresh', async (t) => {
  const { next } = await setUp(t, { code: 'KPTRWX', resume: 'stale' });
  const first = await next();
  first.say({ type: 'error', code: 'bad_resume', message: 'Gone' });
  first.socket.close(1008);
  assert.deepEqual((await next()).hello, { type: 'hello', sparing: true, role: 'player', code: 'KPTRWX' });
});

test('a frame that cannot be decoded starts a new stream', async (t) => {
  const { next } = await setUp(t);
  const first = await next();
  first.say(WELCOME);
  first.socket.send(Buffer.of(2, 0));
  assert.equal((await next()).hello.resume, 'token');
});

test('a refused hello ends with its reason', async (t) => {
  const { next, ending } = await setUp(t);
  const first = await next();
  first.say({ type: 'error', code: 'session_full', message: 'Full' });
  first.socket.close(1008);
  assert.equal((await ending).code, 'session_full');
});

test('it does not fight another tab for a seat', async (t) => {
  const { next, ending } = await setUp(t);
  const first = await next();
  first.say(WELCOME);
  first.socket.close(4000);
  assert.deepEqual(await ending, { code: 'seat_moved' });
});

test('an ending takes its reason from the server’s farewell, and from no other error', async (t) => {
  const endings = [['idle_too_long', 1000], ['removed_by_operator', 4001], ['name_blocked', 4001], ['too_soon', 4001, 'removed']];
  for (const [code, close, expected = code] of endings) {
    const { next, ending } = await setUp(t);
    const { say, socket } = await next();
    say(WELCOME, { type: 'error', code, message: 'Goodbye' });
    socket.close(close);
    assert.equal((await ending).code, expected);
  }
});

test('a player whose session has gone, or whose crew has moved on, asks where it is now', async (t) => {
  const { next } = await setUp(t, { code: 'KPTRWX', profile: 'key' }, async () => 'second');
  const first = await next();
  first.say({ type: 'error', code: 'session_over', message: 'Gone on' });
  first.socket.close(1008);
  const { id, hello } = await next();
  assert.deepEqual([id, hello], ['second', { type: 'hello', sparing: true, role: 'player', code: 'KPTRWX', profile: 'key' }]);
});

test('it outlasts an outage of any length', (t) => {
  const clock = fakeTimers(t);
  const sockets = [];
  const network = { open: () => sockets[sockets.push({ close() {} }) - 1], locate: async ({ id }) => id };
  const connection = new Connection({ id: 'first', role: 'player' }, network, { dropped() {}, ended: assert.fail });
  for (let attempt = 1; attempt <= 200; attempt++) {
    assert.equal(sockets.length, attempt);
    sockets.at(-1).onclose({ code: 1006 });
    clock.tick(3000);
  }
  connection.close();
});
