// The shipped nginx and Caddy configurations, with only their names, ports and certificates changed.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchBrowser } from '../support/browser.ts';
import { readProjectFile, scratchFolder } from '../support/cli.ts';
import { rigByDefault } from '../support/hands.ts';
import { TOKEN } from '../support/http.ts';
import { nginxCommand } from '../support/nginx.ts';
import { button, inPhase, openPage } from '../support/page.ts';
import { background, freePort } from '../support/programs.ts';
import { serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const PROXY_TIMEOUT_S = 5;

const startNginx = (t, site) => background(t, nginxCommand(site));

function startCaddy(t, { folder, port, upstream, cert, key }) {
  const site = readProjectFile('deploy/proxy/Caddyfile').replace('\theader ', `\tbind 127.0.0.1\n\ttls ${cert} ${key}\n\theader `);
  writeFileSync(`${folder}/Caddyfile`, `{\n\tadmin off\n\tauto_https off\n}\n${site}`);
  const env = { SITE: `https://127.0.0.1:${port}`, UPSTREAM: upstream, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
  return background(t, ['caddy', 'run', '--config', `${folder}/Caddyfile`], env);
}

async function serveBehind(t, startProxy, flags: string[], settings = {}) {
  const server = await serve(t, ['--trusted-proxies', '127.0.0.1', ...flags]);
  const folder = scratchFolder();
  const [cert, key] = [path.join(folder, 'cert.pem'), path.join(folder, 'key.pem')];
  const kind = ['-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', ...kind, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  const [ca, port] = [readFileSync(cert), await freePort()];
  const proxy = startProxy(t, { folder, port, upstream: new URL(server.url).host, cert, key, ...settings });
  const url = `https://127.0.0.1:${port}/sail`;
  const statusOf = (rest: string) =>
    new Promise((resolve) => get(url + rest, { ca, agent: false }, (response) => resolve(response.resume().statusCode)).on('error', resolve));
  await eventually(async () => (await statusOf('/readyz')) === 200).catch(() => assert.fail(proxy.output));
  return { server, url, ca, statusOf };
}

for (const [name, startProxy] of Object.entries({ nginx: startNginx, Caddy: startCaddy })) {
  test(`a browser plays a match through ${name}, with TLS, under /sail/`, async (t) => {
    const { server, url, ca, statusOf } = await serveBehind(t, startProxy, ['--admin-token', TOKEN]);
    for (const [rest, status] of Object.entries({ '/metrics': 404, '/%6detrics': 404, '//metrics': 404, '/tv': 200, '/admin': 200 })) {
      assert.equal(await statusOf(rest), status, rest);
    }
    const publicKey = new X509Certificate(ca).publicKey.export({ type: 'spki', format: 'der' });
    const browser = await launchBrowser([`--ignore-certificate-errors-spki-list=${createHash('sha256').update(publicKey).digest('base64')}`]);
    await t.test('from the link to the results', async (playing) => {
      const { code } = await server.createSession({ storm: 'puff', heat_seconds: 0, prep_seconds: 600 });
      const page = await openPage(playing, browser, `${url}#join=${code}`, { name: 'Sam' });
      await rigByDefault(page);
      await button(page, 'Ready').click();
      await inPhase(page, 'results');
      assert.ok(page.url().startsWith(`${url}/`), page.url());
    });
    await browser.close();
  });
}

test('pings alone keep a silent stream open behind a proxy with a short timeout', async (t) => {
  const { server, url, ca } = await serveBehind(t, startNginx, ['--ping-seconds', '1'], { timeout_s: PROXY_TIMEOUT_S });
  // A lobby gets frames, and a finished match gets nothing at all.
  const lobby = await Stream.join(url, (await server.createSession()).id, {}, { ca });
  const finished = await Stream.join(url, (await server.createSession({ storm: 'puff', heat_seconds: 0 })).id, {}, { ca });
  finished.send({ type: 'start' }, { type: 'default_rig' }, { type: 'ready' });
  await finished.next({ type: 'saved' });
  await sleep(1500 * PROXY_TIMEOUT_S);
  assert.deepEqual([lobby.closeCode, finished.closeCode], [undefined, undefined]);
});
