// Nodes on a real NATS, clients that come back through any of them, and the drills that both the
// quick and the long tests run.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { FrameDecoder } from '../../client/web/src/protocol/frame_decoder.ts';
import { atEnd } from './ending.ts';
import { admin, call, type Json, metrics, TOKEN } from './http.ts';
import type { Nats } from './nats.ts';
import { recordsOf } from './replays.ts';
import { readMessage } from './schema.ts';
import { BUILD, Server } from './server.ts';
import { eventually } from './wait.ts';

const RETRY_MS = 250; // As the web client.
const SILENCE_MS = 6000;
const FULL_DECODERS = 4; // With more, the test's own process is what pauses.
export const LONG_MATCH = { storm: 'long-blow-out', bots: 2, autostart: true, heat_seconds: 0 };

let clusters = 0;

export class Cluster {
  readonly name = `test${++clusters}`;
  readonly nodes: Server[] = [];
  /** Those that a load balancer would not send anyone to. */
  readonly unready = new Set<Server>();
  private readonly clients: Follower[] = [];
  private turn = 0;

  private constructor(
    readonly nats: Nats,
    private readonly flags: string[],
  ) {}

  static async start(t: TestContext, nats: Nats, count = 3, flags: string[] = []) {
    const cluster = new Cluster(nats, flags);
    atEnd(t, () => cluster.dispose());
    // All at once, to race for the streams; and all to the end, so that none is left running.
    for (const outcome of await Promise.allSettled(Array.from({ length: count }, () => cluster.add()))) {
      assert.ifError(outcome.status === 'rejected' ? outcome.reason : null);
    }
    await cluster.settled();
    return cluster;
  }

  async add(flags: string[] = [], program?: string) {
    const own = ['--cluster-name', this.name, '--workers', '2', '--admin-token', TOKEN];
    const urls = flags.includes('--cluster') ? [] : ['--cluster', this.nats.urls];
    const node = await Server.start([...urls, ...own, ...this.flags, ...flags], {}, program);
    this.nodes.push(node);
    return node;
  }

  get ready() {
    return this.nodes.filter((node) => !this.unready.has(node));
  }

  /** Every ready node knows all the others. */
  async settled() {
    for (const node of this.ready) {
      await eventually(async () => (await metrics(node.url)).hardyards_cluster_peers >= this.ready.length - 1);
    }
  }

  next() {
    return this.ready[this.turn++ % this.ready.length];
  }

  async follow(id: string, role: string, through: Server) {
    const client = new Follower(this, id, role, this.clients.length < FULL_DECODERS);
    this.clients.push(client);
    client.open(through);
    await eventually(() => client.tick > 0 || client.faults.length > 0);
    assert.deepEqual(client.faults, []);
    return client;
  }

  async end(id: string) {
    await eventually(async () => (await admin(this.next().url, `DELETE /sessions/${id}`)).status === 202);
  }

  /** Checks that every node has the same one result, and that its replay verifies. */
  async verify(id: string) {
    const results = [];
    for (const node of this.ready) {
      const saved = async () => {
        const { result } = (await call(node.url, `GET /v1/sessions/${id}`)).json;
        return result?.saved && result;
      };
      results.push(await eventually(saved));
      assert.deepEqual(results.at(-1), results[0]);
    }
    const replay = await eventually(async () => {
      const response = await fetch(`${this.next().url}/v1/replays/${id}`);
      return response.ok ? Buffer.from(await response.arrayBuffer()) : undefined;
    });
    const check = spawn(path.join(BUILD, 'hardyards'), ['replay', 'verify', '-']);
    let printed = '';
    check.stdout.on('data', (text) => (printed += text));
    check.stderr.on('data', (text) => (printed += text));
    check.stdin.end(replay);
    assert.equal((await once(check, 'close'))[0], 0, printed);
    assert.ok(printed.includes(results[0].hash), printed);
    return replay;
  }

  private async dispose() {
    this.clients.forEach((client) => client.leave());
    for (const node of this.nodes) {
      await node.stop('SIGKILL');
      await node.dispose();
      if (process.env.HARDYARDS_TEST_LOGS) {
        console.log(node.url, node.log);
      }
    }
  }
}

/** Reads only the first field of each packed frame. */
class TickDecoder {
  private past: number[] = [];

  decode(packed: Buffer) {
    const [last = 0, before = last] = packed[0] === 1 ? [] : this.past;
    const bits = packed.readUIntBE(1, Math.min(6, packed.length - 1)).toString(2);
    const code = bits.padStart(8 * Math.min(6, packed.length - 1), '0');
    const zeros = code.indexOf('1', 1) - 1;
    const folded = code[0] === '1' ? parseInt(code.slice(1, 2 * zeros + 2), 2) - 1 : 0;
    const tick = 2 * last - before + (folded % 2 ? -(folded + 1) / 2 : folded / 2);
    this.past = packed[0] === 1 ? [tick] : [tick, last];
    return { tick };
  }
}

/** A client that reconnects as the protocol says, and notes anything that it should never see. */
export class Follower {
  events: Json[] = [];
  readonly rewinds: Json[] = [];
  readonly faults: string[] = [];
  readonly seats = new Set<number>();
  connections = 0;
  tick = 0;
  framesMissed = 0;
  longestPause_ms = 0;
  private frameAt_ms = 0;
  private ticket: Json = { last_seq: 0 };
  private socket?: WebSocket;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly cluster: Cluster,
    readonly id: string,
    private readonly role: string,
    private readonly decodesAll: boolean,
  ) {}

  open(node: Server) {
    const socket = new WebSocket(`${node.url.replace('http', 'ws')}/v1/sessions/${this.id}/stream`, 'hardyards.v1');
    const decoder = this.decodesAll ? new FrameDecoder() : new TickDecoder();
    this.socket = socket;
    this.timer = setTimeout(() => this.over || socket.terminate(), SILENCE_MS);
    socket.on('open', () => this.send({ type: 'hello', role: this.role, ...this.ticket }));
    socket.on('error', () => undefined); // A close always follows.
    socket.on('message', (data: Buffer, binary) => {
      this.timer?.refresh();
      return binary ? this.see(decoder.decode(data)) : this.hear(readMessage(data));
    });
    socket.on('close', (code) => {
      clearTimeout(this.timer);
      if (code !== 1006 && code !== 1012 && code !== 1001) {
        this.faults.push(`closed with ${code}`);
      } else if (this.socket && !this.over) {
        this.timer = setTimeout(() => this.open(this.cluster.next()), RETRY_MS);
      }
    });
  }

  get over() {
    return this.events.at(-1)?.kind === 'result';
  }

  send(message: object) {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify(message));
    }
  }

  leave() {
    clearTimeout(this.timer);
    this.socket?.terminate();
    this.socket = undefined;
  }

  /** Waits for a second more of the match. */
  async goesOn() {
    const from = this.tick;
    await eventually(() => this.tick >= from + 60 || this.faults.length > 0);
    assert.deepEqual(this.faults, []);
  }

  private see(frame: Json) {
    const now_ms = performance.now();
    if (this.frameAt_ms) {
      this.longestPause_ms = Math.max(this.longestPause_ms, now_ms - this.frameAt_ms);
      this.framesMissed += Math.max(0, (frame.tick - this.tick) / 2 - 1);
    }
    // A reader that comes back starts at the last keyframe, which it may have seen.
    if (frame.tick > this.tick) {
      this.frameAt_ms = now_ms;
      this.tick = frame.tick;
    }
  }

  private hear(message: Json) {
    if (message.type === 'welcome') {
      this.connections++;
      this.seats.add(message.seat);
      this.ticket = { epoch: message.epoch, ...this.ticket, resume: message.resume };
    } else if (message.type === 'rewind') {
      this.rewinds.push({ ...message, ticksLost: this.tick - message.tick });
      this.events = this.events.slice(0, message.seq);
      this.tick = message.tick;
      this.ticket.epoch = message.epoch;
    } else if (message.type === 'event') {
      if (message.seq !== this.events.length + 1) {
        this.faults.push(`event ${message.seq} came after ${this.events.length}`);
      }
      this.events.push(message);
    } else if (message.type === 'error') {
      this.faults.push(message.code);
    }
    this.ticket.last_seq = this.events.length;
  }
}

/** `count` matches, spread over the nodes, under both rules, each with a player through its owner or another. */
export async function playMatches(cluster: Cluster, count: number) {
  const { nodes } = cluster;
  const players = [];
  for (let i = 0; i < count; i++) {
    const { id } = await nodes[i % nodes.length].createSession({ ...LONG_MATCH, rules: 1 + (i % 2) });
    players.push(await cluster.follow(id, 'player', nodes[(i + Math.floor(i / nodes.length) + 1) % nodes.length]));
  }
  return players;
}

/** Ends each client's match, and checks what the client saw against its verified replay. */
export async function assertWhole(cluster: Cluster, clients: Follower[]) {
  await Promise.all(clients.map((client) => client.over || cluster.end(client.id)));
  for (const client of clients) {
    await eventually(() => client.over || client.faults.length > 0);
    const records = recordsOf(await cluster.verify(client.id));
    const events = records.filter(({ type }) => type === 3).map(({ bytes }) => JSON.parse(String(bytes)));
    assert.deepEqual(client.faults, []);
    assert.deepEqual(client.events, events);
    assert.equal(client.seats.size, 1);
  }
}

/** Does harm to a node, and gives the way to undo it, if there is one. */
type Fault = (node: Server) => (() => unknown) | undefined;

export const kill: Fault = (node) => void process.kill(node.pid!, 'SIGKILL');

export const freeze: Fault = (node) => {
  process.kill(node.pid!, 'SIGSTOP');
  return () => process.kill(node.pid!, 'SIGCONT');
};

/** Strikes the first node, which owns a match, and gives how long that took to go on, and from where. */
export async function loseOwner(cluster: Cluster, fault: Fault, rules = 1) {
  const [owner, second, third] = cluster.nodes;
  const { id } = await owner.createSession({ ...LONG_MATCH, rules });
  const clients = [
    await cluster.follow(id, 'player', second),
    await cluster.follow(id, 'player', owner),
    await cluster.follow(id, 'spectator', third),
  ];
  await clients[0].goesOn();
  await sleep(Math.random() * 1000);
  cluster.unready.add(owner);
  const mend = fault(owner);
  const start_ms = performance.now();
  await eventually(() => clients.every(({ rewinds, tick }) => tick > rewinds[0]?.tick));
  const outage_ms = performance.now() - start_ms;
  const ticksLost = Math.max(...clients.map(({ rewinds }) => rewinds[0].ticksLost));

  if (mend) {
    mend();
    await eventually(() => owner.log.split('lease_taken').length > 2);
    cluster.unready.delete(owner);
    await cluster.settled();
    clients.push(await cluster.follow(id, 'spectator', owner));
    await clients[3].goesOn();
    assert.equal((await metrics(owner.url))['hardyards_sessions{phase="weather"}'], 0);
  }
  await assertWhole(cluster, clients);
  assert.deepEqual(clients[0].rewinds.map(({ epoch }) => epoch), [2]);
  assert.doesNotMatch(owner.log, /session_finished/);
  return { outage_ms, ticksLost };
}

/** Restarts every node in turn under live matches, and gives each player's longest pause. */
export async function restartInTurn(cluster: Cluster, matches: number) {
  const players = await playMatches(cluster, matches);
  await players[0].goesOn();
  players.forEach((player) => (player.longestPause_ms = 0));
  for (const node of cluster.nodes) {
    cluster.unready.add(node);
    assert.equal(await node.stop(), 0, node.log);
    await node.restart();
    cluster.unready.delete(node);
    await cluster.settled();
  }
  await Promise.all(players.map((player) => player.goesOn()));
  const pauses_ms = players.map((player) => player.longestPause_ms).sort((a, b) => a - b);
  await assertWhole(cluster, players);
  assert.deepEqual(players.flatMap((player) => player.rewinds), []);
  return pauses_ms;
}

/** Kills the server that leads a stream, under live matches, and then brings it back. */
export async function loseLeader(cluster: Cluster, stream: string, matches: number, wait_ms = 0) {
  const players = await playMatches(cluster, matches);
  const leader = await cluster.nats.leaderOf(stream);
  await leader.kill();
  // One input for each player, sent while its node may be finding another server.
  players.forEach((player) => player.send({ type: 'call', call: 'thanks' }));
  await sleep(wait_ms);
  await eventually(async () => (await cluster.nats.leaderOf(stream)) !== leader);
  await Promise.all(players.map((player) => player.goesOn()));
  const pause_ms = Math.max(...players.map((player) => player.longestPause_ms));
  await assertWhole(cluster, players);
  for (const player of players) {
    assert.deepEqual([player.connections, player.rewinds], [1, []]);
    assert.equal(player.events.filter(({ call }) => call === 'thanks').length, 1);
  }
  await leader.start();
  return pause_ms;
}
