// A disk that is low, full or damaged, and restoring a backup.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertRefused, hardyards, outputOf, scratchFolder } from '../support/cli.ts';
import { download, savedResult } from '../support/crashes.ts';
import { atEnd } from '../support/ending.ts';
import { call, metrics } from '../support/http.ts';
import { background, serveWith } from '../support/programs.ts';
import { finished, live, serveReleasedStore, writeReleasedStore } from '../support/released_store.ts';
import { BUILD, QUICK_MATCH, serve, Server } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const UNSHARE = ['unshare', '--map-root-user', '--mount'];
const CANNOT_MOUNT = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), 'true']).status !== 0 && 'needs user namespaces';

async function playToItsResult(server: Server) {
  const { id } = await server.createSession(QUICK_MATCH);
  const { result } = await (await Stream.join(server.url, id, { role: 'spectator', last_seq: 0 })).first('result');
  return { id, ...result };
}

test('on a low disk a new match keeps its result but not its replay, and old replays stay', async (t) => {
  const server = await serveReleasedStore(t, ['--min-free-mb', '100000000']);
  const { id, hash } = await playToItsResult(server);
  assert.equal((await savedResult(server, id)).hash, hash);
  assert.equal((await call(server.url, `GET /v1/replays/${id}`)).code, 'recording_removed');
  await Promise.all([download(server, finished.ranked.id), download(server, finished.interrupted.id)]);
  assert.equal((await metrics(server.url)).hardyards_store_short_of_room, 1);
  assert.equal((await call(server.url, 'GET /readyz')).status, 200);
});

test('a stop that cannot save a result fails, and puts the result in the log', async (t) => {
  const server = await Server.start();
  atEnd(t, () => server.dispose());
  execFileSync('prlimit', [`--pid=${server.pid}`, '--fsize=1:']);
  const { id, score } = await playToItsResult(server);
  assert.equal(await server.stop(), 1);
  assert.match(server.log, new RegExp(`"result_lost","match":"${id}".*"score":"${score}"`));
  assert.doesNotMatch(server.log, /"stopped"/);
});

test('a stop on a disk that is really full still saves the results', { skip: CANNOT_MOUNT }, async (t) => {
  const disk = scratchFolder();
  const mounter = background(t, [...UNSHARE, 'sh', '-c', `mount -t tmpfs -o size=16m disk ${disk} && echo $$ && exec sleep 600`]);
  const pid = await eventually(() => parseInt(mounter.output));
  const program = path.join(scratchFolder(), 'hardyards');
  const enter = `nsenter --target ${pid} --user --mount --preserve-credentials`;
  writeFileSync(program, `#!/bin/sh\nexec ${enter} ${BUILD}/hardyards "$@"`, { mode: 0o700 });
  const server = await Server.start(['--data', disk], {}, program);
  atEnd(t, () => server.dispose());
  const filler = `/proc/${pid}/root${disk}/filler`;
  assert.throws(() => writeFileSync(filler, Buffer.alloc(16 << 20)), /ENOSPC/);

  const { id, hash } = await playToItsResult(server);
  await eventually(() => server.log.includes('store_failing'));
  assert.equal(await server.stop(), 1);
  rmSync(filler);
  await server.restart();
  assert.equal((await call(server.url, `GET /v1/sessions/${id}`)).json.result?.hash, hash);
  assert.doesNotMatch(server.log, /"result_lost"/);
});

test('a live match with a missing chunk is named and ended, and the others carry on', async (t) => {
  const server = await serve(t);
  await server.stop();
  writeReleasedStore(server.data);
  const breakIt = `DELETE FROM chunks WHERE number = (SELECT last_chunk FROM matches WHERE id = '${live.prep.id}')`;
  execFileSync('sqlite3', [path.join(server.data, 'hardyards.db'), breakIt]);
  const backUp = (name: string) => hardyards(['backup', '--data', server.data, path.join(server.data, name)]);
  assertRefused(backUp('before'), new RegExp(`match ${live.prep.id} is missing`));

  await server.restart();
  assert.match(server.log, new RegExp(`"session_interrupted","session":"${live.prep.id}","reason":"part of its recording is missing`));
  assert.equal((await savedResult(server, live.prep.id)).outcome, 'interrupted');
  assert.equal((await call(server.url, `GET /v1/sessions/${live.weather.id}`)).json.phase, 'weather');
  outputOf(backUp('after'));
});

// systemd's DynamicUser makes the data folder a symbolic link, and refuses to start if it is not.
test("backup's recipe restores into a linked folder, twice over, and keeps what was there", async (t) => {
  const root = scratchFolder({ 'private/data/storms/keep.txt': '', 'private/data/hardyards.db': 'spoilt', 'private/data/hardyards.db-wal': 'stale' });
  const [folder, source, backup] = ['data', 'source', 'backup.db'].map((name) => path.join(root, name));
  symlinkSync('private/data', folder);
  mkdirSync(source);
  writeReleasedStore(source);
  outputOf(hardyards(['backup', '--data', source, backup]));
  const help = outputOf(hardyards(['backup', '--help']));
  const recipe = help.match(/^.*DIR[/ ].*(hardyards\.db|mktemp).*$/gm)!.join('\n').replaceAll('DIR', 'data').replaceAll('FILE', 'backup.db');
  execFileSync('sh', ['-ec', `${recipe}\n${recipe}`], { cwd: root });

  assert.ok(lstatSync(folder).isSymbolicLink() && existsSync(path.join(folder, 'storms/keep.txt')));
  assert.ok(readFileSync(path.join(folder, 'hardyards.db')).equals(readFileSync(backup)));
  assert.match(String(execFileSync('sh', ['-c', 'cat data/old.*/hardyards.db-wal'], { cwd: root })), /stale/);
  const url = await serveWith(t, [path.join(BUILD, 'hardyards'), 'serve', '--listen=127.0.0.1:0', `--data=${folder}`]);
  assert.equal((await call(url, `GET /v1/sessions/${finished.ranked.id}`)).json.result.hash, finished.ranked.hash);
});
