// Runs the real hardyards command for a test.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { BUILD, ROOT } from './server.ts';

/** It ends a command that hangs. Most take a moment, and one with real work to do is given its own. */
const DEADLINE_MS = 120_000;

/** An `input` that is not text or bytes is sent as JSON. */
export function hardyards(args: string[], input: unknown = '', env: Record<string, string> = {}, deadline_ms = DEADLINE_MS) {
  return spawnSync(path.join(BUILD, 'hardyards'), args, {
    input: typeof input === 'string' || Buffer.isBuffer(input) ? input : JSON.stringify(input),
    env: { ...process.env, ...env },
    cwd: ROOT,
    encoding: 'utf8',
    timeout: deadline_ms,
  });
}

type Run = ReturnType<typeof hardyards>;

export function outputOf(run: Run) {
  assert.equal(run.status, 0, run.error ?? run.stderr);
  return run.stdout;
}

export function assertRefused(run: Run, message: RegExp, status = 1) {
  assert.match(run.stderr, message);
  assert.equal(run.status, status, run.stderr);
  assert.equal(run.stdout, '');
}

export function readProjectFile(name: string) {
  return readFileSync(path.join(ROOT, name), 'utf8');
}

// Not in a test's hook: those run oldest first, so a folder would go before the program that writes to it.
const scratchFolders: string[] = [];
process.once('exit', () => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder holding `files`, which lasts until every test in the file has ended. */
export function scratchFolder(files: Record<string, unknown> = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'hardyards-'));
  scratchFolders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}
