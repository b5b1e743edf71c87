// Nodes on a real three-server NATS. tests/long/cluster.test.ts has the drills at full size.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fetchPieces, indexWhen, readPiece } from '../support/broadcast.ts';
import { hardyards, outputOf, scratchFolder } from '../support/cli.ts';
import { assertWhole, Cluster, freeze, kill, LONG_MATCH, loseLeader, loseOwner, restartInTurn } from '../support/cluster.ts';
import { startDelayProxy } from '../support/delay_proxy.ts';
import { atEnd } from '../support/ending.ts';
import { admin, call, type Json, metrics, TOKEN } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { finished, live as releasedLive, writeReleasedStore } from '../support/released_store.ts';
import { QUICK_MATCH, Server } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const SHORT_LEASE = ['--cluster-lease-seconds', '5'];

let nats: Nats;
before(async () => (nats = await Nats.start()));
after(() => nats.dispose());

const live = async (node: Server) => {
  const all = await metrics(node.url);
  return ['lobby', 'prep', 'weather'].reduce((sum, phase) => sum + all[`hardyards_sessions{phase="${phase}"}`], 0);
};

test('a session made on one node is played through a second and watched through a third', async (t) => {
  const cluster = await Cluster.start(t, nats);
  const [maker, second, third] = cluster.nodes;
  const { id, code } = await maker.createSession({ storm: 'puff', visibility: 'private', heat_seconds: 0 });
  assert.equal((await call(third.url, `GET /v1/codes/${code}`)).json.id, id);
  assert.equal((await Stream.join(second.url, id, { role: 'player' })).welcome.code, 'wrong_code');
  const forged = await Stream.join(second.url, id, { role: 'player', resume: 'x' });
  assert.deepEqual([forged.welcome.code, await forged.closed()], ['bad_resume', 1008]);

  const first = await Stream.join(third.url, id, { role: 'player', name: 'Zoë', code });
  const player = await Stream.join(second.url, id, { role: 'player', resume: first.welcome.resume });
  assert.equal(await first.closed(), 4000);
  assert.deepEqual([player.welcome.seat, player.welcome.code, player.welcome.crew[0].name], [0, code, 'Zoë']);
  assert.equal((await player.refusal({ type: 'dance' })).code, 'bad_message');

  const viewer = await Stream.join(third.url, id, { role: 'spectator', last_seq: 0 });
  viewer.send({ type: 'react', reaction: 'clap' });
  await eventually(() => player.messages.find(({ viewers, reactions }) => viewers === 1 && reactions.clap === 1));
  player.send({ type: 'move', x: 1, z: 0, id: 77 });
  await eventually(() => viewer.frame?.players[0].ack === 77);
  ['start', 'default_rig', 'ready'].forEach((type) => player.send({ type }));
  assert.deepEqual(await viewer.first('result'), await player.first('result'));
  assert.ok((await player.first('saved')).saved);
  await cluster.verify(id);

  player.send({ type: 'rematch' });
  const next = await player.first('next_session');
  const back = await Stream.join(third.url, next.id, { role: 'player', resume: next.resume });
  assert.deepEqual([back.welcome.phase, back.welcome.code], ['prep', next.code]);
  assert.equal((await viewer.first('next_session')).code, undefined);
  const headers = { authorization: `Bearer ${TOKEN}` };
  await fetch(`${second.url}/v1/admin/sessions/${next.id}/seats/0`, { method: 'DELETE', headers });
  assert.equal(await back.closed(), 4001);
});

test('while a node is silent, no code or id that it may have given out is called wrong', async (t) => {
  const [silent, asked] = (await Cluster.start(t, nats, 2)).nodes;
  const refusal = async (route: string) => {
    const { status, json } = await call(asked.url, `GET /v1/${route}`);
    return `${status} ${json.error.code}`;
  };
  const refusals = () => Promise.all(['codes/BCDFGH', `sessions/${'0'.repeat(32)}`].map(refusal));
  const thaw = freeze(silent);
  // It is waited for in vain at first, and by the third time has been silent too long to be asked.
  const meanwhile = [await refusals(), await refusals(), await refusals()];
  thaw();
  assert.deepEqual(meanwhile.flat(), Array(6).fill('503 session_moving'));
  await eventually(async () => (await refusals()).join() === '404 wrong_code,404 session_not_found');
});

test('new sessions go to a node with room, and a relay gets one copy of a match', async (t) => {
  const cluster = await Cluster.start(t, nats, 0);
  const [relay, small, large] = await Promise.all(
    [['--relay-only'], ['--max-sessions', '1'], ['--max-sessions', '2']].map((flags) => cluster.add(flags)),
  );
  await cluster.settled();
  const { id } = await small.createSession(LONG_MATCH);
  await small.createSession();
  assert.ok((await relay.createSession()).code);
  assert.deepEqual([await live(relay), await live(small), await live(large)], [0, 1, 2]);
  assert.equal((await call(relay.url, 'POST /v1/sessions', {})).json.error.code, 'server_full');
  await eventually(async () => (await call(relay.url, 'GET /v1/sessions')).json.sessions.length === 3);

  const viewer = await cluster.follow(id, 'spectator', relay);
  const bytesPerTick = async () => {
    const sent = async () => (await metrics(small.url)).hardyards_cluster_sent_bytes_total;
    const [bytes, tick] = [await sent(), viewer.tick];
    await viewer.goesOn();
    return ((await sent()) - bytes) / (viewer.tick - tick);
  };
  const forOne = await bytesPerTick();
  await Promise.all(Array.from({ length: 40 }, () => cluster.follow(id, 'spectator', relay)));
  assert.ok((await bytesPerTick()) < 5 * forOne);
  await eventually(async () => (await call(large.url, `GET /v1/sessions/${id}`)).json.viewers === 41);
});

test('a match outlives its owner', async (t) => {
  await loseOwner(await Cluster.start(t, nats, 3, SHORT_LEASE), kill);
});

test('an owner of a rules 2 match that thaws after its lease changes nothing, and rejoins', async (t) => {
  await loseOwner(await Cluster.start(t, nats, 3, SHORT_LEASE), freeze, 2);
});

test('an owner that is cut off from NATS, though its clients still reach it, lets go and rejoins', async (t) => {
  // A lone server, since a cluster of them would tell the node of ways around the proxy.
  const lone = await Nats.start(1);
  const line = await startDelayProxy(lone.urls, 0, 0);
  const cluster = await Cluster.start(t, lone, 0, [...SHORT_LEASE, '--cluster-replicas', '1']);
  atEnd(t, () => (line.close(), lone.dispose()));
  await cluster.add(['--cluster', line.url.replace('http', 'nats')]);
  await Promise.all([cluster.add(), cluster.add()]);
  await cluster.settled();
  await loseOwner(cluster, line.silence);
});

test('restarting every node in turn loses no tick or event', async (t) => {
  await restartInTurn(await Cluster.start(t, nats), 6);
});

test('a match does not move to a node with other rules', async (t) => {
  const cluster = await Cluster.start(t, nats, 1);
  const [node] = cluster.nodes;
  const socket = nats.connect();
  const beat = JSON.stringify({ version: 1, node: '7', life: 1, rules: 999, capacity: 100, live: 0 });
  const beating = setInterval(() => socket.write(`PUB ${cluster.name}.nodes ${beat.length}\r\n${beat}\r\n`), 50);
  atEnd(t, () => (clearInterval(beating), socket.destroy()));
  await eventually(async () => (await metrics(node.url)).hardyards_cluster_peers === 1);

  const viewer = await cluster.follow((await node.createSession(QUICK_MATCH)).id, 'spectator', node);
  process.kill(node.pid!, 'SIGUSR1');
  await eventually(() => viewer.over);
  assert.deepEqual([viewer.connections, viewer.framesMissed], [1, 0]);
  assert.notEqual(viewer.events.at(-1).result.outcome, 'interrupted');
});

test('a node takes the matches whose rules it plays, and leaves the others alone', async (t) => {
  const folder = scratchFolder();
  writeReleasedStore(folder);
  execFileSync('sqlite3', [path.join(folder, 'hardyards.db'), `UPDATE matches SET rules = 999 WHERE id = '${releasedLive.prep.id}'`]);
  const cluster = await Cluster.start(t, nats, 0, SHORT_LEASE);
  outputOf(hardyards(['migrate', '--data', folder, '--cluster', nats.urls, '--cluster-name', cluster.name]));
  const node = await cluster.add();
  const viewer = await cluster.follow(releasedLive.weather.id, 'spectator', node);
  await viewer.goesOn();
  await eventually(async () => (await metrics(node.url)).hardyards_cluster_ownerless_sessions === 1);
  assert.equal((await call(node.url, `GET /v1/sessions/${releasedLive.prep.id}`)).code, 'session_moving');
  assert.doesNotMatch(node.log, /session_interrupted/);

  // A replay that one node removes is gone from another, which has it packed.
  const other = await cluster.add();
  await cluster.verify(finished.ranked.id);
  await cluster.verify(finished.ranked.id);
  assert.equal((await admin(node.url, `DELETE /replays/${finished.ranked.id}`)).status, 200);
  assert.equal((await call(other.url, `GET /v1/replays/${finished.ranked.id}`)).code, 'recording_removed');
  assert.equal((await call(other.url, 'GET /v1/leaderboard?rules=1')).json.entries[0].replay, false);
});

test('subscriptions and keys do not grow as sessions churn', async (t) => {
  const cluster = await Cluster.start(t, nats, 3, ['--grace-seconds', '1', '--unjoined-seconds', '1']);
  const count = async (stream: string) => (await nats.stream(stream)).state.num_subjects ?? 0;
  const subscriptions = await nats.subscriptions();
  await Promise.all(
    Array.from({ length: 12 }, async (_, i) => {
      await cluster.next().createSession();
      const { id } = await cluster.nodes[i % 3].createSession(LONG_MATCH);
      const client = await cluster.follow(id, i % 2 ? 'player' : 'spectator', cluster.nodes[(i + 1) % 3]);
      await client.goesOn();
      await cluster.end(id);
      await eventually(() => client.over);
      client.leave();
    }),
  );
  for (const node of cluster.nodes) {
    await eventually(async () => (await call(node.url, 'GET /v1/sessions')).json.sessions.length === 0);
    await eventually(async () => (await metrics(node.url)).hardyards_cluster_feeds === 0);
  }
  await eventually(async () => (await count(`${cluster.name}_journal_0`)) === 0);
  await eventually(async () => (await nats.subscriptions()) <= subscriptions);
  assert.equal(await count(`KV_${cluster.name}_leases`), 3);
  assert.equal((await nats.stream(`${cluster.name}_recording_0`)).state.consumer_count, 0);
});

test("migrate moves a single server's matches into a cluster, whole", async (t) => {
  const single = await Server.start();
  atEnd(t, () => single.dispose());
  const cluster = await Cluster.start(t, nats, 0);
  const done = await single.createSession(QUICK_MATCH);
  const going = await single.createSession(LONG_MATCH);
  const get = async (node: Server, route: string) => Buffer.from(await (await fetch(node.url + route)).arrayBuffer());
  await eventually(async () => (await call(single.url, `GET /v1/sessions/${done.id}`)).json.result?.saved);
  const replay = await get(single, `/v1/replays/${done.id}`);
  const daily = await get(single, '/v1/daily?day=2026-01-31');

  const migrate = (folder: string) =>
    hardyards(['migrate', '--data', folder, '--cluster', nats.urls, '--cluster-name', cluster.name]);
  assert.equal(migrate(single.data).status, 1);
  assert.match(migrate(`${single.data}/typo`).stderr, /typo.*No such file/);
  await single.stop();
  assert.match(outputOf(migrate(single.data)), /copied 1 finished and 1 live matches; 0 were/);
  assert.match(outputOf(migrate(single.data)), /copied 0 finished and 0 live matches; 2 were/);

  const node = await cluster.add(SHORT_LEASE);
  assert.deepEqual(await cluster.verify(done.id), replay);
  assert.deepEqual(await get(node, '/v1/daily?day=2026-01-31'), daily);
  const { status, json }: Json = await call(node.url, `GET /v1/sessions/${going.id}`);
  assert.ok(status === 200 || json.error.code === 'session_moving');
  await assertWhole(cluster, [await cluster.follow(going.id, 'spectator', node)]);

  // A node that owns nothing can still start from a stored match, and fill the live channel.
  const relay = await cluster.add([...SHORT_LEASE, '--relay-only']);
  await cluster.settled();
  const { id } = await relay.createSession({ from: { replay: done.id, tick: 60 } });
  assert.equal((await Stream.join(relay.url, id, { role: 'spectator' })).welcome.tick, 60);
  assert.equal((await call(relay.url, 'GET /v1/tv')).json.exhibition, true);
});

test("killing the journal's leader ends no match and loses nothing", async (t) => {
  const cluster = await Cluster.start(t, nats);
  await loseLeader(cluster, `${cluster.name}_journal_0`, 3);
});

test('every node cuts the same broadcast, which goes on in its epoch when the match moves', async (t) => {
  const cluster = await Cluster.start(t, nats);
  const [owner, ...others] = cluster.nodes;
  const { id } = await owner.createSession({ ...LONG_MATCH, rules: 2, heat_seconds: 60 });
  for (const node of others) {
    await indexWhen(node.url, id, Boolean);
    await call(node.url, `POST /v1/sessions/${id}/audience`, { viewer: 1, one_in: 1, reaction: 'cheer' });
  }
  const early = await indexWhen(owner.url, id, ({ latest, notices }) => latest >= 2 && notices[0]?.reactions.cheer === 2);
  const before = await fetchPieces(owner.url, id, early);
  assert.equal(await owner.stop(), 0, owner.log);

  const { latest } = await indexWhen(others[0].url, id, Boolean);
  const copies = [];
  for (const node of others) {
    assert.equal((await indexWhen(node.url, id, (index) => index.latest >= latest + 4)).epoch, 1);
    copies.push(await fetchPieces(node.url, id, { ...early, latest: latest + 2 }));
  }
  assert.deepEqual([copies[0], copies[0].slice(0, before.length)], [copies[1], before]);
  const ticks = copies[0].flatMap((piece) => readPiece(piece).frames.map(({ tick }) => tick));
  assert.deepEqual(ticks, ticks.map((_, i) => 2 * i));
});
