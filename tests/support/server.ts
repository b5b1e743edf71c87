// Runs the real server for a test, on a free port and with a data folder of its own.
import assert from 'node:assert/strict';
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { fileURLToPath } from 'node:url';
import { atEnd } from './ending.ts';
import { call } from './http.ts';

const START_DEADLINE_MS = 30_000;

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = path.resolve(ROOT, process.env.HARDYARDS_BUILD ?? 'build');
/** Over in three seconds. */
export const QUICK_MATCH = { storm: 'puff', bots: 2, autostart: true, heat_seconds: 0 };

export class Server {
  /** `http://HOST:PORT` */
  url = '';
  /** Everything printed so far, across restarts. */
  log = '';
  private child?: ChildProcess;

  private constructor(
    readonly data: string,
    private readonly flags: string[],
    private readonly env: Record<string, string>,
    private readonly program: string,
  ) {}

  /** `flags` are `--name value` pairs, and replace the defaults of the same name. */
  static async start(flags: string[] = [], env: Record<string, string> = {}, program = path.join(BUILD, 'hardyards')) {
    const data = await mkdtemp(path.join(tmpdir(), 'hardyards-'));
    const server = new Server(data, flags, env, program);
    await server.launch('127.0.0.1:0');
    return server;
  }

  get pid() {
    return this.child?.pid;
  }

  /** Ends the process, keeps its data, and gives its exit status (null if the signal killed it). */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.child;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'close');
    }
    return child?.exitCode ?? null;
  }

  /** Stops it if it is running, and starts it again on the same port and folder. */
  async restart(signal: NodeJS.Signals = 'SIGTERM') {
    await this.stop(signal);
    await this.launch(new URL(this.url).host);
  }

  /** Stops it and removes its data. */
  async dispose() {
    await this.stop();
    await rm(this.data, { recursive: true, force: true });
  }

  async createSession(options: object = {}): Promise<{ id: string; code: string }> {
    const { status, text, json } = await call(this.url, 'POST /v1/sessions', options);
    assert.equal(status, 201, text);
    return json;
  }

  private async launch(listen: string) {
    const defaults = Object.entries({
      '--listen': listen,
      '--data': this.data,
      '--web': path.join(BUILD, 'web'),
      '--storms': path.join(ROOT, 'tests/storms'),
      '--rate-limit': 'off',
    }).filter(([name]) => !this.flags.includes(name));
    const child = spawn(this.program, ['serve', ...defaults.flat(), ...this.flags], {
      env: { ...process.env, ...this.env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.child = child;
    const killOrphan = () => child.kill('SIGKILL');
    const deadline = setTimeout(killOrphan, START_DEADLINE_MS);
    process.once('exit', killOrphan);
    child.once('close', () => process.off('exit', killOrphan));
    child.stderr.on('data', (text) => (this.log += text));

    this.url = await new Promise<string>((resolve, reject) => {
      let printed = '';
      child.stdout.on('data', (text) => {
        this.log += text;
        printed += text;
        const url = /listening on (http:\S+)\n/.exec(printed)?.[1];
        if (url) {
          resolve(url);
        }
      });
      child.once('error', reject);
      child.once('close', () => reject(new Error(`The server did not start:\n${this.log}`)));
    }).finally(() => clearTimeout(deadline));
  }
}

/** The test fails unless the server then exits cleanly, which is how a sanitizer is heard. */
export async function serve(t: TestContext, flags: string[] = [], env: Record<string, string> = {}, program?: string) {
  const server = await Server.start(flags, env, program);
  atEnd(t, async () => {
    const status = await server.stop();
    await server.dispose();
    assert.equal(status, 0, server.log.slice(-8000));
  });
  return server;
}
