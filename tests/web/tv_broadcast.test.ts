// A viewer's feed on a made-up clock, with the kept replay as its stream and its broadcast.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { ApiError } from '../../client/web/src/net/api';
import { FrameDecoder } from '../../client/web/src/protocol/frame_decoder';
import { LiveFeed } from '../../client/web/src/tv/live_feed';
import { atEnd } from '../support/ending.ts';
import { contentsOf, longFixture, recordsOf } from '../support/replays';
import { fakeTimers } from '../support/timers';

const STEP_MS = 1000 / 30;

const decoder = new FrameDecoder();
const all = recordsOf(longFixture());
const greeting = all.find(({ type }) => type === 2);
const timed = all
  .filter(({ type }) => type === 3 || type === 4)
  .map((record) => ({ ...record, ...(record.type === 4 ? { tick: decoder.decode(record.bytes).tick } : JSON.parse(record.bytes)), type: record.type }));
const eventsUpTo = (tick) => timed.filter((each) => each.type === 3 && each.tick <= tick).map(({ bytes }) => JSON.parse(bytes));
const bufferOf = (records) => Uint8Array.from(contentsOf(records)).buffer;

/** The match is at `startTick`, and the index that a viewer gets is up to a second old. */
function studio(t, startTick, byBroadcast = false) {
  const set = { tick: startTick, now_ms: 0, isDown: false, epoch: 1, rewinds: [], sockets: 0, checkIns: [], fetched: [], edges: [], oneIn: 1 };
  const clock = fakeTimers(t);
  t.mock.method(performance, 'now', () => set.now_ms);
  const socket = { send() {}, close: () => set.sockets-- };
  const answer = async (value) => (set.isDown ? Promise.reject(new ApiError('unreachable', '')) : value);
  const network = {
    open: () => (set.sockets++, socket),
    index: () => {
      const latest = Math.floor((set.tick - ((set.tick * 7) % 61)) / 60) - 1;
      return answer({ epoch: set.epoch, first: 0, latest, advised: true, one_in: set.oneIn, rewinds: set.rewinds, notices: [] });
    },
    records(_, epoch, name) {
      const piece = parseInt(name);
      set.fetched.push(`${epoch}/${name}`);
      const past = [greeting, ...timed.filter(({ type, tick }) => type === 3 && tick < 60 * piece)];
      return answer(bufferOf(name.endsWith('past') ? past : timed.filter(({ tick }) => Math.floor(tick / 60) === piece)));
    },
    checkIn: (_, checkIn) => answer(set.checkIns.push(checkIn)),
  };
  const feed = new LiveFeed('id', network, { connected() {}, rewound() {} }, byBroadcast);
  atEnd(t, () => feed.dispose());
  const say = (message) => socket.onmessage?.({ data: JSON.stringify(message) });
  if (!byBroadcast) {
    [{ ...JSON.parse(greeting.bytes), epoch: 1, seq: 0 }, ...eventsUpTo(startTick - 1)].forEach(say);
  }
  const run = async (seconds) => {
    for (let step = 0; step < 30 * seconds; step++) {
      for (const { type, bytes } of timed.filter(({ tick }) => tick === set.tick || tick === set.tick + 1)) {
        socket.onmessage?.({ data: type === 4 ? bytes : String(bytes) });
      }
      set.tick += 2;
      set.now_ms += STEP_MS;
      clock.tick(STEP_MS);
      await settle();
      set.edges.push(feed.edge(set.now_ms));
      feed.playhead?.advance(STEP_MS, set.edges.at(-1));
    }
  };
  return Object.assign(set, { feed, say, run });
}

test('a viewer changes over from the stream with no jump and no stall, about 3 s behind, and misses nothing', async (t) => {
  const set = studio(t, 60);
  await set.run(2);
  set.say({ type: 'audience', viewers: 1000, reactions: {}, broadcast: true });
  await set.run(40);
  const steps = set.edges.slice(10).map((edge, i) => edge - set.edges[i + 9]);
  assert.ok(Math.min(...steps) > 1.3 && Math.max(...steps) < 2.4, `steps from ${Math.min(...steps)} to ${Math.max(...steps)} ticks`);
  const behind_s = (set.tick - set.edges.at(-1)) / 60;
  assert.ok(set.sockets === 0 && behind_s > 2 && behind_s < 4, `${behind_s} s behind`);
  const { recording } = set.feed.playhead;
  assert.deepEqual(recording.events.filter(({ tick }) => tick <= recording.lastTick), eventsUpTo(recording.lastTick));
  assert.equal(recording.runs.flatMap(({ frames }) => frames).length, (recording.lastTick - 60) / 2 + 1);
});

test('a latecomer goes back to the start, and waits there while the server is away', async (t) => {
  const set = studio(t, 1200);
  await set.run(1);
  const { playhead } = set.feed;
  assert.deepEqual([playhead.recording.firstTick, set.fetched], [0, []]);
  set.isDown = true;
  playhead.seek(0);
  await set.run(2);
  assert.deepEqual([playhead.tick, playhead.stalled], [0, true]);
  set.isDown = false;
  await set.run(4);
  const { frame } = playhead.advance(0, playhead.end);
  assert.ok(playhead.tick > 120 && Math.abs(frame.tick - playhead.tick) < 0.01);
  assert.ok(new Set(set.fetched).size < 12, 'only what is about to be shown');
});

test('a paused viewer keeps their place when the server takes the match back', async (t) => {
  const set = studio(t, 600, true);
  await set.run(5);
  set.feed.playhead.togglePause();
  const { tick } = set.feed.playhead;
  await set.run(5);
  set.isDown = true;
  await set.run(3);
  const cut = set.feed.playhead.recording.lastTick - 70;
  Object.assign(set, { isDown: false, epoch: 2, tick: cut, rewinds: [{ epoch: 2, tick: cut, seq: eventsUpTo(cut).length }] });
  await set.run(6);
  const { playhead } = set.feed;
  assert.deepEqual([playhead.tick, playhead.paused, set.fetched.includes(`2/${Math.floor(cut / 60)}`)], [tick, true, true]);
  assert.deepEqual(playhead.recording.events.map(({ seq }) => seq), playhead.recording.events.map((_, i) => i + 1));
});

test('a viewer checks in every 10 s and for each reaction, but only if they are in the sample', async (t) => {
  t.mock.method(Math, 'random', () => 6 / 2 ** 30);
  const set = studio(t, 300, true);
  await set.run(15);
  set.feed.react('gasp');
  set.oneIn = 4;
  await set.run(15);
  set.feed.react('clap');
  assert.deepEqual(set.checkIns.map(({ reaction }) => reaction), [undefined, undefined, 'gasp']);
});

test('viewers who come at different times agree on when the result came', async (t) => {
  const set = studio(t, 60);
  await set.run(1);
  const began_ms = set.now_ms - 60_000;
  for (const late_ms of [1500, 20, 300]) {
    await set.run(2);
    set.say({ type: 'audience', viewers: 2, reactions: {}, since_result: ((set.now_ms - late_ms - began_ms) * 60) / 1000 });
  }
  assert.ok(Math.abs(set.feed.result_ms - began_ms - 20) < 1);
});
