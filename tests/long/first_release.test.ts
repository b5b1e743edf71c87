// The real programs of the first release, beside this one's.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { after, before, test, type TestContext } from 'node:test';
import WebSocket from 'ws';
import { scratchFolder } from '../support/cli.ts';
import { assertWhole, Cluster, kill, LONG_MATCH } from '../support/cluster.ts';
import { download, savedResult } from '../support/crashes.ts';
import { followLink, newProfile, playOut, profileOf, SHORT } from '../support/crew.ts';
import { atEnd } from '../support/ending.ts';
import { buildFirstRelease } from '../support/first_release.ts';
import { call, type Json, metrics } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { background } from '../support/programs.ts';
import { finished, live, writeReleasedStore } from '../support/released_store.ts';
import { QUICK_MATCH, serve, type Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const first = buildFirstRelease();
const LATER_MATCH = { ...LONG_MATCH, rules: 2 };

let nats: Nats;
before(async () => (nats = await Nats.start()));
after(() => nats.dispose());

const linesOf = (output: string): Json[] => output.split('\n').flatMap((line) => (line.startsWith('{') ? [JSON.parse(line)] : []));
const verifiesThere = (replay: Buffer) => spawnSync(first.server, ['replay', 'verify', '-'], { input: replay }).status === 0;
const took = (node: Server, how: string, id: string) => eventually(() => node.log.includes(`"session_${how}","session":"${id}"`));

async function startMixed(t: TestContext) {
  const cluster = await Cluster.start(t, nats, 0, ['--cluster-lease-seconds', '5']);
  const old = await cluster.add([], first.server);
  const current = await cluster.add();
  await cluster.settled();
  return { cluster, old, current };
}

async function restart(cluster: Cluster, node: Server) {
  cluster.unready.add(node);
  assert.equal(await node.stop(), 0, node.log);
  await node.restart();
  cluster.unready.delete(node);
  await cluster.settled();
}

test("its client plays and watches a match on this server, and its server verifies the replay", async (t) => {
  const server = await serve(t);
  const { id, code } = await server.createSession({ storm: 'squall', heat_seconds: 0 });
  const watcher = background(t, [first.client, 'watch', '--json', '--once', `${server.url}/#watch=${id}`]);
  const bot = background(t, [first.client, 'bot', `${server.url}/#join=${code}`]);
  assert.deepEqual([(await bot.ended)[0], (await watcher.ended)[0]], [0, 0], bot.output);

  const { hash, outcome, players } = await savedResult(server, id);
  assert.notEqual(outcome, 'interrupted');
  assert.ok(players[0].distance > 0, 'it walked');
  assert.ok(bot.output.includes(hash));
  const seen = linesOf(watcher.output);
  assert.ok(seen.some(({ type, nodes }) => type === 'frame' && nodes.length > 0));
  assert.equal(seen.find(({ kind }) => kind === 'result').result.hash, hash);
  assert.ok(verifiesThere(await download(server, id)));
});

test('matches are handed from its node to this one and back, and lose no tick', async (t) => {
  const { cluster, old, current } = await startMixed(t);
  const done = await old.createSession(QUICK_MATCH);
  const [ofOld, ofCurrent] = [await old.createSession(LONG_MATCH), await current.createSession(LONG_MATCH)];
  const players = [await cluster.follow(ofOld.id, 'player', current), await cluster.follow(ofCurrent.id, 'player', old)];
  await cluster.verify(done.id);

  await restart(cluster, old);
  await took(current, 'received', ofOld.id);
  await Promise.all(players.map((player) => player.goesOn()));
  await restart(cluster, current);
  await Promise.all([took(old, 'received', ofOld.id), took(old, 'received', ofCurrent.id)]);
  await Promise.all(players.map((player) => player.goesOn()));
  await assertWhole(cluster, players);
  assert.deepEqual(players.flatMap(({ rewinds }) => rewinds), []);
});

for (const [dead, heir] of [['old', 'current'], ['current', 'old']] as const) {
  test(`when the ${dead} node dies, the ${heir} one carries its match on`, async (t) => {
    const { cluster, ...nodes } = await startMixed(t);
    const { id } = await nodes[dead].createSession(LONG_MATCH);
    const player = await cluster.follow(id, 'player', nodes[heir]);
    await player.goesOn();
    await player.goesOn();
    cluster.unready.add(nodes[dead]);
    kill(nodes[dead]);
    await took(nodes[heir], 'resumed', id);
    await player.goesOn();
    await assertWhole(cluster, [player]);
  });
}

test('a node of either release that owns nothing has the other start its sessions', async (t) => {
  for (const [relayProgram, hostProgram] of [[first.server, undefined], [undefined, first.server]]) {
    const cluster = await Cluster.start(t, nats, 0);
    const relay = await cluster.add(['--relay-only'], relayProgram);
    await cluster.add([], hostProgram);
    await cluster.settled();
    await assertWhole(cluster, [await cluster.follow((await relay.createSession(LONG_MATCH)).id, 'player', relay)]);
  }
});

test('its node relays a rules 2 match, leaves it alone when its owner dies, and relays it again', async (t) => {
  const { cluster, old, current } = await startMixed(t);
  const { id } = await current.createSession(LATER_MATCH);
  const player = await cluster.follow(id, 'player', old);
  await player.goesOn();
  await player.goesOn();
  cluster.unready.add(current);
  kill(current);

  const witness = await cluster.add(['--relay-only']);
  await eventually(() => old.log.includes('node_gone'));
  await eventually(async () => (await metrics(witness.url)).hardyards_cluster_ownerless_sessions === 1);
  const other = await cluster.follow((await old.createSession(LONG_MATCH)).id, 'spectator', old);
  await eventually(() => other.tick > 180); // It surveys twice a second, once its lease is steady.
  assert.doesNotMatch(old.log, /session_interrupted/);

  await took(await cluster.add(), 'resumed', id);
  await player.goesOn();
  await assertWhole(cluster, [player]);
  assert.equal((await call(old.url, 'POST /v1/sessions', { from: { replay: id, tick: 10 } })).code, 'other_rules');
});

test('a draining node gives it the rules 1 match, and keeps the other for a node that plays it', async (t) => {
  const { cluster, old, current } = await startMixed(t);
  const matches = [];
  for (const options of [LATER_MATCH, LONG_MATCH, LATER_MATCH]) {
    matches.push(await current.createSession(options));
  }
  const players = await Promise.all(matches.map(({ id }) => cluster.follow(id, 'player', old)));
  cluster.unready.add(current);
  const stopped = current.stop();
  await took(old, 'received', matches[1].id);
  await Promise.all(players.map((player) => player.goesOn()));
  const heir = await cluster.add();
  await Promise.all([took(heir, 'received', matches[0].id), took(heir, 'received', matches[2].id)]);
  assert.equal(await stopped, 0);
  await assertWhole(cluster, players);
  assert.deepEqual(players.map(({ connections, rewinds }) => [connections, rewinds]), Array(3).fill([1, []]));
});

test('a whole rules 2 storm goes through its node, and onto a board of its own', async (t) => {
  const { old, current } = await startMixed(t);
  const ids = [];
  for (const [node, options] of [[old, {}], [current, { rules: 2 }]] as const) {
    const { id } = await node.createSession({ storm: 'sea-breeze', bots: 1, ...options });
    const player = await Stream.join(old.url, id, { name: 'North' }, PACKED);
    player.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
    const pacing = setInterval(() => player.send({ type: 'move', x: Math.cos(player.frames.length / 30), z: 0 }), 300);
    atEnd(t, () => clearInterval(pacing));
    ids.push(id);
  }
  // To write JSON frames, the old node has to decode every packed one.
  const watcher = background(t, [first.client, 'watch', '--json', '--once', `${old.url}/#watch=${ids[1]}`]);
  const json = new WebSocket(`${old.url.replace('http', 'ws')}/v1/sessions/${ids[1]}/stream`);
  let frames = 0;
  json.on('open', () => json.send('{"type": "hello", "role": "spectator"}'));
  json.on('message', (text) => (frames += Number(JSON.parse(String(text)).type === 'frame')));
  json.on('error', () => undefined);
  assert.equal((await watcher.ended)[0], 0, watcher.output.slice(-500));
  await Promise.all(ids.map((id) => savedResult(current, id)));
  assert.ok(frames > 1000, `${frames} frames`);

  for (const node of [old, current]) {
    const board = async (query: string) => (await call(node.url, `GET /v1/leaderboard${query}`)).json.entries.map(({ id }: Json) => id);
    assert.deepEqual([await board(''), await board('?rules=2')], [[ids[0]], [ids[1]]]);
  }
});

test('streams that it filled from its own database open whole, and take crews and profiles', async (t) => {
  const cluster = await Cluster.start(t, nats, 0);
  const data = scratchFolder({});
  writeReleasedStore(data);
  assert.equal(spawnSync(first.server, ['migrate', '--data', data, '--cluster', nats.urls, '--cluster-name', cluster.name]).status, 0);
  const node = await cluster.add();
  const { entries } = (await call(node.url, 'GET /v1/leaderboard')).json;
  assert.deepEqual(entries.map(({ id, crew }: Json) => [id, crew]), [[finished.ranked.id, ['North', 'Süd 南']]]);
  for (const { id, hash } of Object.values<Json>(finished)) {
    assert.equal((await savedResult(node, id)).hash, hash);
  }

  await took(node, 'resumed', live.lobby.id);
  const player = await followLink(node, live.lobby.code, { resume: live.lobby.resume });
  const crew = await player.first('crew_info');
  assert.equal(await eventually(async () => (await call(node.url, `GET /v1/crews/${crew.id}`)).json.session), live.lobby.id);
  const profile = await newProfile(node);
  const { id } = await playOut(await followLink(node, (await node.createSession(SHORT)).code, { profile }));
  assert.equal((await profileOf(node, profile)).matches[0].id, id);
});
