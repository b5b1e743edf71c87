import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { readProjectFile } from '../support/cli.ts';
import { BUILD } from '../support/server.ts';

for (const flags of [[], ['--seasons']]) {
  test(`the docs hold what \`${['balance', ...flags].join(' ')}\` prints, verdicts and all`, () => {
    const run = spawnSync(path.join(BUILD, 'hardyards'), ['balance', ...flags], { encoding: 'utf8' });
    assert.match(run.stdout, /matches were played/, run.stderr);
    assert.equal(run.status, run.stdout.includes('**fails**') ? 1 : 0, run.stderr);
    assert.ok(readProjectFile('docs/balance.md').includes(run.stdout), run.stdout);
  });
}
