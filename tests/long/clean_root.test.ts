// The last commit, from nothing, in a minimal Debian 12. It needs root or sudo.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { atEnd } from '../support/ending.ts';
import { assertServesAMatch } from '../support/http.ts';
import { background, serveWith } from '../support/programs.ts';
import { ROOT } from '../support/server.ts';

const AS_ROOT = process.getuid() === 0 ? [] : ['sudo'];
const MATCH = { storm: 'sea-breeze', bots: 2, autostart: true, heat_seconds: 0 };
const BUILD_DEADLINE_MS = 3_600_000;
const AUTHORITIES = '/etc/ssl/certs/ca-certificates.crt';
const APT_INSTALL = 'apt-get update -qq && apt-get install -qq --yes --no-install-recommends';

/** The mounts are private to the command, and go with it. */
function inside(root: string, script: string) {
  const enter = 'mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc" && exec chroot "$0" "$@"';
  const env = ['PATH=/usr/local/bin:/usr/sbin:/usr/bin', 'HOME=/root', 'LANG=C.UTF-8', 'NODE_EXTRA_CA_CERTS=/authorities.crt'];
  return [...AS_ROOT, 'unshare', '--mount', 'sh', '-c', enter, root, 'env', '-i', ...env, 'bash', '-ec', script];
}

async function run(t, command: string[]) {
  const running = background(t, command);
  assert.deepEqual(await running.ended, [0, null], running.output.slice(-20_000));
  return running.output;
}

test('a clean Debian root', async (t) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'hardyards-roots-'));
  const [builder, host] = [path.join(folder, 'builder'), path.join(folder, 'host')];
  const [remove, ...words] = [...AS_ROOT, 'rm', '-rf', '--one-file-system', folder];
  atEnd(t, () => execFileSync(remove, words));
  await run(t, [...AS_ROOT, 'debootstrap', '--variant=minbase', 'bookworm', builder]);
  // It finds and trusts the same mirrors as this machine.
  await run(t, [...AS_ROOT, 'cp', '/etc/hosts', `${builder}/etc/hosts`]);
  await run(t, [...AS_ROOT, 'cp', AUTHORITIES, `${builder}/authorities.crt`]);
  await run(t, [...AS_ROOT, 'cp', '-a', builder, host]);
  await run(t, ['git', 'clone', '--quiet', '--bare', '--no-hardlinks', ROOT, `${folder}/origin.git`]);
  await run(t, [...AS_ROOT, 'cp', '-r', `${folder}/origin.git`, builder]);
  await run(t, inside(builder, `${APT_INSTALL} git && git clone file:///origin.git /src`));

  await t.test('deploy/run serves a match', async (step) => {
    const url = await serveWith(step, inside(builder, 'exec /src/deploy/run --listen 127.0.0.1:0'), BUILD_DEADLINE_MS);
    await assertServesAMatch(url, MATCH);
  });

  await t.test('the package serves a match in another root, and is removed whole', async (step) => {
    await run(step, inside(builder, '/src/deploy/package && cp /src/build/hardyards_*.deb /hardyards.deb'));
    await run(step, [...AS_ROOT, 'cp', `${builder}/hardyards.deb`, host]);
    await run(step, inside(host, `${APT_INSTALL} /hardyards.deb`));
    await run(step, inside(host, 'test -e /etc/systemd/system/multi-user.target.wants/hardyards.service'));
    const serve = 'set -a; . /etc/default/hardyards; exec setpriv --reuid=65534 --regid=65534 --clear-groups hardyards serve --listen 127.0.0.1:0 --data /tmp/data';
    await step.test('as nobody', async (serving) => assertServesAMatch(await serveWith(serving, inside(host, serve)), MATCH));
    await step.test('under systemd', async (booted) => {
      await run(booted, inside(host, `${APT_INSTALL} systemd-sysv curl`));
      await run(booted, [...AS_ROOT, 'cp', `${ROOT}/tests/fixtures/check-service`, host]);
      const alone = ['--register=no', '--keep-unit', '--private-network', '--console=read-only'];
      await run(booted, [...AS_ROOT, 'systemd-nspawn', '--directory', host, ...alone, '--boot', 'systemd.run=/check-service']);
    });
    assert.equal(await run(step, inside(host, 'dpkg --purge hardyards >/dev/null 2>&1; find /etc /usr -name "hardyards*"')), '');
  });

  await t.test('cmake --install serves a match with the clone out of reach', async (step) => {
    const install = 'cmake --build /src/build && cmake --install /src/build && mount -t tmpfs none /src';
    await assertServesAMatch(await serveWith(step, inside(builder, `${install}; exec hardyards serve --listen 127.0.0.1:0`)), MATCH);
  });

  await t.test('tests/run passes', (step) => run(step, inside(builder, '/src/tests/run')).then((output) => step.diagnostic(output.split('\n\n').at(-1))));
});
