import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { readProjectFile } from '../support/cli.ts';
import { BUILD } from '../support/server.ts';

test('the balance sweep bears out every claim, and the docs hold its table', () => {
  const run = spawnSync(path.join(BUILD, 'hardyards'), ['balance'], { encoding: 'utf8' });
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.ok(readProjectFile('docs/balance.md').includes(run.stdout), run.stdout);
});
