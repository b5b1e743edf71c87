import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readProjectFile } from '../support/cli.ts';
import { admin, call, TOKEN } from '../support/http.ts';
import { PUFF, shortRelease } from '../support/release.ts';
import { serve } from '../support/server.ts';
import { Stream } from '../support/stream.ts';

// As the first release dealt them.
const DEALT = [
  ['2026-01-01', 'sea-breeze', 'backyard'],
  ['2026-01-02', 'cloudburst', 'homestead'],
  ['2026-01-10', 'brickfielder', 'backyard'],
  ['2026-01-18', 'southerly-buster', 'terrace'],
  ['2026-02-02', 'isaias', 'terrace'],
  ['2025-12-30', 'cyclone', 'homestead'],
  ['2025-12-31', 'east-coast-low', 'terrace'],
];

async function assertDealt(url: string) {
  for (const [day, storm, yard] of DEALT) {
    const { json } = await call(url, `GET /v1/daily?day=${day}`);
    assert.deepEqual([json.storm, json.yard], [storm, yard], day);
  }
}

test("an operator's files change no day's storm, and today's is played as it was shipped", async (t) => {
  const server = await serve(t, ['--admin-token', TOKEN, '--storms', '']);
  await assertDealt(server.url);
  for (const [, name] of DEALT) {
    assert.equal((await admin(server.url, 'POST /storms', { ...PUFF, name })).status, 200);
  }
  await assertDealt(server.url);
  const { welcome } = await Stream.join(server.url, (await server.createSession({ daily: true })).id);
  const { storm } = (await call(server.url, `GET /v1/daily?day=${welcome.day}`)).json;
  const shipped = JSON.parse(readProjectFile(`storms/${storm}.json`));
  assert.deepEqual([welcome.storm.name, welcome.storm.seconds, welcome.ranked], [storm, shipped.seconds, true]);
});

test('shipping more storms changes no day', async (t) => {
  const server = await serve(t, [], {}, shortRelease({ 'storms/another.json': { ...PUFF, name: 'another' } }));
  await assertDealt(server.url);
});
