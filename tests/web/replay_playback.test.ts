import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FrameDecoder } from '../../client/web/src/protocol/frame_decoder';
import { marksOf } from '../../client/web/src/replay/marks';
import { Playhead } from '../../client/web/src/replay/playhead';
import { Reel } from '../../client/web/src/replay/reel';
import { readReplay } from '../../client/web/src/replay/replay_file';
import { seededRandom } from '../../client/web/src/scene/kit/random';
import { fixture, recordsOf } from '../support/replays';

const decoder = new FrameDecoder();
const frames = recordsOf(fixture())
  .filter(({ type }) => type === 4)
  .map(({ bytes }) => decoder.decode(bytes));
const open = async () => (await readReplay(new Blob([fixture()]))).recording;

test('seeking in any order gives the frames that decoding from the start does', async () => {
  const reel = new Reel(await open());
  const random = seededRandom('seek');
  for (let i = 0; i < 200; i++) {
    const expected = frames[Math.floor(random() * frames.length)];
    const { tick, nodes, corners, garden } = reel.frameAt(expected.tick);
    assert.deepEqual(
      [tick, nodes, corners, garden],
      [expected.tick, expected.nodes, expected.corners, expected.garden],
    );
  }
});

test('times between frames are blended, across a keyframe too', async () => {
  const recording = await open();
  const index = frames.findIndex(({ tick }) => tick === recording.runs.at(-2).tick);
  const [before, after] = frames.slice(index - 1);
  const { nodes } = new Reel(recording).frameAt((before.tick + after.tick) / 2);
  assert.ok(nodes.length > 0);
  nodes.forEach((value, i) => assert.ok(Math.abs(value - (before.nodes[i] + after.nodes[i]) / 2) < 1e-5));
});

test('a malformed delta costs the picture only up to the next keyframe', async () => {
  const recording = await open();
  recording.runs[1].frames[3] = Uint8Array.of(2);
  const reel = new Reel(recording);
  for (const { tick } of frames.slice(0, 90)) {
    assert.equal(reel.frameAt(tick).tick, tick);
  }
  assert.deepEqual(reel.frameAt(frames[70].tick).nodes, frames[70].nodes);
});

test('playing gives each event once, at any speed, and seeking gives none', async () => {
  const recording = await open();
  const playhead = new Playhead(recording, false, recording.firstTick);
  const later = recording.events.filter(({ tick }) => tick > recording.firstTick);
  for (const speed of [0.5, 4]) {
    playhead.seek(0);
    playhead.setSpeed(speed);
    const seen = [];
    let steps = 0;
    for (; !playhead.isOver; steps++) {
      seen.push(...playhead.advance(100, recording.lastTick).events);
    }
    assert.deepEqual(seen, later);
    assert.equal(steps, Math.ceil((recording.lastTick - recording.firstTick) / (6 * speed)));
  }
  playhead.seek(recording.lastTick - 60);
  const { match, events } = playhead.advance(0, recording.lastTick);
  assert.deepEqual([match.phase, match.result, events], ['weather', undefined, []]);
});

test('a live playhead falls behind when paused or slowed, and is live again on catching up', async () => {
  const playhead = new Playhead(await open(), true, 60);
  let edge = 60;
  const second = () => playhead.advance(1000, (edge += 60));
  second();
  assert.deepEqual([playhead.tick, playhead.live], [120, true]);
  playhead.togglePause();
  second();
  assert.deepEqual([playhead.tick, playhead.live], [120, false]);
  playhead.togglePause();
  second();
  assert.deepEqual([playhead.tick, playhead.live], [180, false]);
  playhead.setSpeed(2);
  second();
  assert.deepEqual([playhead.tick, playhead.live, playhead.speed], [300, true, 1]);
  playhead.setSpeed(0.5);
  second();
  assert.deepEqual([playhead.tick, playhead.live], [330, false]);
  playhead.goLive();
  assert.deepEqual([playhead.tick, playhead.live, playhead.speed], [360, true, 1]);
});

test('the timeline marks the start of the storm apart from the hot spell, and names a blow-out’s corner', () => {
  const weather = { kind: 'phase', phase: 'weather', tick: 100 };
  assert.deepEqual(
    marksOf({ ...weather, storm_starts: 1000 }).map(({ tick }) => tick),
    [100, 1000],
  );
  assert.deepEqual(
    marksOf({ ...weather, storm_starts: 100 }).map(({ tick }) => tick),
    [100],
  );
  assert.deepEqual(marksOf({ kind: 'break', tick: 7, corner: 2 }), [
    { tick: 7, kind: 'break', title: 'Corner C blows out', sign: 'C' },
  ]);
  assert.deepEqual(marksOf({ kind: 'from_a_later_release', tick: 7 }), []);
});
