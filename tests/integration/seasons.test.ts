// Seasons, through votes, crashes, absences and a lost node, and checked as a chain.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { assertRefused, outputOf, scratchFolder } from '../support/cli.ts';
import { Cluster } from '../support/cluster.ts';
import { download } from '../support/crashes.ts';
import { drop, followLink, followRematch, latest, namesOf, newProfile, playOut, profileOf } from '../support/crew.ts';
import { atEnd } from '../support/ending.ts';
import { admin, call, type Json, TOKEN } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { beginSeason, DELUGE, programWith, seasonOf, SQUALL } from '../support/season.ts';
import { serve, type Server } from '../support/server.ts';
import { PACKED, Stream } from '../support/stream.ts';
import { eventually } from '../support/wait.ts';

const person = (name: string) => ({ name, profile: `the key of ${name}` });
const weekly = async (server: Server) => (await call(server.url, 'GET /v1/weekly')).json.entries;

/** Waits for the season to reach that stage, as this reader is told of it. */
function toldOf(reader: Stream, stage: string): Promise<Json> {
  return eventually(() => latest(reader, 'season')?.season.stage === stage && latest(reader, 'season').season);
}

function ballot({ round, offer }: Json, forecast: number, upgrade: number) {
  return { type: 'choose', round, forecast, upgrade: offer.upgrades[upgrade].name };
}

/** Gives a check of any account of this season against its replays. */
async function chainOf(program: string, server: Server, season: Json) {
  const folder = scratchFolder();
  for (const { match } of season.storms) {
    writeFileSync(path.join(folder, `${match}.hyreplay`), await download(server, match));
  }
  return (account: Json) => {
    writeFileSync(path.join(folder, 'season.json'), JSON.stringify(account));
    return spawnSync(program, ['season', 'verify', path.join(folder, 'season.json')], { encoding: 'utf8' });
  };
}

describe('a season', { concurrency: true }, () => {
  test('is voted on, outlives kill -9 on both sides of a choice, and verifies as a chain', async (t) => {
    const program = programWith(SQUALL);
    const server = await serve(t, [], {}, program);
    const { id, code, session } = await beginSeason(server, { seed: 7 });
    assert.deepEqual([(await seasonOf(server, id)).round, (await seasonOf(server, id)).stage], [1, 'playing']);
    const meet = async () => [await followLink(server, code, person('Ann')), await followLink(server, code, person('Bob'))];
    const founders = await meet();
    assert.equal((await founders[0].refusal({ type: 'choose', round: 1, forecast: 0 })).code, 'stale_choice');
    assert.equal((await playOut(...founders)).ranked, false);

    await server.restart('SIGKILL');
    const [ann, bob] = await meet();
    const watcher = await Stream.join(server.url, session, { role: 'spectator' }, PACKED);
    const season = await toldOf(ann, 'choosing');
    assert.deepEqual(await seasonOf(server, id), season);
    const good = ballot(season, 1, 1); // Not the hedge, behind which the storm would be less than its forecast.
    const refused: [object, string][] = [
      [{ ...good, round: 1 }, 'stale_choice'],
      [{ ...good, round: 3 }, 'stale_choice'],
      [{ ...good, forecast: 2 }, 'not_on_offer'],
      [{ ...good, upgrade: 'umbrella' }, 'not_on_offer'],
      [{ ...good, upgrade: '' }, 'not_on_offer'],
      [{ type: 'rematch' }, 'in_season'],
    ];
    for (const [message, error] of refused) {
      assert.equal((await bob.refusal(message)).code, error);
    }
    bob.send(ballot(season, 0, 0));
    assert.equal((await bob.refusal(good)).code, 'already_chosen');
    await eventually(() => latest(watcher, 'season')?.votes.length);
    assert.deepEqual(latest(watcher, 'season').votes, [{ seat: 1, forecast: 0, upgrade: season.offer.upgrades[0].name }]);
    assert.deepEqual(await seasonOf(server, id), season);

    ann.send(good); // A tie, which goes to the founder.
    const { id: next } = await watcher.first('next_session');
    assert.equal((await bob.refusal(good)).code, 'stale_choice');
    await server.restart('SIGKILL');
    const again = await meet();
    const { welcome } = again[0];
    assert.deepEqual([welcome.id, welcome.storm, welcome.carried], [next, season.offer.forecasts[1].storm, { ...season.carried, upgrades: [good.upgrade] }]);
    assert.ok(welcome.carried.savings > 0 && welcome.rig.sails.length > 0);
    await playOut(...again);

    const story = await seasonOf(server, id);
    const [first, second] = story.storms;
    assert.deepEqual([story.round, story.survived, story.score, first.match, second.match], [3, 2, first.score + second.score, session, next]);
    const verify = await chainOf(program, server, story);
    assert.match(outputOf(verify(story)), /survived +2\n/);
    assertRefused(verify({ ...story, score: story.score + 1 }), /its replays give/);
    assertRefused(verify({ ...story, seed: '8' }), /storm 1: does not start from/);
    assertRefused(verify({ ...story, storms: [first, { ...second, upgrade: season.offer.upgrades[0] }] }), /storm 2: does not start from/);
    assertRefused(verify({ ...story, storms: [first, first] }), /storm 2: /);
    assert.deepEqual([await weekly(server), (await call(server.url, 'GET /v1/leaderboard?rules=2')).json.entries], [[], []]);
  });

  test('waits for its crew once every session has closed, and an absent voter does not stall it', async (t) => {
    const server = await serve(t, ['--grace-seconds', '1', '--admin-token', TOKEN], {}, programWith(SQUALL));
    const { id, code, session } = await beginSeason(server, { weekly: true });
    const other = await beginSeason(server, { weekly: true });
    assert.equal((await seasonOf(server, other.id)).seed, (await seasonOf(server, id)).seed);
    const key = await newProfile(server);
    const ann = await followLink(server, code, { name: 'Ann', profile: key });
    const { score } = await playOut(ann);
    const [{ row, ...entry }] = await weekly(server);
    assert.deepEqual(entry, { rank: 1, season: id, crew: ['Ann'], survived: 1, score, over: false });
    assert.deepEqual((await profileOf(server, key)).bests, []);
    const season = await toldOf(ann, 'choosing');
    await drop(ann);
    await eventually(async () => (await call(server.url, `GET /v1/crews/${season.crew}`)).json.session === null);
    await server.restart();

    const friend = await followLink(server, code, { name: 'Friend' });
    assert.notEqual(friend.welcome.id, session);
    assert.deepEqual(await toldOf(friend, 'choosing'), season);
    await eventually(() => friend.welcome.result ?? friend.events.find(({ kind }) => kind === 'result'));
    await drop(await followLink(server, code, person('Gone')));
    friend.send(ballot(season, 0, 1));
    const next = await followRematch(server, friend);
    assert.deepEqual([next.welcome.phase, next.welcome.carried.round, namesOf(next)[0]], ['prep', 2, 'Friend']);

    assert.equal((await admin(server.url, `DELETE /weekly/${row}`)).status, 200);
    assert.deepEqual([await weekly(server), (await admin(server.url, `DELETE /weekly/${row}`)).status], [[], 404]);
    await admin(server.url, `DELETE /sessions/${next.welcome.id}`);
    await next.first('saved');
    next.send({ type: 'rematch' });
    const retry = await followRematch(server, next);
    assert.deepEqual([retry.welcome.storm, retry.welcome.carried], [next.welcome.storm, next.welcome.carried]);
  });

  test('is lost in a storm that its crew walks out of, and its link then begins another', async (t) => {
    const server = await serve(t, ['--grace-seconds', '1'], {}, programWith(DELUGE));
    const { id, code } = await beginSeason(server, { seed: 7 });
    const ann = await followLink(server, code, person('Ann'));
    ann.send({ type: 'start' }, { type: 'ready' }); // With no sail.
    await ann.next({ kind: 'phase', phase: 'weather' });
    ann.send({ type: 'leave' });
    await eventually(async () => (await seasonOf(server, id)).stage === 'over');
    const { survived, storms, offer, crew } = await seasonOf(server, id);
    assert.deepEqual([survived, storms.length, storms[0].won, offer], [0, 1, false, null]);
    await eventually(async () => (await call(server.url, `GET /v1/crews/${crew}`)).json.session === null);
    const fresh = await toldOf(await followLink(server, code, person('Ann')), 'playing');
    assert.deepEqual([fresh.id === id, fresh.round, fresh.crew], [false, 1, crew]);
  });

  test('begins no storm with nobody there', async (t) => {
    const server = await serve(t, [], {}, programWith(DELUGE));
    const { id, code, session } = await beginSeason(server, { prep_seconds: 3 });
    const ann = await followLink(server, code, person('Ann'));
    const watcher = await Stream.join(server.url, session, { role: 'spectator' }, PACKED);
    ann.send({ type: 'start' });
    await drop(ann);
    await watcher.closed();
    assert.ok(watcher.events.every(({ phase }) => phase !== 'weather'));
    assert.equal((await toldOf(await followLink(server, code, person('Ann')), 'playing')).id, id);
  });

  test('refuses what it cannot be', async (t) => {
    const server = await serve(t);
    for (const body of [{ weekly: true, seed: 1 }, { storm: 'puff' }, { bots: 5 }]) {
      assert.equal((await call(server.url, 'POST /v1/seasons', body)).code, 'bad_field');
    }
    for (const [route, code] of [[`seasons/${'0'.repeat(32)}`, 'not_found'], ['seasons/x', 'not_found'], ['weekly?day=2999-01-01', 'bad_query']]) {
      assert.equal((await call(server.url, `GET /v1/${route}`)).code, code);
    }
    assert.deepEqual((await call(server.url, 'GET /v1/weekly?day=2026-02-01')).json, { week: '2026-01-26', ends: '2026-02-02T00:00:00Z', entries: [] });
  });

  test('goes on through another node when its own is lost', async (t) => {
    const nats = await Nats.start();
    const cluster = await Cluster.start(t, nats, 0, ['--cluster-lease-seconds', '4']);
    atEnd(t, () => nats.dispose());
    const program = programWith(SQUALL);
    const [owner, other] = [await cluster.add([], program), await cluster.add([], program)];
    await cluster.settled();
    const { id, code } = await beginSeason(owner, { weekly: true, visibility: 'private', listed: true });
    const ann = await followLink(other, code, person('Ann'));
    await playOut(ann);
    const season = await toldOf(ann, 'choosing');
    await owner.stop('SIGKILL');
    await eventually(async () => (await call(other.url, `GET /v1/crews/${season.crew}`)).json.session === null);
    assert.deepEqual([await seasonOf(other, id), (await weekly(other)).map((entry: Json) => entry.season)], [season, [null]]);
    const back = await followLink(other, code, person('Ann'));
    back.send(ballot(await toldOf(back, 'choosing'), 0, 0));
    assert.deepEqual((await followRematch(other, back)).welcome.carried.upgrades, [season.offer.upgrades[0].name]);
  });
});
