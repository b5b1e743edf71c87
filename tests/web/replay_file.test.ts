import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readReplay, ReplayError } from '../../client/web/src/replay/replay_file';
import { Reel } from '../../client/web/src/replay/reel';
import { seededRandom } from '../../client/web/src/scene/kit/random';
import { fileOf, fixture, recordsOf } from '../support/replays';

const file = fixture();
const records = recordsOf(file);
const open = (bytes) => readReplay(new Blob([bytes]));
const refuses = (bytes, words) =>
  assert.rejects(open(bytes), (error) => error instanceof ReplayError && words.test(error.message));

function withGreeting(change) {
  const edit = (bytes) => Buffer.from(JSON.stringify(change(JSON.parse(bytes))));
  return fileOf(records.map(({ type, bytes }) => ({ type, bytes: type === 2 ? edit(bytes) : bytes })));
}

test('a replay of format 1 opens, with every event and frame, and plays to its result', async () => {
  const { recording, created } = await open(file);
  assert.ok(Date.parse(created) > 0);
  assert.deepEqual(
    recording.events,
    records.filter(({ type }) => type === 3).map(({ bytes }) => JSON.parse(bytes)),
  );
  assert.equal(recording.runs.flatMap(({ frames }) => frames).length, records.filter(({ type }) => type === 4).length);
  const { match, frame } = new Reel(recording).play(recording.lastTick);
  assert.equal(match.phase, 'results');
  assert.ok(Math.abs(frame.garden - match.result.garden) < 0.2);
});

test('records of an unknown type are skipped', async () => {
  const extended = [...records.slice(0, 9), { type: 200, bytes: Buffer.from('later') }, ...records.slice(9)];
  assert.deepEqual((await open(fileOf(extended))).recording, (await open(file)).recording);
});

test('a file that is cut anywhere, or has any byte changed, is refused', async () => {
  const random = seededRandom('damage');
  // A gzip header has fields that no checksum covers, and that mean nothing.
  const inBody = () => 22 + Math.floor(random() * (file.length - 22));
  for (const size of [9, 12, 13, file.length - 4, file.length - 1, ...Array.from({ length: 10 }, inBody)]) {
    await refuses(file.subarray(0, size), /cut short or damaged/);
  }
  for (const at of [file.length - 1, file.length - 8, ...Array.from({ length: 10 }, inBody)]) {
    await refuses(
      file.map((byte, i) => (i === at ? byte ^ 0xff : byte)),
      /cut short or damaged/,
    );
  }
});

test('other files, newer formats and huge ones each get their own message', async () => {
  await refuses(Buffer.alloc(0), /not a Hard Yards replay/);
  await refuses(Buffer.from('{"type": "frame", "tick": 1}'), /not a Hard Yards replay/);
  await refuses(fileOf(records, 2), /newer Hard Yards.*format 2/);
  await refuses(fileOf([{ type: 9, bytes: Buffer.alloc(65 << 20) }]), /limit of 64 MiB/);
});

test('a file with a good checksum but no match in it is refused', async () => {
  for (const missing of [2, 3, 4]) {
    await refuses(fileOf(records.filter(({ type }) => type !== missing)), /damaged/);
  }
  await refuses(
    withGreeting((greeting) => ({ ...greeting, yard: null })),
    /damaged/,
  );
  await refuses(
    withGreeting((greeting) => ({
      ...greeting,
      yard: { ...greeting.yard, fence: { center: [0, 0], size: [1e9, 1e9] } },
    })),
    /damaged/,
  );
});
