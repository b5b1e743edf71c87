// A crew, through drops, removals, rematches and restarts.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { hardyards, outputOf } from '../support/cli.ts';
import { Cluster } from '../support/cluster.ts';
import { download } from '../support/crashes.ts';
import { crewOf, drop, followLink, followRematch, latest, leaderOf, namesOf, newProfile, playOut, profileOf, rematch, sessionOf, SHORT, startStorm } from '../support/crew.ts';
import { atEnd } from '../support/ending.ts';
import { call, type Json } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { live, serveReleasedStore } from '../support/released_store.ts';
import { serve, type Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

/** Any text is a key. With no profile behind it, it only tells one person from another. */
const person = (name: string) => ({ name, profile: `the key of ${name}` });

async function gather(server: Server, names: string[], options: object = {}) {
  const { code } = await server.createSession({ ...SHORT, ...options });
  const players: Stream[] = [];
  for (const name of names) {
    players.push(await followLink(server, code, person(name)));
  }
  return { code, players };
}

async function ticksPass(watcher: Stream, ticks: number) {
  const { tick } = await eventually(() => watcher.frame);
  await eventually(() => watcher.frame.tick >= tick + ticks);
}

const whereabouts = async (server: Server, id: string) => (await call(server.url, `GET /v1/crews/${id}`)).json;

describe('a crew', { concurrency: true }, () => {
  for (const rules of [1, 2]) {
    test(`under rules ${rules}, neither a reload nor a rematch starts the storm without someone`, async (t) => {
      const server = await serve(t);
      const { code, players: [ann, bob] } = await gather(server, ['Ann', 'Bob'], { rules });
      ann.send({ type: 'start' }, { type: 'ready' });
      await eventually(() => crewOf(bob)[0].ready);
      await drop(bob);
      await ticksPass(ann, 60);
      assert.equal(ann.frame.phase, 'prep');
      const bobAgain = await followLink(server, code, { resume: bob.welcome.resume });
      await playOut(bobAgain, ann);

      [ann, bobAgain].forEach((player) => player.send({ type: 'rematch' }));
      const first = await followRematch(server, ann);
      first.send({ type: 'ready' });
      await ticksPass(first, 60);
      assert.equal(first.frame.phase, 'prep');
      (await followRematch(server, bobAgain)).send({ type: 'ready' });
      await first.next({ kind: 'phase', phase: 'weather' });
    });
  }

  test('a lobby waits for its host past the grace, and once it has closed its code opens another', async (t) => {
    const server = await serve(t, ['--grace-seconds', '2']);
    const { code, players: [host] } = await gather(server, ['Host'], { yard: 'terrace' });
    const watcher = await Stream.join(server.url, host.welcome.id, { role: 'spectator' }, PACKED);
    await drop(host);
    await ticksPass(watcher, 3 * 60);
    const back = await followLink(server, code, { resume: host.welcome.resume });
    assert.deepEqual([back.welcome.id, leaderOf(back)], [host.welcome.id, 'Host']);

    const { id: crew } = await back.first('crew_info');
    back.send({ type: 'leave' });
    await watcher.closed();
    assert.deepEqual(await whereabouts(server, crew), { id: crew, session: null, last_match: null });
    const sessions = new Set(await Promise.all([1, 2, 3, 4].map(() => sessionOf(server, code))));
    assert.equal(sessions.size, 1);
    const friend = await followLink(server, code, person('Friend'));
    const { phase, yard, visibility, rules } = friend.welcome;
    assert.deepEqual([phase, yard.name, visibility, rules, leaderOf(friend)], ['lobby', 'terrace', 'private', 2, 'Friend']);
    await followLink(server, code, person('Host'));
    await eventually(() => leaderOf(friend) === 'Host');
  });

  test('one code and one watch link lead to every rematch, and a latecomer is taken along', async (t) => {
    const server = await serve(t);
    const { code, players: [ann] } = await gather(server, ['Ann']);
    const first = await playOut(ann);
    assert.equal((await followLink(server, code)).welcome.code, 'session_over');
    const late = await followLink(server, code, person('Late'));
    assert.deepEqual([late.welcome.role, late.welcome.result.hash], ['player', first.hash]);

    const [next] = await rematch(server, ann, late);
    assert.deepEqual([next.welcome.code, namesOf(next), leaderOf(next)], [code, ['Ann', 'Late'], 'Ann']);
    assert.equal(await sessionOf(server, code), next.welcome.id);
    const { id } = await ann.first('crew_info');
    assert.equal((await Stream.join(server.url, id, { role: 'spectator' })).welcome.id, next.welcome.id);
    for (const link of [id, first.id]) {
      assert.deepEqual(await whereabouts(server, link), { id, session: next.welcome.id, last_match: first.id });
    }
  });

  test('someone who was removed stays out: by token, by profile, by quick play and after a restart', async (t) => {
    const server = await serve(t);
    const { code, players: [leader, pest, absent] } = await gather(server, ['Leader', 'Pest', 'Absent'], { visibility: 'public' });
    await drop(absent);
    leader.send({ type: 'remove', seat: 1 }, { type: 'remove', seat: 2 });
    assert.equal(await pest.closed(), 4001);
    await playOut(leader);
    await rematch(server, leader);
    await server.restart('SIGKILL');
    assert.equal((await followLink(server, code, { resume: absent.welcome.resume })).welcome.code, 'bad_resume');
    for (const hello of [person('Pest'), person('Absent')]) {
      assert.equal((await followLink(server, code, hello)).welcome.code, 'removed');
    }
    await followLink(server, code, person('Leader'));
    assert.notEqual((await call(server.url, 'POST /v1/quick-play', { rules: 2 })).json.code, code);
  });

  test('your own seat never locks you out, and two tabs are two players', async (t) => {
    const server = await serve(t);
    const { code, players } = await gather(server, ['Ann', 'Bob', 'Bob', 'Cy']);
    assert.deepEqual(namesOf(players[3]), ['Ann', 'Bob', 'Bob 2', 'Cy']);
    await drop(players[0]);
    await eventually(() => crewOf(players[3])[0].away);
    assert.equal((await followLink(server, code, person('Dee'))).welcome.code, 'session_full');
    const ann = await followLink(server, code, person('Ann'));
    assert.deepEqual([ann.welcome.seat, leaderOf(ann)], [0, 'Ann']);
    assert.notEqual(ann.welcome.resume, players[0].welcome.resume);
  });

  test('the results and their seats come back after kill -9, and after that the rematch keeps the rig', async (t) => {
    const server = await serve(t);
    const { code, players } = await gather(server, ['Ann', 'Bob']);
    const { id, hash } = await playOut(...players);
    await server.restart('SIGKILL');
    const back = await Promise.all([
      Stream.join(server.url, id, { resume: players[0].welcome.resume }, PACKED),
      followLink(server, code, person('Bob')),
    ]);
    assert.deepEqual(back.map(({ welcome }) => [welcome.id, welcome.seat, welcome.result.hash]), [[id, 0, hash], [id, 1, hash]]);
    assert.equal((await back[0].first('saved')).saved, true);
    const next = await rematch(server, ...back);
    assert.deepEqual(next[0].welcome.rig.corners, players[0].events.findLast(({ rig }) => rig)?.rig.corners);
    await server.restart();
    await assert.rejects(Stream.open(server.url, id), /404/);
  });

  test('someone who is offline from mid-storm to the end keeps their place in the result, alone or not', async (t) => {
    const server = await serve(t, ['--grace-seconds', '1']);
    const profile = await newProfile(server);
    const { id, code } = await server.createSession({ ...SHORT, heat_seconds: 4 });
    const player = await followLink(server, code, { name: 'Gone', profile });
    await startStorm(player);
    await drop(player);
    const { result } = await eventually(async () => {
      const { json } = await call(server.url, `GET /v1/sessions/${id}`);
      return json.result?.saved && json;
    });
    assert.deepEqual([result.outcome, result.players.map(({ name }: Json) => name)], ['won', ['Gone']]);
    assert.equal((await profileOf(server, profile)).matches[0].id, id);
  });

  test('the vote counts those who are there, and a change of storm is shown and put to the others again', async (t) => {
    const server = await serve(t);
    const { players: [ann, bob, cy, dee] } = await gather(server, ['Ann', 'Bob', 'Cy', 'Dee']);
    ann.send({ type: 'bots', count: 2 });
    await eventually(() => latest(bob, 'crew_info')?.bots === 2);
    await playOut(ann, bob, cy, dee);
    cy.send({ type: 'leave' });
    await Promise.all([cy.closed(), drop(dee)]);
    ann.send({ type: 'rematch' });
    await eventually(() => String(latest(bob, 'rematch')?.voters) === '0,1');
    bob.send({ type: 'rematch', storm: 'squall' });
    const { seats, chosen_by } = await ann.next({ type: 'rematch', storm: 'squall' });
    assert.deepEqual([seats, chosen_by], [[1], 'Bob']);
    const [next] = await rematch(server, ann, bob);
    assert.equal(next.welcome.storm.name, 'squall');
  });

  test('names are never blank or alike, can be changed, and the replay still verifies', async (t) => {
    const server = await serve(t);
    const { id, code } = await server.createSession(SHORT);
    const players: Stream[] = [];
    for (const name of ['Sam', ' s\u200bAM ', '\u00a0\u3164', '\u200eZoe\u0308']) {
      players.push(await followLink(server, code, { name }));
    }
    assert.deepEqual(namesOf(players[3]), ['Sam', 'sAM 2', 'Player 3', 'Zoë']);
    players[2].send({ type: 'name', name: 'ＳＡＭ', look: 5 });
    await eventually(() => namesOf(players[0])[2] === 'ＳＡＭ 3' && String(latest(players[0], 'crew_info').looks) === '0,0,5,0');
    await playOut(...players);
    outputOf(hardyards(['replay', 'verify', '-'], await download(server, id)));
    assert.equal((await players[0].refusal({ type: 'name', name: 'Other' })).code, 'wrong_phase');
  });

  test('a lobby of the first release becomes a crew, with the code that it had', async (t) => {
    const server = await serveReleasedStore(t);
    const { id, code, resume } = live.lobby;
    const player = await Stream.join(server.url, id, { resume }, PACKED);
    const crew = await player.first('crew_info');
    player.send({ type: 'leave' });
    await eventually(async () => (await whereabouts(server, crew.id)).session === null);
    await server.restart();
    const { welcome } = await followLink(server, code);
    assert.deepEqual([welcome.phase, welcome.rules, welcome.code], ['lobby', 1, code]);
  });

  test('on a cluster, friends who come back through different nodes meet at their results', async (t) => {
    const nats = await Nats.start();
    const cluster = await Cluster.start(t, nats, 3, ['--cluster-lease-seconds', '5']);
    atEnd(t, () => nats.dispose());
    const [owner, ...others] = cluster.nodes;
    const { id, code } = await owner.createSession(SHORT);
    const keys = await Promise.all(others.map((node) => newProfile(node)));
    const meet = () => Promise.all(others.map((node, i) => followLink(node, code, { profile: keys[i] })));
    const players = await meet();
    const { hash } = await playOut(...players);
    await owner.stop('SIGKILL');
    await Promise.all(others.map((node) => eventually(async () => (await whereabouts(node, id)).session === null)));
    const back = await meet();
    assert.deepEqual(back.map(({ welcome }) => [welcome.id, welcome.seat, welcome.result.hash]), players.map(({ welcome }) => [id, welcome.seat, hash]));
    const second = await playOut(...(await rematch(others[0], ...back)));
    assert.deepEqual((await profileOf(others[0], keys[1])).matches.map((match: Json) => match.id), [second.id, id]);
  });
});
