// How a test ends: what every other one relies on.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { scratchFolder } from '../support/cli.ts';
import { background } from '../support/programs.ts';
import { ROOT } from '../support/server.ts';
import { DEADLINE_MS, eventually } from '../support/wait.ts';

test('a program can write to its scratch folder until it has ended', async (t) => {
  let lastWords = '';
  await t.test('it runs', async (step) => {
    lastWords = `${scratchFolder()}/last-words`;
    const script = `trap 'echo ended > "$0"; exit' TERM; echo ready; while sleep 0.05; do :; done`;
    const program = background(step, ['sh', '-c', script, lastWords]);
    await eventually(() => program.output);
  });
  assert.equal(readFileSync(lastWords, 'utf8'), 'ended\n');
});

test('a server that has died fails its test, and the programs started after it are still ended', () => {
  const folder = scratchFolder({
    'doomed.mts': `
      import { test } from 'node:test';
      import { serve } from ${JSON.stringify(`${ROOT}tests/support/server.ts`)};
      test('doomed', async (t) => {
        const [first] = [await serve(t), await serve(t)];
        await first.stop('SIGKILL');
      });`,
  });
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const run = spawnSync('node_modules/.bin/tsx', [`${folder}/doomed.mts`], { cwd: `${ROOT}tests`, env, encoding: 'utf8', timeout: DEADLINE_MS });
  assert.ifError(run.error);
  assert.match(run.stdout, /listening on/);
  assert.equal(run.status, 1);
});
