// Which matches rank, and which are kept.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { savedResult } from '../support/crashes.ts';
import { call, type Json } from '../support/http.ts';
import { shortRelease } from '../support/release.ts';
import { QUICK_MATCH, serve } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';

const RIGS = ['start', 'default_rig', 'ready'];

test('a match ranks and is kept only if a person played it, with one crew throughout', async (t) => {
  const server = await serve(t, [], {}, shortRelease());
  const play = async (request: object, inputs: string[], inWeather: (player: Stream, friend: Stream) => unknown = () => undefined, withFriend = false) => {
    const { id } = await server.createSession({ storm: 'sea-breeze', ...request });
    const player = await Stream.join(server.url, id, { last_seq: 0 }, PACKED);
    const friend = withFriend ? await Stream.join(server.url, id, {}, PACKED) : player;
    player.send(...inputs.map((type) => ({ type })));
    if (withFriend) {
      await friend.next({ kind: 'phase', phase: 'prep' });
      friend.send({ type: 'ready' });
    }
    await player.next({ kind: 'phase', phase: 'weather' });
    await inWeather(player, friend);
    return { id, ...(await savedResult(server, id)) };
  };
  const matches = await Promise.all([
    play({ bots: 3 }, RIGS),
    play({ bots: 3 }, ['start', 'ready'], (player) => player.send({ type: 'move', x: 1, z: 0 })),
    play({ bots: 3 }, RIGS, (player) => player.send(...[1, 2, 3].map((seat) => ({ type: 'remove', seat })))),
    play({}, RIGS, (_, friend) => friend.send({ type: 'leave' }), true),
    play({ bots: 3 }, ['start', 'ready']),
    play({ ...QUICK_MATCH, heat_seconds: 10 }, [], (player) => player.send({ type: 'hop' }, { type: 'leave' })),
  ]);
  const [sat, left] = matches.slice(-2);
  assert.deepEqual(matches.map(({ ranked }) => ranked), [true, true, false, false, false, false]);
  const { entries } = (await call(server.url, 'GET /v1/leaderboard')).json;
  assert.deepEqual(entries.map((entry: Json) => entry.crew_size), [4, 4]);

  await server.stop();
  const expiring = execFileSync('sqlite3', [path.join(server.data, 'hardyards.db'), 'SELECT id FROM matches WHERE bots_only'], { encoding: 'utf8' });
  assert.deepEqual(expiring.trim().split('\n').sort(), [sat.id, left.id].sort());
});

test('under rules 2 a match ranks only if its crew is the size that its beds, budget and hazards are for', async (t) => {
  const server = await serve(t, [], {}, shortRelease());
  const play = async (inPrep: (player: Stream) => unknown, inWeather: (id: string) => unknown = () => undefined) => {
    const { id } = await server.createSession({ rules: 2, storm: 'sea-breeze', bots: 2 });
    const player = await Stream.join(server.url, id, {}, PACKED);
    player.send({ type: 'start' });
    await player.next({ kind: 'phase', phase: 'prep' });
    await inPrep(player);
    player.send({ type: 'ready' });
    await player.next({ kind: 'phase', phase: 'weather' });
    player.send({ type: 'hop' });
    await inWeather(id);
    return (await savedResult(server, id)).ranked;
  };
  const dismissBots = (player: Stream) => player.send({ type: 'bots', count: 0 });
  const ranked = await Promise.all([
    play(() => undefined),
    play(dismissBots),
    play((player) => (player.send({ type: 'spares', count: 0 }), dismissBots(player))),
    play(dismissBots, (id) => Stream.join(server.url, id, {}, PACKED)),
  ]);
  assert.deepEqual(ranked, [true, true, false, false], 'three; one; one with the rig of three; two with the beds of one');
  const { entries } = (await call(server.url, 'GET /v1/leaderboard?rules=2')).json;
  assert.deepEqual(entries.map((entry: Json) => entry.crew_size).sort(), [1, 3]);
});
