import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FrameDecoder, isKeyframe } from '../../client/web/src/protocol/frame_decoder';
import { Reel } from '../../client/web/src/replay/reel';
import { LiveFeed } from '../../client/web/src/tv/live_feed';
import { atEnd } from '../support/ending.ts';
import { fixture, recordsOf } from '../support/replays';

const bytesOf = (wanted) => recordsOf(fixture()).flatMap(({ type, bytes }) => (type === wanted ? [bytes] : []));
const welcome = { ...JSON.parse(bytesOf(2)[0]), type: 'welcome', epoch: 1, seq: 0 };
const events = bytesOf(3).map((bytes) => JSON.parse(bytes));
const packed = bytesOf(4);
const decoder = new FrameDecoder();
const frames = packed.map((bytes) => decoder.decode(bytes));
const keyframes = packed.flatMap((bytes, i) => (isKeyframe(bytes) ? [i] : []));

function tuneIn(t) {
  const sent = [];
  const socket = { send: (text) => sent.push(JSON.parse(text)), close() {} };
  const listener = { connected() {}, rewound() {} };
  const feed = new LiveFeed('id', { open: () => socket }, listener);
  atEnd(t, () => feed.dispose());
  const say = (...messages) => messages.forEach((message) => socket.onmessage({ data: JSON.stringify(message) }));
  const stream = (from, to) => packed.slice(from, to).forEach((data) => socket.onmessage({ data }));
  socket.onopen();
  say(welcome);
  return { feed, say, stream, sent };
}

test('it asks for every event, and a stream that repeats its last keyframe leaves one unbroken recording', (t) => {
  const { feed, stream, sent } = tuneIn(t);
  assert.deepEqual(sent, [{ type: 'hello', role: 'spectator', last_seq: 0 }]);
  stream(0, keyframes[1] + 10);
  stream(keyframes[1], keyframes[3]);
  const { recording } = feed.playhead;
  assert.equal(recording.runs.flatMap((run) => run.frames).length, keyframes[3]);
  const reel = new Reel(recording);
  for (const { tick, nodes } of frames.slice(0, keyframes[3])) {
    assert.deepEqual(reel.frameAt(tick).nodes, nodes);
  }
});

test('what a recovered server takes back is forgotten', (t) => {
  const { feed, say, stream } = tuneIn(t);
  say(...events.slice(0, 5));
  stream(0, keyframes[4]);
  const { tick } = frames[keyframes[2]];
  say({ type: 'rewind', epoch: 2, tick, seq: 3 });
  stream(keyframes[2], keyframes[2] + 1);
  const { recording } = feed.playhead;
  assert.deepEqual(recording.events, events.slice(0, 3));
  assert.deepEqual([recording.runs.length, recording.lastTick, feed.edge(performance.now())], [3, tick, tick]);
});

test('a match that is over shows its result even if no frame comes', (t) => {
  const { feed, say } = tuneIn(t);
  say(...events);
  assert.deepEqual(feed.playhead.advance(0, feed.edge(0)).match.result, events.at(-1).result);
});
