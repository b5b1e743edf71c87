import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { promisify } from 'node:util';
import WebSocket, { WebSocketServer } from 'ws';
import { readProjectFile, scratchFolder } from '../support/cli.ts';
import { atEnd } from '../support/ending.ts';
import { admin, call, metrics, TOKEN } from '../support/http.ts';
import { readMessage } from '../support/schema.ts';
import { BUILD, ROOT, Server } from '../support/server.ts';
import { eventually } from '../support/wait.ts';

const CLIENT = path.join(BUILD, 'hardyards-client');
const DEADLINE_MS = 180_000;
const PREFIX = '/games/yards';
const PUFF = { storm: 'puff', heat_seconds: 0 };
/** Lasts until the test has seen what it needs, and ends it. */
const HOT_SPELL = { storm: 'puff', heat_seconds: 60 };
const BLOW_OUT = { storm: 'long-blow-out', heat_seconds: 0, seed: '1' };

const folder = scratchFolder();

function start(t, program, words) {
  const child = spawn(program, words, { timeout: DEADLINE_MS, killSignal: 'SIGKILL' });
  atEnd(t, () => child.kill('SIGKILL'));
  const run = {
    child,
    out: '',
    err: '',
    messages: [],
    status: once(child, 'close').then(([status]) => status),
    finished: async (status = 0) => {
      assert.equal(await run.status, status, run.err);
      return run;
    },
  };
  let rest = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    run.out += text;
    const lines = (rest + text).split('\n');
    rest = lines.pop();
    run.messages.push(...lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line)));
  });
  child.stderr.on('data', (text) => (run.err += text));
  return run;
}

const client = (t, ...words) => start(t, CLIENT, words);
const ofType = ({ messages }, type) => messages.filter((message) => message.type === type);
const heard = ({ messages }, kind) => eventually(() => messages.find((message) => message.kind === kind));
const welcomed = (peer, count = 1) => eventually(() => ofType(peer, 'welcome')[count - 1]);
const end = async (server, id) => assert.equal((await admin(server.url, `DELETE /sessions/${id}`)).status, 202);

/** The ids of the server's live matches, once there are `count` that `fit`, none of them among `old`. */
function liveMatches(server, count, fit, old = []) {
  return eventually(async () => {
    const { sessions } = (await admin(server.url, 'GET /sessions')).json;
    const ids = sessions.filter((session) => session.phase === 'weather' && !old.includes(session.id) && fit(session)).map(({ id }) => id);
    return ids.length === count && ids;
  });
}

/** A client that shares no code with the one under test, on the JSON subprotocol. */
async function witness(t, server, id, hello = { role: 'spectator' }) {
  const socket = new WebSocket(`${server.url.replace('http', 'ws')}/v1/sessions/${id}/stream`);
  atEnd(t, () => socket.terminate());
  const peer = { messages: [], send: (message) => socket.send(JSON.stringify(message)) };
  socket.on('message', (text) => peer.messages.push(readMessage(text)));
  await once(socket, 'open');
  peer.send({ type: 'hello', ...hello });
  await welcomed(peer);
  return peer;
}

async function certify(name) {
  const [key, cert] = ['key', 'pem'].map((ending) => path.join(folder, `${name}.${ending}`));
  const kind = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'.split(' ');
  const names = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=DNS:localhost'];
  await promisify(execFile)('openssl', ['req', ...kind, ...names, '-keyout', key, '-out', cert]);
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

/** Serves `server` under PREFIX, over TLS. `cut` drops every stream. */
async function proxy(t, server, certificate) {
  const { hostname: host, port } = new URL(server.url);
  const inner = ({ url }) => (url.startsWith(PREFIX) ? url.slice(PREFIX.length) : '/nowhere');
  const front = https.createServer(certificate, (request, response) => {
    const { method, headers } = request;
    const back = http.request({ host, port, method, headers, path: inner(request) }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(back);
  });
  const streams = [];
  front.on('upgrade', (request, socket) => {
    const back = net.connect(port, host);
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    back.write(`GET ${inner(request)} HTTP/1.1\r\n${headers.join('')}\r\n`);
    socket.on('error', () => back.destroy()).pipe(back);
    back.on('error', () => socket.destroy()).pipe(socket);
    streams.push(socket, back);
  });
  const cut = () => streams.splice(0).forEach((stream) => stream.destroy());
  atEnd(t, () => (cut(), front.close()));
  await once(front.listen(0, '127.0.0.1'), 'listening');
  return { url: `https://localhost:${front.address().port}${PREFIX}`, cut };
}

/** A server that answers each hello as it is told to, for what the real one never does. */
async function scripted(t, ...answers) {
  const sockets = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  atEnd(t, () => sockets.close());
  const hellos = [];
  const inputs = [];
  sockets.on('connection', (socket) =>
    socket.once('message', (hello) => {
      socket.on('message', (text) => inputs.push(JSON.parse(text).type));
      for (const step of answers[hellos.push(JSON.parse(hello)) - 1]) {
        if (typeof step === 'number') {
          socket.close(step);
        } else {
          socket.send(Buffer.isBuffer(step) ? step : JSON.stringify(step));
        }
      }
    }),
  );
  await once(sockets, 'listening');
  return { url: `ws://127.0.0.1:${sockets.address().port}/v1/sessions/0f/stream`, hellos, inputs, sockets };
}

async function ownServer(t) {
  const server = await Server.start(['--admin-token', TOKEN]);
  atEnd(t, () => server.dispose());
  return server;
}

describe('hardyards-client', { concurrency: 3 }, () => {
  let server;
  before(async () => {
    server = await Server.start(['--admin-token', TOKEN]);
  });
  after(() => server.dispose());

  test('gives help, and tells bad usage from bad input', async (t) => {
    const cases = [
      [['--help'], 0, /watch[^]*bot[^]*load/],
      [['load', '--help'], 0, /--stalled N/],
      [['bot'], 2, /URL is missing/],
      [['bot', server.url, '--name', 'x'.repeat(49)], 2, /--name: must be text of at most 48 bytes/],
      [['watch', '--json', `${server.url.replace('http', 'https')}/#watch=0f`], 1, /TLS failed/],
      [['watch', server.url], 2, /not a terminal; add --json/],
      [['load', server.url, '--players', '5'], 2, /--players: must be .* 0 to 4/],
      [['load', server.url, '--players', '0'], 2, /0 connections/],
      [['load', server.url, '--storm', 'drizzle'], 1, /drizzle/],
      [['load', server.url, '--rig', 'rig.json'], 1, /--rig: .*line 1/],
      [['load', server.url, '--rig', '{"sails": 3}'], 1, /sails/],
      [['load', `${server.url}/#watch=0f`, '--sessions', '2'], 2, /need a server's URL/],
      [['load', `${server.url}/#watch=0f`, '--rig', '{}'], 2, /need a server's URL/],
      [['bot', 'ftp://localhost'], 1, /http, https, ws or wss/],
      [['bot', `${server.url}/#join=BCDFGH`], 1, /HTTP 404/],
      [['bot', server.url.replace('http', 'https'), '--ca', path.join(folder, 'absent.pem')], 1, /absent.pem: No such file/],
      [['watch', '--json', `${server.url}/#watch=${'0'.repeat(32)}`], 1, /no such session/],
    ];
    for (const [words, status, expected] of cases) {
      const run = await client(t, ...words).finished(status);
      assert.match(status === 0 ? run.out : run.err, expected);
    }
    const { id } = await server.createSession({ visibility: 'private' });
    assert.match((await client(t, 'bot', `${server.url}/#watch=${id}`).finished(1)).err, /wrong_code/);
  });

  test('a bot rigs and plays a match to its end', async (t) => {
    const { id, code } = await server.createSession({ ...PUFF, visibility: 'private' });
    const [result] = (await client(t, 'bot', `${server.url}/#join=${code}`).finished()).messages;
    const stored = await eventually(async () => (await call(server.url, `GET /v1/sessions/${id}`)).json.result);
    assert.deepEqual([result.outcome, result.hash, result.chart.loads.length], ['won', stored.hash, 4]);
  });

  test('a bot and a watcher print what the JSON stream holds', async (t) => {
    const { id, code } = await server.createSession({ ...HOT_SPELL, visibility: 'private' });
    const expected = await witness(t, server, id);
    const watcher = client(t, 'watch', '--json', '--once', `${server.url}/v1/sessions/${id}`);
    await welcomed(watcher);
    const bot = client(t, 'bot', '--name', 'Zoë "Z"', `${server.url}/#join=${code.toLowerCase()}`);
    const pairsOfFrames = () => {
      const byTick = new Map(ofType(expected, 'frame').map((frame) => [frame.tick, frame]));
      return ofType(watcher, 'frame')
        .filter((frame) => byTick.has(frame.tick) && frame.nodes.length === 300)
        .map((frame) => [frame, byTick.get(frame.tick)]);
    };
    await eventually(() => pairsOfFrames().filter(([{ phase }]) => phase === 'weather').length > 30);
    await end(server, id);
    await Promise.all([bot.finished(), watcher.finished()]);

    const { result } = await heard(expected, 'result');
    assert.deepEqual(bot.messages, [result]);
    assert.equal(result.players[0].name, 'Zoë "Z"');
    assert.deepEqual(ofType(watcher, 'event'), ofType(expected, 'event').slice(0, ofType(watcher, 'event').length));
    assert.equal(watcher.messages.at(-1).result.hash, result.hash);
    pairsOfFrames().forEach(([printed, sent]) => assert.deepEqual(printed, sent));
  });

  test('a watcher fails if its output cannot be written', async (t) => {
    const { id } = await server.createSession({ visibility: 'private' });
    const run = await start(t, 'sh', ['-c', 'exec "$0" watch --json "$1" >/dev/full', CLIENT, `${server.url}/#watch=${id}`]).finished(1);
    assert.match(run.err, /^hardyards-client: standard output: No space left on device\n$/);
  });

  test('through a TLS proxy that drops it, a bot keeps its seat and repairs, and no event is lost', async (t) => {
    const certificate = await certify('trusted');
    const front = await proxy(t, server, certificate);
    const { id, code } = await server.createSession({ ...BLOW_OUT, visibility: 'private' });
    const expected = await witness(t, server, id);
    const watcher = client(t, 'watch', '--json', '--ca', certificate.file, `${front.url}/#watch=${id}`);
    await welcomed(watcher);
    const bot = client(t, 'bot', '--ca', certificate.file, `${front.url}/#join=${code}`);
    await heard(expected, 'break');
    front.cut();
    const repair = await heard(watcher, 'repair');

    assert.equal(repair.seat, 0);
    await eventually(() => /reconnecting/.test(bot.err));
    assert.deepEqual((await welcomed(watcher, 2)).crew.map(({ seat }) => seat), [0]);
    await heard(expected, 'repair');
    const upToRepair = (peer) => ofType(peer, 'event').filter(({ seq }) => seq <= repair.seq);
    assert.deepEqual(upToRepair(watcher), upToRepair(expected));

    bot.child.kill('SIGINT');
    await bot.finished(1);
    await eventually(() => expected.messages.some(({ kind, crew }) => kind === 'crew' && crew.length === 0));
  });

  test('refuses a certificate from another authority, or for another name', async (t) => {
    const certificate = await certify('unknown');
    const { url } = await proxy(t, server, certificate);
    const { id, code } = await server.createSession({ visibility: 'private' });
    const distrusted = [
      [url],
      [url, '--ca', (await certify('other')).file],
      [url.replace('localhost', '127.0.0.1'), '--ca', certificate.file],
    ];
    for (const [base, ...flags] of distrusted) {
      for (const link of [`${base}/#join=${code}`, `${base}/#watch=${id}`]) {
        const run = await client(t, 'watch', '--json', link, ...flags).finished(1);
        assert.match(run.err, /certificate is not trusted/);
        assert.equal(run.out, '');
      }
    }
  });

  test('a bot and a watcher ride out a crash of the server', async (t) => {
    const own = await ownServer(t);
    const { id } = await own.createSession(HOT_SPELL);
    const watcher = client(t, 'watch', '--json', '--once', `${own.url}/#watch=${id}`);
    await welcomed(watcher);
    const bot = client(t, 'bot', `${own.url}/#watch=${id}`);
    await eventually(() => ofType(watcher, 'frame').filter(({ phase }) => phase === 'weather').length > 90);
    await eventually(async () => (await metrics(own.url)).hardyards_store_lag_seconds < 1);
    await own.restart('SIGKILL');
    const rewind = await eventually(() => ofType(watcher, 'rewind')[0]);
    await eventually(() => watcher.messages.slice(watcher.messages.indexOf(rewind)).some(({ crew }) => crew?.some(({ away }) => !away)));
    await end(own, id);
    await Promise.all([bot.finished(), watcher.finished()]);
    assert.equal(ofType(watcher, 'rewind').length, 1);
    assert.equal(bot.messages[0].hash, watcher.messages.at(-1).result.hash);

    await own.restart();
    const late = await client(t, 'watch', '--json', '--once', `${own.url}/#watch=${id}`).finished();
    assert.equal(late.messages.at(-1).result.hash, bot.messages[0].hash);
  });

  test('a watcher follows a crew to its rematch', async (t) => {
    const { id, code } = await server.createSession({ ...PUFF, prep_seconds: 1, visibility: 'private' });
    const player = await witness(t, server, id, { role: 'player', code });
    const watcher = client(t, 'watch', '--json', `${server.url}/#watch=${id}`);
    await welcomed(watcher);
    player.send({ type: 'start' });
    await heard(player, 'result');
    player.send({ type: 'rematch', storm: BLOW_OUT.storm });
    assert.equal((await welcomed(watcher, 2)).id, ofType(watcher, 'next_session')[0].id);
    watcher.child.stdout.destroy();
    await watcher.finished();
  });

  test('the live channel moves on when its match ends', async (t) => {
    const own = await ownServer(t);
    const { id } = await own.createSession({ ...HOT_SPELL, autostart: true });
    const watcher = client(t, 'watch', '--json', `${own.url}/tv`);
    assert.equal((await welcomed(watcher)).id, id);
    await end(own, id);
    const { exhibition, rules } = await welcomed(watcher, 2);
    assert.deepEqual([exhibition, rules], [true, 2]);
  });

  for (const [rules, storm, sign] of [[1, BLOW_OUT.storm, /BLOWN/], [2, 'stinger', /Score \d[^]*\d N /]] as const) {
    test(`draws rules ${rules} in a terminal, and gives it back as it was`, async (t) => {
      const { id } = await server.createSession({ ...BLOW_OUT, rules, storm, autostart: true, visibility: 'private' });
      const command = `stty -g; '${CLIENT}' watch '${server.url}/#watch=${id}' && stty -g`;
      const run = start(t, 'script', ['--quiet', '--return', '--command', command, '/dev/null']);
      await eventually(() => sign.test(run.out) && /[⠁-⣿]/.test(run.out));
      run.child.stdin.write('q');
      await run.finished();
      const settings = run.out.split('\r\n')[0];
      assert.ok(run.out.endsWith(`\x1b[?7h\x1b[?25h\x1b[?1049l${settings}\r\n`));
    });
  }

  test('quick play seats a bot and the example player under the newest rules, and both work the ropes', async (t) => {
    const own = await ownServer(t);
    const { id } = await own.createSession({ rules: 2, storm: 'southerly-buster', heat_seconds: 60 });
    const host = await witness(t, own, id, { role: 'player', name: 'Host' });
    const onlooker = await witness(t, own, id, { role: 'spectator', cloth: false });
    await eventually(async () => (await call(own.url, `GET /v1/sessions/${id}`)).json.crew.length === 1);
    copyFileSync(path.join(ROOT, 'client/examples/player.mjs'), path.join(folder, 'player.mjs'));
    symlinkSync(path.join(ROOT, 'tests/node_modules'), path.join(folder, 'node_modules'));
    const example = start(t, process.execPath, [path.join(folder, 'player.mjs'), own.url]);
    const bot = client(t, 'bot', own.url);
    const { crew } = await eventually(() => host.messages.find((message) => message.crew?.length === 3));
    host.send({ type: 'leave' });
    const doesAdvisedJob = (seat) => (frame) => {
      const [player, duty] = [frame.players, frame.duties].map((list) => list.find((each) => each.seat === seat));
      return player && player.action !== 'none' && player.action === duty.advice && duty.target === duty.advice_target;
    };
    await eventually(() => crew.every(({ name, seat }) => name === 'Host' || ofType(onlooker, 'frame').some(doesAdvisedJob(seat))));
    await end(own, id);
    await Promise.all([example.finished(), bot.finished()]);
    assert.deepEqual(example.messages, bot.messages);
    assert.deepEqual([example.messages[0].rules, example.err, bot.err], [2, '', '']);
  });

  test('a load test carries on across matches, and reports on each kind of visitor', async (t) => {
    const own = await ownServer(t);
    const crowd = `--sessions 2 --players 2 --spectators 20 --stalled 3 --seconds 170 --storm ${BLOW_OUT.storm} --json`.split(' ');
    const { rig } = JSON.parse(readProjectFile('tests/bench/three-sails.json'));
    const run = client(t, 'load', own.url, ...crowd, '--rig', JSON.stringify(rig));
    const first = await liveMatches(own, 2, ({ crew, viewers }) => crew.length === 2 && viewers === 23);
    const onlooker = await witness(t, own, first[0]);
    await eventually(() => ofType(onlooker, 'frame').filter(({ players }) => players.every(({ ack }) => ack > 0)).length > 30);
    assert.deepEqual([onlooker.messages[0].rules, onlooker.messages[0].rig.sails.length], [2, 3]);
    await Promise.all(first.map((id) => end(own, id)));
    await liveMatches(own, 2, ({ crew, viewers }) => crew.length === 2 && viewers === 20, first);
    run.child.kill('SIGINT');
    const [report] = (await run.finished()).messages;
    assert.deepEqual([report.passed, report.players.joined, report.spectators.joined, report.stalled.joined], [true, 4, 40, 6]);
    assert.ok(report.players.frames > 0 && report.spectators.frames > report.players.frames && report.spectators.events > 0);
    assert.ok(report.players.input_latency_ms.p50 > 0);
    assert.equal(report.stalled.frames, 0);
    assert.ok(report.decoded_frames > 0 && report.decoded_frames < report.spectators.frames);
  });

  test("a load test's players who come after their match has ended get a new one", async (t) => {
    const own = await ownServer(t);
    const crowd = `--sessions 10 --players 2 --arrivals 10 --seconds 170 --storm ${BLOW_OUT.storm} --json`.split(' ');
    const run = client(t, 'load', own.url, ...crowd);
    const isFull = ({ crew }) => crew.length === 2;
    const first = await liveMatches(own, 10, () => true);
    await Promise.all(first.map((id) => end(own, id)));
    const second = await liveMatches(own, 10, isFull, first);
    await Promise.all(second.map((id) => end(own, id)));
    await liveMatches(own, 10, isFull, second);
    run.child.kill('SIGINT');
    assert.equal((await run.finished()).messages[0].players.joined, 20);
  });

  const welcome = { type: 'welcome', epoch: 1, seq: 4, resume: 'token', code: 'BCDFGH' };
  const event = (seq, fields) => ({ type: 'event', seq, ...fields });

  test('a load test notices lost and doubled events, gaps and bad frames', async (t) => {
    const frames = ['017c', '01847fffffc0', '02'].map((hex) => Buffer.from(hex, 'hex'));
    const { url } = await scripted(t, [welcome, event(5), event(5), event(8), ...frames, event(9, { result: {} })]);
    const run = await client(t, 'load', url, '--players', '0', '--spectators', '1', '--seconds', '170').finished(1);
    for (const row of [/^lost_events +0 +2 /m, /^doubled_events +0 +1 /m, /^missed_frames +0 +3 /m, /^errors +0 +1 /m]) {
      assert.match(run.out, row);
    }
    assert.match(run.err, /bad packed frame/);
  });

  test('a load test stops when its time is up, and fails if anyone is still outside', async (t) => {
    const { url } = await scripted(t, []);
    const run = await client(t, 'load', url, '--players', '1', '--seconds', '1', '--json').finished(1);
    assert.ok(run.messages[0].seconds >= 1);
    assert.match(run.err, /players: only 0 of 1 joined/);
  });

  test('a bot that leaves is heard by a server that is slow to read, and still sending', async (t) => {
    const { url, inputs, sockets } = await scripted(t, [{ ...welcome, seat: 0, phase: 'weather' }, event(5, { result: {} })]);
    const bot = client(t, 'bot', url);
    const [socket] = await once(sockets, 'connection');
    await once(socket, 'message');
    socket.on('error', () => undefined);
    // Nothing is read meanwhile, so the writes come first, as they can on a busy server.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    socket.ping();
    socket.ping();
    await bot.finished();
    await eventually(() => socket.readyState === WebSocket.CLOSED);
    assert.deepEqual(inputs, ['leave']);
  });

  test('a bot says that it is ready once in each phase, and rigs first', async (t) => {
    const crew = (seq, ready) => event(seq, { kind: 'crew', crew: [{ seat: 0, ready }] });
    const prep = event(8, { kind: 'phase', phase: 'prep' });
    const { url, inputs } = await scripted(t, [{ ...welcome, seat: 0, phase: 'lobby' }, crew(5, false), crew(6, true), crew(7, false), prep, event(9, { result: {} })]);
    await client(t, 'bot', url).finished();
    await eventually(() => inputs.includes('leave'));
    assert.deepEqual(inputs, ['ready', 'default_rig', 'ready', 'leave']);
  });

  test('says where it had got to after a rewind, joins afresh if its seat is gone, and stays removed', async (t) => {
    const { url, hellos } = await scripted(
      t,
      [welcome, event(5), event(6), 1012],
      [{ ...welcome, epoch: 2, seq: 9 }, { type: 'rewind', epoch: 2, seq: 5 }, 1001],
      [{ type: 'error', code: 'bad_resume' }, 1008],
      [welcome, 4001],
    );
    assert.match((await client(t, 'bot', url).finished(1)).err, /removed from the session/);
    assert.deepEqual(
      hellos.map(({ resume, epoch, last_seq }) => `${resume} ${epoch} ${last_seq}`),
      ['undefined undefined undefined', 'token 1 6', 'token 2 5', 'undefined 2 5'],
    );
  });
});
