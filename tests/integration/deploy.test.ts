// What is installed, and the files in deploy/, against the tools that read them.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli.ts';
import { atEnd } from '../support/ending.ts';
import { assertServesAMatch, call, metrics, TOKEN } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { background, freePort, serveWith } from '../support/programs.ts';
import { BUILD, QUICK_MATCH, ROOT, serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const SERVE_FLAGS = [...outputOf(hardyards(['serve', '--help'])).matchAll(/^ {2}(--[a-z-]+)/gm)].map(([, flag]) => flag);
const UNIT = readProjectFile('deploy/systemd/hardyards.service');

/** Gives all that it printed. */
function run([program, ...words]: string[], input: string | Buffer = '') {
  const { status, stdout, stderr, error } = spawnSync(program, words, { input, cwd: ROOT, encoding: 'utf8' });
  assert.equal(status, 0, `${program}: ${error ?? stdout + stderr}`);
  return stdout + stderr;
}

test('an installed tree can be moved, and serves a match with no checkout', async (t) => {
  const folder = scratchFolder();
  run(['cmake', '--install', BUILD, '--prefix', path.join(folder, 'first')]);
  renameSync(path.join(folder, 'first'), path.join(folder, 'moved'));
  const url = await serveWith(t, [path.join(folder, 'moved/bin/hardyards'), 'serve', '--listen=127.0.0.1:0', `--data=${folder}/data`, `--storms=${ROOT}/tests/storms`, `--admin-token=${TOKEN}`]);
  await assertServesAMatch(url, QUICK_MATCH);
  assert.match((await call(url, 'GET /v1/storms')).text, /southerly-buster/);
  assert.equal((await call(url, 'GET /admin/admin.js')).status, 200);
});

test('the man pages are sound, and have every flag', () => {
  const page = (program) => gunzipSync(readFileSync(path.join(BUILD, `manual/${program}.1.gz`)));
  ['hardyards', 'hardyards-client'].forEach((program) => assert.equal(run(['groff', '-man', '-Tutf8', '-ww', '-z'], page(program)), ''));
  const text = run(['groff', '-man', '-Tascii', '-P-cbou'], page('hardyards'));
  [...SERVE_FLAGS, 'storm import'].forEach((words) => assert.ok(text.includes(words), words));
});

test('bash completes commands, flags and choices', () => {
  const complete = (line: string) => {
    const words = line.split(' ');
    const script = `source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _hardyards "$1" "\${@: -1}" "\${@: -2:1}"; echo "\${COMPREPLY[*]}"`;
    return run(['bash', '-c', script, path.join(BUILD, 'manual/hardyards'), ...words]).trim();
  };
  assert.equal(complete('hardyards se'), 'serve season');
  assert.equal(complete('hardyards storm im'), 'import');
  assert.equal(complete('hardyards serve --workers 2 --'), [...SERVE_FLAGS, '--help'].join(' '));
  assert.equal(complete('hardyards serve --log-level '), 'debug info warning error');
  assert.equal(complete('hardyards replay verify '), '');
});

test('systemd accepts the unit, and rates it well confined', () => {
  const unit = path.join(scratchFolder({ 'hardyards.service': UNIT.replace('ExecStart=', `ExecStart=${BUILD}/`) }), 'hardyards.service');
  assert.doesNotMatch(run(['systemd-analyze', 'verify', '--man=no', unit]), /hardyards/);
  run(['systemd-analyze', 'security', '--offline=yes', '--threshold=20', unit]);
});

test('every variable that the deploy files set is a flag', () => {
  const files = ['systemd/hardyards.service', 'systemd/hardyards.default', 'container/Dockerfile', 'container/compose.yaml', 'cluster/kubernetes/nodes.yaml'];
  for (const [, name] of files.map((file) => readProjectFile(`deploy/${file}`)).join().matchAll(/HARDYARDS_(\w+)[=:,\n]/g)) {
    assert.ok(SERVE_FLAGS.includes(`--${name.toLowerCase().replaceAll('_', '-')}`), name);
  }
});

test('the unit never gives up on a node whose NATS is down, and the image can trust a public authority', () => {
  assert.match(UNIT.split('[Service]')[0], /^StartLimitIntervalSec=0$/m);
  assert.match(readProjectFile('deploy/container/Dockerfile').split('FROM').at(-1)!, /install .*ca-certificates/);
});

test("the manifests fix NATS's limit below its volume, and the nodes' cap below that", async (t) => {
  const manifest = readProjectFile('deploy/cluster/kubernetes/nats.yaml');
  const folder = scratchFolder();
  const nats = await Nats.start(1, /jetstream \{.*/.exec(manifest)![0].replace('/data', `"${folder}"`));
  atEnd(t, () => nats.dispose());
  const limit = (await nats.servers[0].monitor('jsz')).config.max_storage;
  const volume = Number(/storage: (\d+)Gi/.exec(manifest)![1]) * 2 ** 30;
  const cap = Number(/MAX_DATA_MB, value: "(\d+)"/.exec(readProjectFile('deploy/cluster/kubernetes/nodes.yaml'))?.[1]) * 2 ** 20;
  assert.ok(cap < limit && limit < volume, `${cap} < ${limit} < ${volume}`);
});

test('the local cluster serves, on a NATS with a fixed limit', async (t) => {
  const [port, natsPort, folder] = [await freePort(), await freePort(6), scratchFolder()];
  const env = { HARDYARDS_BUILD: BUILD, FIRST_PORT: `${port}`, NATS_PORT: `${natsPort}`, CLUSTER_DATA: folder, NATS_STORE_MB: '100' };
  const cluster = background(t, [path.join(ROOT, 'deploy/cluster/local'), '1'], env);
  await eventually(() => /listening on|deploy\/cluster\/local:|hardyards:/.test(cluster.output));
  assert.equal((await call(`http://127.0.0.1:${port}`, 'GET /readyz')).status, 200, cluster.output);
  assert.match(readFileSync(path.join(folder, 'nats-0.log'), 'utf8'), /Max Storage: +100.00 MB/);
  await cluster.stop();
});

test('Compose accepts its file', () => {
  const compose = spawnSync('docker', ['compose', 'version']).status === 0 ? ['docker', 'compose'] : ['docker-compose'];
  assert.match(run([...compose, '-f', 'deploy/container/compose.yaml', 'config']), /UPSTREAM: hardyards:8080/);
});

test('promtool accepts the metrics, the rules and the dashboard, which ask only for what there is', async (t) => {
  const nats = await Nats.start(1);
  const server = await serve(t, ['--cluster', nats.urls, '--cluster-replicas', '1']);
  atEnd(t, () => nats.dispose());
  await Stream.join(server.url, (await server.createSession()).id);
  await eventually(async () => (await metrics(server.url)).hardyards_players === 1);
  await eventually(async () => (await metrics(server.url)).hardyards_store_size_bytes > 0);
  const values = await metrics(server.url);
  assert.equal(values['hardyards_sessions{phase="lobby"}'], 1);
  for (const name of ['tick_duration_seconds_count', 'tick_lateness_seconds_sum', 'connections', 'sent_bytes_total', 'received_bytes_total', 'store_size_bytes']) {
    assert.ok(values[`hardyards_${name}`] > 0, name);
  }
  const { text } = await call(server.url, 'GET /metrics');
  run(['promtool', 'check', 'metrics'], text);
  run(['promtool', 'check', 'config', 'deploy/monitoring/prometheus.yml']);
  run(['promtool', 'test', 'rules', 'tests/fixtures/alerts.yml']);

  const queries = JSON.parse(readProjectFile('deploy/monitoring/dashboard.json')).panels.flatMap(({ targets }) => targets.map(({ expr }) => expr));
  const rules = queries.map((query, index) => ({ record: `panel${index}`, expr: query.replaceAll('$__rate_interval', '1m') }));
  run(['promtool', 'check', 'rules', path.join(scratchFolder({ rules: { groups: [{ name: 'dashboard', rules }] } }), 'rules')]);
  const asked = queries.join() + readProjectFile('deploy/monitoring/alerts.yml');
  for (const [name] of asked.matchAll(/\b(hardyards|process)_\w+|\b(le|code)="[^"]+"/g)) {
    assert.ok(text.includes(name), name);
  }
});
