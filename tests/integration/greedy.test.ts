// A server at its default settings, against every kind of greedy visitor at once, and with a class.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { savedResult } from '../support/crashes.ts';
import type { Json } from '../support/http.ts';
import { shortRelease } from '../support/release.ts';
import { QUICK_MATCH, serve } from '../support/server.ts';
import type { Stream } from '../support/stream.ts';
import { LIMITED, times, Visitor } from '../support/visitor.ts';
import { eventually } from '../support/wait.ts';

// The smallest default size: 200 sessions.
const ONE_CORE = [...LIMITED, '--workers', '1'];
const RIGS = ['start', 'default_rig', 'ready'].map((type) => ({ type }));
const PAUSE_MS = 50;

/** Each takes what it can, and gives what it then does without end. */
type Greed = (visitor: Visitor, replay: string) => Promise<() => Promise<unknown>>;

const hoardsSessions: Greed = async (visitor) => {
  const hoard = () => visitor.create({ prep_seconds: 600 });
  await times(60, hoard);
  return hoard;
};

const capturesQuickPlay: Greed = async (visitor) => {
  const leader = await visitor.found();
  await times(2, () => visitor.join(leader.welcome.id));
  return async () => leader.send({ type: 'remove', seat: 3 });
};

const fillsTheDisk: Greed = async (visitor) => async () => {
  const { status, json } = await visitor.create(QUICK_MATCH);
  if (status === 201) {
    (await visitor.join(json.id)).send({ type: 'leave' });
  }
};

const resumesAndFloods: Greed = async (visitor) => {
  const { id, resume } = (await visitor.found({ visibility: 'private' })).welcome;
  return async () => (await visitor.join(id, { resume })).send(...Array(240).fill({ type: 'move', x: 1, z: 0 }));
};

const starvesReaders: Greed = async (visitor, replay) => () => times(30, () => visitor.call(`GET /v1/replays/${replay}`));

const advertises: Greed = async (visitor) => {
  const { id } = (await visitor.found({ storm: 'long-blow-out', autostart: true, heat_seconds: 60 })).welcome;
  await times(3, () => visitor.join(id, { name: 'buy things' }));
  return () => visitor.channel();
};

const cheatsTheBoard: Greed = async (visitor) => {
  const cheat = await visitor.found({ storm: 'sea-breeze', bots: 3, visibility: 'private', listed: true });
  cheat.send(...RIGS);
  await cheat.next({ kind: 'phase', phase: 'weather' });
  return async () => cheat.send(...[1, 2, 3].map((seat) => ({ type: 'remove', seat })));
};

/** As a person does: if quick play's crew throws them out, they try once more. */
async function findCrew(visitor: Visitor): Promise<Stream> {
  const first = await visitor.join(await visitor.quickPlay());
  await eventually(() => first.closeCode ?? first.frame?.tick > first.welcome.tick + 120);
  return first.closeCode ? visitor.join(await visitor.quickPlay()) : first;
}

test('with every greedy visitor at work, an ordinary one plays, finds a crew, watches and reads the board', async (t) => {
  const server = await serve(t, ONE_CORE, {}, shortRelease());
  const replay = (await server.createSession(QUICK_MATCH)).id;
  await savedResult(server, replay);

  const habits = [];
  for (const greed of [capturesQuickPlay, resumesAndFloods, advertises, starvesReaders, fillsTheDisk, ...Array(7).fill(hoardsSessions), cheatsTheBoard]) {
    habits.push(await greed(new Visitor(server.url), replay));
  }
  let isOver = false;
  const greedy = habits.map(async (habit) => {
    for (; !isOver; await sleep(PAUSE_MS)) {
      await habit();
    }
  });
  try {
    const [ordinary, stranger] = [new Visitor(server.url), new Visitor(server.url)];
    const seat = await findCrew(ordinary);
    const company = await findCrew(stranger);
    assert.equal(company.welcome.id, seat.welcome.id);
    seat.send({ type: 'start' });
    await company.next({ kind: 'phase', phase: 'prep' });

    const player = await new Visitor(server.url).found({ storm: 'sea-breeze', visibility: 'private', listed: true });
    player.send(...RIGS);
    const viewer = await ordinary.join(await ordinary.channel(), { role: 'spectator' });
    assert.ok(viewer.welcome.crew.every(({ name }: Json) => name !== 'buy things'));
    await eventually(() => viewer.frame);

    await player.first('saved');
    const board = await ordinary.call('GET /v1/leaderboard');
    assert.deepEqual(board.json.entries.map(({ id }: Json) => id), [player.welcome.id]);
    assert.equal((await ordinary.call(`GET /v1/replays/${player.welcome.id}`)).status, 200);
  } finally {
    isOver = true;
    await Promise.all(greedy);
  }
  assert.equal(await server.stop(), 0);
});

test('a class of 32 behind one address plays, each in a match of their own, and again', async (t) => {
  const school = new Visitor((await serve(t, ONE_CORE)).url);
  await times(32, async () => {
    const pupil = await school.found({ storm: 'puff', heat_seconds: 0 });
    pupil.send(...RIGS);
    await pupil.first('saved');
    assert.equal((await school.call('GET /v1/leaderboard')).status, 200);
    assert.equal((await school.call(`GET /v1/replays/${pupil.welcome.id}`)).status, 200);
    pupil.send({ type: 'rematch' });
    const { id, resume } = await pupil.first('next_session');
    assert.equal((await school.join(id, { resume })).welcome.phase, 'prep');
  });
});
