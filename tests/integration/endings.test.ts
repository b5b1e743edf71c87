// The scratch folders that other tests lend to their programs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { scratchFolder } from '../support/cli.ts';
import { background } from '../support/programs.ts';
import { eventually } from '../support/wait.ts';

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
