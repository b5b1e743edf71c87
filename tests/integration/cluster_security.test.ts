// Reaching NATS with passwords, credentials and TLS, and what a node says when it cannot.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { test, type TestContext } from 'node:test';
import { hardyards, scratchFolder } from '../support/cli.ts';
import { Cluster, LONG_MATCH } from '../support/cluster.ts';
import { atEnd } from '../support/ending.ts';
import { call } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { background, freePort } from '../support/programs.ts';
import { BUILD, QUICK_MATCH, Server } from '../support/server.ts';
import { eventually } from '../support/wait.ts';

const ALONE = ['--cluster-replicas', '1'];

async function startNats(t: TestContext, settings: string) {
  const nats = await Nats.start(1, settings);
  atEnd(t, () => nats.dispose());
  return nats.servers[0].port;
}

async function assertServes(flags: string[]) {
  const node = await Server.start([...flags, ...ALONE]);
  try {
    await node.createSession(QUICK_MATCH);
    assert.equal((await call(node.url, 'GET /v1/leaderboard')).status, 200);
    assert.equal(await node.stop(), 0);
    assert.doesNotMatch(node.log, /hunter2/);
  } finally {
    await node.dispose();
  }
}

function assertFails(flags: string[], message: RegExp, status = 1) {
  const run = hardyards(['serve', '--listen', '127.0.0.1:0', ...flags]);
  assert.match(run.stderr, message);
  assert.doesNotMatch(run.stderr, /hunter/);
  assert.equal(run.status, status);
}

test('a password and TLS, with a certificate on each side', async (t) => {
  const folder = scratchFolder();
  const [cert, key, stranger] = ['cert', 'key', 'stranger'].map((name) => path.join(folder, name));
  for (const [out, keyOut] of [[cert, key], [stranger, `${stranger}.key`]]) {
    const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
    const names = ['-addext', 'subjectAltName=DNS:localhost'];
    execFileSync('openssl', [...request.split(' '), ...names, '-out', out, '-keyout', keyOut], { stdio: 'pipe' });
  }
  const port = await startNats(
    t,
    `authorization { user: yards, password: hunter2 }
     tls { cert_file: "${cert}", key_file: "${key}", ca_file: "${cert}", verify: true, timeout: 20 }`,
  );
  const flags = (password: string, ca: string, host = 'localhost') => [
    ...['--cluster', `tls://yards:${password}@${host}:${port}`, '--cluster-ca', ca],
    ...['--cluster-cert', cert, '--cluster-key', key],
  ];
  assertFails(flags('hunter2', cert), /--cluster-replicas 1/);
  await assertServes(flags('hunter2', cert));
  assertFails(flags('hunter3', cert), /authorization/i);
  assertFails(flags('hunter2', stranger), /SSL|certificate/);
  assertFails(flags('hunter2', cert, '127.0.0.1'), /SSL|certificate/);
});

function base32(bytes: Buffer) {
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  const groups = bits.match(/.{1,5}/g) ?? [];
  return groups.map((group) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'[parseInt(group.padEnd(5, '0'), 2)]).join('');
}

/** An Ed25519 key as NATS writes it: a prefix, the key and a CRC-16. */
function newKey(prefix: number) {
  const { privateKey } = generateKeyPairSync('ed25519');
  const { x, d } = privateKey.export({ format: 'jwk' });
  const encode = (start: number[], key = '') => {
    const bytes = [...start, ...Buffer.from(key, 'base64url')];
    let crc = 0;
    for (const byte of bytes) {
      crc ^= byte << 8;
      for (let bit = 0; bit < 8; bit++) {
        crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
      }
    }
    return base32(Buffer.from([...bytes, crc & 0xff, crc >> 8]));
  };
  return { privateKey, name: encode([prefix], x), seed: encode([(18 << 3) | (prefix >> 5), (prefix & 31) << 3], d) };
}

function issue(issuer: ReturnType<typeof newKey>, subject: string, nats: object) {
  const jti = base32(createHash('sha256').update(subject).digest());
  const claims = { jti, iat: 1, iss: issuer.name, sub: subject, nats: { version: 2, ...nats } };
  const parts = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${sign(null, Buffer.from(signed), issuer.privateKey).toString('base64url')}`;
}

test('a credentials file', async (t) => {
  const [operator, system, account, user] = [14 << 3, 0, 0, 20 << 3].map(newKey);
  const unlimited = { subs: -1, data: -1, payload: -1 };
  const limits = { ...unlimited, conn: -1, imports: -1, exports: -1, wildcards: true };
  const storage = { mem_storage: -1, disk_storage: -1, streams: -1, consumer: -1 };
  const block = (name: string, text: string) => `-----BEGIN ${name}-----\n${text}\n------END ${name}------\n`;
  const folder = scratchFolder({
    creds: block('NATS USER JWT', issue(account, user.name, { type: 'user', ...unlimited })) + block('USER NKEY SEED', user.seed),
  });
  const port = await startNats(
    t,
    `operator: "${issue(operator, operator.name, { type: 'operator' })}"
     system_account: "${system.name}"
     resolver: MEMORY
     resolver_preload {
       ${system.name}: "${issue(operator, system.name, { type: 'account', limits })}"
       ${account.name}: "${issue(operator, account.name, { type: 'account', limits: { ...limits, ...storage } })}"
     }`,
  );
  const address = ['--cluster', `nats://127.0.0.1:${port}`];
  await assertServes([...address, '--cluster-credentials', path.join(folder, 'creds')]);
  assertFails(address, /authorization/i);
  assertFails([...address, '--cluster-credentials', path.join(folder, 'missing')], /missing/);
});

test('a node whose first login is refused tries again, since the library fumbles one in 256', async (t) => {
  const port = await startNats(t, '');
  let logins = 0;
  const refuser = net.createServer((socket) => {
    socket.on('error', () => undefined);
    if (logins++ > 0) {
      pipeline(socket, net.connect(port, '127.0.0.1'), socket, () => undefined);
    } else {
      socket.once('data', () => socket.end("-ERR 'Authorization Violation'\r\n")).write('INFO {}\r\n');
    }
  });
  atEnd(t, () => refuser.close());
  await once(refuser.listen(0, '127.0.0.1'), 'listening');
  await assertServes(['--cluster', `nats://127.0.0.1:${(refuser.address() as net.AddressInfo).port}`]);
});

test('nodes that are refused for a while say why, and come back with their matches', async (t) => {
  const nats = await Nats.start(1, 'authorization { user: yards, password: hunter2 }');
  const cluster = await Cluster.start(t, nats, 0, [...ALONE, '--cluster-lease-seconds', '2']);
  atEnd(t, () => nats.dispose());
  const address = ['--cluster', nats.urls.replace('//', '//yards:hunter2@')];
  const [owner, relay] = await Promise.all([cluster.add(address), cluster.add(address)]);
  const { id } = await owner.createSession(LONG_MATCH);
  const player = await cluster.follow(id, 'player', relay);
  await player.goesOn();

  await nats.servers[0].reconfigure('hunter2', 'hunter3');
  await eventually(() => cluster.nodes.every(({ log }) => log.includes('lease_lost')));
  await nats.servers[0].reconfigure('hunter3', 'hunter2');
  await player.goesOn();
  for (const node of cluster.nodes) {
    await eventually(async () => (await call(node.url, 'GET /readyz')).status === 200);
    assert.match(node.log, /"level":"(warning|error)".*Authorization/i);
    assert.doesNotMatch(node.log, /hunter/);
  }
  await cluster.end(id);
  await cluster.verify(id);
  assert.deepEqual(await Promise.all([owner.stop(), relay.stop()]), [0, 0]);
});

test('a node waits a while for a NATS that is not up yet', async (t) => {
  const nats = await Nats.start(1);
  await nats.servers[0].kill();
  const start = (urls: string) => background(t, [path.join(BUILD, 'hardyards'), 'serve', '--listen=127.0.0.1:0', '--cluster', urls, ...ALONE]);
  const [early, lost] = [start(nats.urls), start(`nats://yards:hunter2@127.0.0.1:${await freePort()}`)];
  atEnd(t, () => nats.dispose());
  await eventually(() => /NATS/i.test(early.output));
  await nats.servers[0].start();
  await eventually(() => /listening on|hardyards:/.test(early.output));
  assert.match(early.output, /listening on/);
  assert.equal((await lost.ended)[0], 1);
  assert.match(lost.output, /could not connect to NATS/);
  assert.doesNotMatch(lost.output, /hunter/);
});

test('mistaken options are named', async () => {
  const nowhere = ['--cluster', `nats://yards:hunter2@127.0.0.1:${await freePort()}`];
  assertFails(['--cluster', 'http://127.0.0.1:1'], /--cluster: must be .*nats:\/\/HOST/, 2);
  assertFails([...nowhere, '--cluster-name', 'a.b'], /--cluster-name: must be/, 2);
  assertFails([...nowhere, '--cluster-key', 'key'], /go together/, 2);
  assertFails(['--relay-only'], /needs --cluster/, 2);
});
