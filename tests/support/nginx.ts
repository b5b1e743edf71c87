// The shipped nginx configuration, with only its addresses, folders and certificate changed.
import { writeFileSync } from 'node:fs';
import type { TestContext } from 'node:test';
import { readProjectFile, scratchFolder } from './cli.ts';
import { background, freePort } from './programs.ts';
import type { Server } from './server.ts';
import { eventually } from './wait.ts';

export interface Site {
  folder: string;
  port: number;
  upstream: string;
  /** Without these two it speaks plain HTTP. */
  cert?: string;
  key?: string;
  timeout_s?: number;
}

/** Writes the configuration into the site's folder, and gives the command that runs it. */
export function nginxCommand({ folder, port, upstream, cert, key, timeout_s = 60 }: Site) {
  const shipped = readProjectFile('deploy/proxy/nginx.conf')
    .replace('127.0.0.1:8080', upstream)
    .replace('/var/lib/nginx/hardyards', `${folder}/cache`)
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace(/listen \[::\].*/, '')
    .replace('proxy_read_timeout 60s', `proxy_read_timeout ${timeout_s}s`);
  const site = cert && key ? shipped.replace(/\S+fullchain.pem/, cert).replace(/\S+privkey.pem/, key) : shipped.replace(' ssl http2', ' backlog=4096').replace(/ssl_.*/g, '');
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${folder}/${kind};`).join(' ');
  const process = `daemon off; master_process off; pid ${folder}/pid; events { worker_connections 16384; }`;
  writeFileSync(`${folder}/nginx.conf`, `${process} http { access_log off; sendfile on; ${scratch}\n${site} }`);
  return ['/usr/sbin/nginx', '-e', 'stderr', '-c', `${folder}/nginx.conf`];
}

export const isUp = (url: string) => fetch(`${url}/readyz`).then(({ ok }) => ok, () => false);

/** The URL of the server through a cache that ends with the test. */
export async function cacheBefore(t: TestContext, server: Server) {
  const port = await freePort();
  background(t, nginxCommand({ folder: scratchFolder(), port, upstream: new URL(server.url).host }));
  const url = `http://127.0.0.1:${port}/sail`;
  await eventually(() => isUp(url));
  return url;
}
