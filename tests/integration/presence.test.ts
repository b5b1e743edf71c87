// People who do nothing, and lines that go quiet.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Cluster } from '../support/cluster.ts';
import { atEnd } from '../support/ending.ts';
import type { Json } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { serve } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const crewOf = (stream: Stream): Json[] => stream.events.findLast(({ kind }) => kind === 'crew')?.crew ?? [];

/** The player sends one move, as released clients do, and then neither reads nor answers. */
async function assertHaltsAndWalksOn(player: Stream, watcher: Stream) {
  const walker = (frame: Json) => frame.players.find(({ seat }: Json) => seat === player.welcome.seat);
  player.send({ type: 'move', x: -0.6, z: 0, id: 7 });
  player.socket.pause();
  const halted = await eventually(() => watcher.frames.find((frame) => walker(frame)?.ack === 7 && walker(frame).pose === 'stand'));
  const setOff = watcher.frames.find((frame) => walker(frame)?.ack === 7);
  player.socket.resume();
  await eventually(() => walker(watcher.frame).x < walker(halted).x - 4);
  return halted.tick - setOff.tick;
}

describe('presence', { concurrency: true }, () => {
  test('a player whose line goes quiet stands still within half a second, and walks on when it is back', async (t) => {
    const server = await serve(t);
    const { id } = await server.createSession();
    const [player, watcher] = [await Stream.join(server.url, id), await Stream.join(server.url, id, {}, PACKED)];
    const ticks = await assertHaltsAndWalksOn(player, watcher);
    assert.ok(ticks <= 30, `${ticks} ticks`);
  });

  test('so does one who plays through another node', async (t) => {
    const nats = await Nats.start();
    const { nodes } = await Cluster.start(t, nats, 2);
    atEnd(t, () => nats.dispose());
    const { id } = await nodes[0].createSession();
    await assertHaltsAndWalksOn(await Stream.join(nodes[1].url, id), await Stream.join(nodes[0].url, id, {}, PACKED));
  });

  test('a silent leader is shown as away, then stops leading, and then loses the seat', async (t) => {
    const server = await serve(t, ['--grace-seconds', '12']);
    const { id } = await server.createSession();
    const [leader, second] = [await Stream.join(server.url, id), await Stream.join(server.url, id, {}, PACKED)];
    leader.send({ type: 'call', call: 'thanks' });
    leader.socket.pause();
    const lastWord = await second.first('call');
    const crewEvent = (matches: (crew: Json[]) => boolean) => eventually(() => second.events.find(({ crew }) => crew && matches(crew)), 60_000);
    const away = await crewEvent((crew) => crew[0].away && crew[0].leader);
    const passed = await crewEvent((crew) => crew[0].away && crew[1].leader);
    const freed = await crewEvent((crew) => crew.length === 1);
    assert.ok(away.tick < passed.tick && passed.tick < freed.tick && freed.tick < lastWord.tick + 18 * 60);
    leader.socket.terminate();
  });

  test('an idle leader is warned, may answer, and otherwise loses the seat to those who are ready', async (t) => {
    const server = await serve(t, ['--inactive-seconds', '15']);
    const { id } = await server.createSession({ visibility: 'public' });
    const [leader, stranger] = [await Stream.join(server.url, id), await Stream.join(server.url, id, {}, PACKED)];
    const fidget = setInterval(() => stranger.send({ type: 'hop' }), 500);
    atEnd(t, () => clearInterval(fidget));
    assert.match((await leader.next({ code: 'idle' })).message, /5 s/);
    leader.send({ type: 'hop' });
    assert.equal(await leader.closed(), 1000);
    assert.deepEqual(leader.messages.filter(({ type }) => type === 'error').map(({ code }) => code), ['idle', 'idle', 'idle_too_long']);
    await eventually(() => crewOf(stranger).length === 1 && crewOf(stranger)[0].leader);
  });

  test('a public lobby starts on a countdown once someone is ready, and a private one waits', async (t) => {
    const server = await serve(t);
    const readyBehindAnIdler = async (visibility: string) => {
      const { id, code } = await server.createSession({ visibility });
      await Stream.join(server.url, id, { code }, PACKED);
      const player = await Stream.join(server.url, id, { code }, PACKED);
      player.send({ type: 'ready' });
      return player;
    };
    const [friend, stranger] = [await readyBehindAnIdler('private'), await readyBehindAnIdler('public')];
    await stranger.next({ type: 'countdown' });
    stranger.send({ type: 'ready', ready: false });
    await stranger.next({ type: 'countdown', seconds: null });
    const from = stranger.frame.tick;
    stranger.send({ type: 'ready' });
    const prep = await stranger.next({ kind: 'phase', phase: 'prep' });
    assert.ok(prep.tick >= from + 20 * 60);
    await stranger.next({ type: 'countdown', seconds: 1 });
    assert.equal(friend.frame.phase, 'lobby');
  });
});
