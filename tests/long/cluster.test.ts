// The cluster's drills at full size and with the default lease. Each prints what it measured.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { loadavg } from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { assertWhole, Cluster, freeze, kill, loseLeader, loseOwner, playMatches, restartInTurn } from '../support/cluster.ts';
import { call } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { BUILD } from '../support/server.ts';
import { eventually } from '../support/wait.ts';

let nats: Nats;
before(async () => (nats = await Nats.start()));
after(() => nats.dispose());

for (const [name, fault] of Object.entries({ kill, freeze })) {
  test(`after a ${name} of its owner, a match goes on within 15 s, at most a second back`, async (t) => {
    const { outage_ms, ticksLost } = await loseOwner(await Cluster.start(t, nats), fault);
    t.diagnostic(`going again after ${Math.round(outage_ms)} ms, ${ticksLost} ticks back`);
    assert.ok(outage_ms <= 15_000 && ticksLost <= 60, `${outage_ms} ms, ${ticksLost} ticks`);
  });
}

test('restarting every node under 30 matches pauses no picture for a second', async (t) => {
  const pauses_ms = (await restartInTurn(await Cluster.start(t, nats), 30)).map(Math.round);
  t.diagnostic(`load average ${loadavg()[0]}`);
  t.diagnostic(`each player's longest pause: median ${pauses_ms[15]} ms, worst ${pauses_ms[29]} ms`);
  assert.ok(pauses_ms[29] <= 1000, `${pauses_ms}`);
});

test("killing the leases' leader, and then the journal's, ends no match and loses nothing", async (t) => {
  const cluster = await Cluster.start(t, nats);
  for (const stream of [`KV_${cluster.name}_leases`, `${cluster.name}_journal_0`]) {
    const pause_ms = await loseLeader(cluster, stream, 9, 13_000);
    t.diagnostic(`${stream}: longest pause ${Math.round(pause_ms)} ms`);
    await eventually(async () => (await nats.stream(stream)).cluster.replicas.every(({ current }) => current));
  }
});

test('when all of NATS is down, nodes stop, fail readiness, and then carry on with nothing lost', async (t) => {
  const cluster = await Cluster.start(t, nats);
  const players = await playMatches(cluster, 3);
  await players[0].goesOn();
  await Promise.all(nats.servers.map((server) => server.kill()));
  for (const node of cluster.nodes) {
    await eventually(async () => (await call(node.url, 'GET /readyz')).json.error?.code === 'cut_off');
    assert.equal((await call(node.url, 'POST /v1/sessions', {})).status, 503);
  }
  await Promise.all(nats.servers.map((server) => server.start()));
  await eventually(() => players.every(({ rewinds }) => rewinds.length > 0));
  for (const node of cluster.nodes) {
    await eventually(async () => (await call(node.url, 'GET /readyz')).status === 200);
  }
  await assertWhole(cluster, players);
  assert.deepEqual(players.filter(({ rewinds }) => rewinds[0].ticksLost > 0), []);
});

test("the store's tests pass on three servers", async () => {
  const run = spawn(path.join(BUILD, 'tests/unit-store-nats'), ['--jobs', '1'], {
    env: { ...process.env, HARDYARDS_TEST_NATS: nats.urls },
  });
  let printed = '';
  run.stderr.on('data', (text) => (printed += text));
  assert.equal((await once(run, 'close'))[0], 0, printed);
});
