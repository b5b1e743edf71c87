import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { call } from '../support/http.ts';
import { Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const STORM = { storm: 'long-blow-out', seed: 1, autostart: true, heat_seconds: 0 };
let server: Server;

before(async () => (server = await Server.start(['--workers', '2'])));
after(async () => {
  assert.equal(await server.stop(), 0, server.log);
  await server.dispose();
});

test('both subprotocols carry the same frames and events, to those who join late too', async () => {
  const { id } = await server.createSession({ ...STORM, storm: 'squall', bots: 2 });
  const packed = await Stream.join(server.url, id, { role: 'player' }, PACKED);
  await packed.first('gust');
  const json = await Stream.join(server.url, id, { role: 'spectator', last_seq: packed.welcome.seq });
  await Promise.all([packed.first('saved'), json.first('saved')]);

  assert.equal(json.welcome.phase, 'weather');
  assert.equal(json.welcome.resume, undefined);
  assert.deepEqual(json.events, packed.events);
  assert.doesNotMatch(JSON.stringify([packed.welcome, packed.events.slice(0, -1)]), /"seed"/);
  packed.frames.slice(1).forEach((frame, i) => assert.equal(frame.tick, packed.frames[i].tick + 2));
  assert.ok(json.frames.length > 100);
  for (const frame of json.frames) {
    const same = packed.frames.find(({ tick }) => tick === frame.tick);
    assert.deepEqual(frame.nodes, [...same.nodes]);
    assert.deepEqual(frame.corners, same.corners);
    assert.deepEqual(frame.players, same.players);
  }
  const { anchors } = json.welcome.yard;
  const { nodes, corners } = json.frames[0];
  anchors[corners[0].anchor].at.forEach((truth: number, axis: number) =>
    assert.ok(Math.abs(nodes[axis] - truth) <= 0.002),
  );
});

test('a reader that stalls has frames dropped, slows no one, and comes back with every event', async () => {
  const { id } = await server.createSession({ ...STORM, storm: 'southerly-buster', bots: 1 });
  const steady = await Stream.join(server.url, id, { role: 'player', last_seq: 0 }, PACKED);
  const stalled = await Stream.join(server.url, id, { role: 'player', last_seq: 0 });
  stalled.socket.pause();
  const from = (await eventually(() => steady.frame)).tick;
  for (let second = 1; second <= 10; second++) {
    await eventually(() => steady.frame.tick > from + second * 66);
    steady.send({ type: 'call', call: 'help' });
  }
  const resumedAt = steady.frame.tick;
  stalled.socket.resume();
  await eventually(() => stalled.frame?.tick >= resumedAt + 30);

  const gaps = stalled.frames.slice(1).map((frame, i) => frame.tick - stalled.frames[i].tick);
  assert.ok(Math.max(...gaps) > 120, `the longest gap was ${Math.max(...gaps)} ticks`);
  assert.match(await (await fetch(`${server.url}/metrics`)).text(), /frames_dropped_total [1-9]/);
  steady.frames.slice(1).forEach((frame, i) => assert.equal(frame.tick, steady.frames[i].tick + 2));
  const count = Math.min(stalled.events.length, steady.events.length);
  assert.deepEqual(stalled.events.slice(0, count), steady.events.slice(0, count));
  assert.ok(stalled.events.filter(({ kind }) => kind === 'call').length >= 8);
  steady.socket.close();
  stalled.socket.close();
});

test('a crowd spreads over the workers, and all hear the same', async () => {
  const { id } = await server.createSession({ ...STORM, storm: 'squall' });
  const hello = { role: 'spectator', last_seq: 0 };
  const crowd: Stream[] = [];
  while (crowd.length < 48) {
    crowd.push(await Stream.join(server.url, id, hello, PACKED));
  }
  const last = crowd[47];
  last.send({ type: 'react', reaction: 'gasp' });
  assert.equal((await last.refusal({ type: 'react', reaction: 'gasp' })).code, 'too_soon');
  await Promise.all(crowd.map((viewer) => viewer.first('result')));
  for (const viewer of crowd) {
    assert.deepEqual(viewer.events, last.events);
  }
  await eventually(() =>
    crowd[0].messages.some(({ viewers, reactions }) => viewers === 48 && reactions.gasp === 1),
  );
  assert.equal((await call(server.url, `GET /v1/sessions/${id}`)).json.free_seats, 0);
  crowd.forEach((viewer) => viewer.socket.close());
});

test('bad messages get an error or a close code, and harm no one else', async () => {
  const { id } = await server.createSession(STORM);
  const player = await Stream.join(server.url, id, { role: 'player' });
  assert.match((await player.refusal('{"type":')).message, /not valid JSON/);
  assert.match((await player.refusal({ type: 'fly' })).message, /type: must be one of move/);
  assert.match((await player.refusal({ type: 'move', x: 0, y: 0 })).message, /y: is not a field/);
  assert.equal((await player.refusal({ type: 'hold', action: 'take_spare' })).code, 'out_of_reach');
  assert.equal((await player.refusal({ type: 'tension', tension: 1 })).code, 'wrong_phase');

  const rude = await Stream.join(server.url, id, { role: 'referee' });
  assert.equal(rude.welcome.code, 'bad_message');
  assert.equal(await rude.closed(), 1008);
  for (const [data, code] of [[Buffer.from([1]), 1003], ['x'.repeat(70_000), 1009]] as const) {
    const other = await Stream.join(server.url, id, { role: 'spectator' });
    other.socket.send(data);
    assert.equal(await other.closed(), code);
  }
  await assert.rejects(Stream.open(server.url, '0'.repeat(32)), /404/);

  player.send({ type: 'move', x: 1, z: 0, id: 77 });
  await eventually(() => player.frame.players[0].ack === 77);
  player.socket.close();
});
