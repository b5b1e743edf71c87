// Measures what a cluster adds to a match, for the sizing in docs/cluster.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Cluster } from '../support/cluster.ts';
import { atEnd } from '../support/ending.ts';
import { metrics } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { Server } from '../support/server.ts';

const MATCHES = 60;
const MATCH = { storm: 'long-blow-out', bots: 4, autostart: true, heat_seconds: 0 };
const WINDOW_MS = 12_000;
const CLOCK_TICK_MS = 10;

function cpu_ms(pid?: number) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
  return (Number(user) + Number(system)) * CLOCK_TICK_MS;
}

/** How fast each reading grows, for one match in one second. */
async function rates(read: () => Promise<Record<string, number>>) {
  await sleep(2000);
  const [before, start_ms] = [await read(), performance.now()];
  await sleep(WINDOW_MS);
  const [after, seconds] = [await read(), (performance.now() - start_ms) / 1000];
  const rate = (name: string) => Number(((after[name] - before[name]) / seconds / MATCHES).toPrecision(3));
  return Object.fromEntries(Object.keys(before).map((name) => [name, rate(name)]));
}

const fill = (server: Server) => Promise.all(Array.from({ length: MATCHES }, () => server.createSession(MATCH)));

test('what the journal and a relay cost', async (t) => {
  const single = await Server.start(['--workers', '2']);
  atEnd(t, () => single.dispose());
  await fill(single);
  t.diagnostic(`one server: ${JSON.stringify(await rates(async () => ({ owner_ms: cpu_ms(single.pid) })))}`);
  await single.stop();

  const nats = await Nats.start();
  atEnd(t, () => nats.dispose());
  const cluster = await Cluster.start(t, nats, 1);
  const [owner, relay] = [cluster.nodes[0], await cluster.add(['--relay-only'])];
  const read = async () => {
    const connections = (await Promise.all(nats.servers.map((server) => server.monitor('connz')))).flatMap(
      (report) => report.connections,
    );
    const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
    return {
      owner_ms: cpu_ms(owner.pid),
      relay_ms: cpu_ms(relay.pid),
      nats_ms: sum(nats.servers.map((server) => cpu_ms(server.child?.pid))),
      journal_bytes: sum(connections.filter(({ name }) => name === 'hardyards store').map(({ in_bytes }) => in_bytes)),
      kept_bytes: (await nats.stream(`${cluster.name}_recording_0`)).state.bytes,
      relayed_bytes: (await metrics(owner.url)).hardyards_cluster_sent_bytes_total,
    };
  };
  t.diagnostic(`idle: ${JSON.stringify(await rates(read))}`);
  const sessions = await fill(owner);
  const unwatched = await rates(read);
  t.diagnostic(`unwatched: ${JSON.stringify(unwatched)}`);
  await Promise.all(sessions.map(({ id }) => cluster.follow(id, 'spectator', relay)));
  const relayed = await rates(read);
  t.diagnostic(`relayed: ${JSON.stringify(relayed)}`);

  // A match that no one watches from another node sends only its listing there.
  assert.ok(unwatched.relayed_bytes < relayed.relayed_bytes / 5);
});
