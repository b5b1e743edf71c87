import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli.ts';

const play = (request: unknown, ...flags: string[]) => JSON.parse(outputOf(hardyards(['play', '--json', ...flags, '-'], request)));
const cellsOf = (output: string) => output.split('\n').map((line) => line.split('|').slice(1, -1).map((cell) => cell.trim()));

test('play gives the same match twice, and skill decides it', () => {
  const request = { rules: 2, storm: 'cloudburst', yard: 'terrace', bots: 2, seed: 7 };
  const expert = play(request);
  assert.equal(play(request).hash, expert.hash);
  assert.equal(expert.outcome, 'won');
  assert.equal(play({ ...request, bot_skill: 'idle' }).outcome, 'lost');
  assert.match(outputOf(hardyards(['play', '-'], request)), /won: garden[^]*The ferns[^]*The seedlings[^]*The tomatoes/);
});

test('play names what is wrong with a request', () => {
  const rigged = (anchors: string[], area = 20) => ({
    rules: 2,
    rig: { sails: [{ corners: anchors.map((anchor) => ({ anchor, hardware: 'shackle' })), cloth: 'membrane', area, center: [0, 0] }] },
  });
  assertRefused(hardyards(['play', '-'], rigged(['door', 'east-post-low', 'moon'])), /corners\[2\].*moon/);
  assertRefused(hardyards(['play', '-'], rigged(['west-eave-high', 'door', 'east-eave-high'])), /rig: those anchors enclose too little/);
  assertRefused(hardyards(['play', '-'], { ...rigged(['door', 'east-post-low', 'west-post-low']), rules: 1 }), /rig: needs "rules": 2/);
  assertRefused(hardyards(['play', '-'], { rules: 2, bot_skill: 'wizard' }), /bot_skill.*idle.*novice.*expert/);
  assertRefused(hardyards(['play', '-'], { daily: true }), /daily: needs a server/);
});

test("the first release's files and an imported record play under both rules", () => {
  const renamed = (file: string, name: string) => ({ ...JSON.parse(readProjectFile(file)), name });
  const folder = scratchFolder({
    'old.json': renamed('storms/sea-breeze.json', 'old'),
    'record.json': outputOf(hardyards(['storm', 'import', '--name', 'record', '--seconds', '30', 'tests/fixtures/weather/asos.csv'])),
    'yards/plot.json': renamed('storms/yards/terrace.json', 'plot'),
  });
  for (const rules of [1, 2]) {
    for (const storm of ['old', 'record']) {
      const result = play({ rules, storm, yard: 'plot', bots: 2 }, '--storms', folder);
      assert.ok(result.garden > 30, `${storm} under rules ${rules}: ${result.garden}`);
    }
  }
});

/** The sample is 20 s of a processor, which a busy machine or a sanitizer stretches to minutes. */
const SAMPLE_DEADLINE_MS = 1_200_000;

test('a seeded sample bears out the claims that one pair can', () => {
  const output = outputOf(hardyards(['balance', '--storm', 'cloudburst', '--yard', 'backyard', '--rounds', '1'], '', {}, SAMPLE_DEADLINE_MS));
  const verdicts = cellsOf(output).filter(([claim]) => ['1', '2', '4', '5'].includes(claim));
  assert.ok(verdicts.length >= 12, output);
  assert.deepEqual(verdicts.filter((cells) => cells.at(-1) !== 'holds'), []);
});

test("balance prints a rig for a maker's own yard, which play takes as it stands", () => {
  const folder = scratchFolder({
    'gale.json': { ...JSON.parse(readProjectFile('tests/storms/puff.json')), name: 'gale' },
    'yards/mine.json': { ...JSON.parse(readProjectFile('storms/2/yards/hillside.json')), name: 'mine' },
  });
  const output = outputOf(hardyards(['balance', '--storms', folder, '--storm', 'gale', '--yard', 'mine', '--seeds', '1', '--rounds', '1']));
  const [pasted] = /^ {4}\{.*$/m.exec(output) ?? [];
  assert.equal(play(pasted, '--storms', folder).outcome, 'won');
});
