// Profiles, and the boards that have a row for each crew's best.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test, type TestContext } from 'node:test';
import { hardyards, outputOf, scratchFolder } from '../support/cli.ts';
import { Cluster } from '../support/cluster.ts';
import { download } from '../support/crashes.ts';
import { bearing, followLink, latest, newProfile, playOut, profileOf, rematch, SHORT, startStorm } from '../support/crew.ts';
import { atEnd } from '../support/ending.ts';
import { admin, call, type Json, TOKEN } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { shortRelease } from '../support/release.ts';
import { finished, serveReleasedStore } from '../support/released_store.ts';
import { recordsOf } from '../support/replays.ts';
import { serve, type Server } from '../support/server.ts';
import { LIMITED, times, Visitor } from '../support/visitor.ts';
import { eventually } from '../support/wait.ts';

const RANKED = { rules: 2, storm: 'sea-breeze', visibility: 'private', listed: true };
const DAILY = { ...RANKED, storm: undefined, daily: true };
const BOARD = 'GET /v1/boards?storm=sea-breeze&yard=backyard';

function serveShortStorms(t: TestContext) {
  return serve(t, ['--admin-token', TOKEN], {}, shortRelease());
}

async function found(server: Server, options: object, hello: object) {
  return followLink(server, (await server.createSession(options)).code, hello);
}

describe('profiles and boards', { concurrency: true }, () => {
  test('a profile keeps a name, a look, stars and matches, shows nowhere else, and can be deleted', async (t) => {
    const server = await serve(t, ['--log-level', 'debug']);
    const key = await newProfile(server, { name: ' Zo\u200be ' });
    const changed = await call(server.url, 'PUT /v1/profile', { look: 3 }, bearing(key));
    assert.deepEqual([changed.json.name, changed.json.look, changed.json.matches], ['Zoe', 3, []]);
    const player = await found(server, SHORT, { profile: key });
    const friend = await followLink(server, player.welcome.code);
    const { id, score, stars } = await playOut(player, friend);
    await server.restart('SIGKILL');

    const profile = await profileOf(server, key);
    assert.deepEqual(profile.bests, [{ rules: 2, storm: 'puff', yard: 'backyard', stars, score }]);
    assert.deepEqual(profile.matches.map((match: Json) => [match.id, match.code, match.crew_size]), [[id, player.welcome.code, 2]]);
    const replay = Buffer.concat(recordsOf(await download(server, id)).map(({ bytes }) => bytes));
    for (const seen of [replay, server.log, JSON.stringify(friend.messages)]) {
      assert.ok(!seen.includes(key) && !seen.includes(profile.id));
    }

    assert.equal((await call(server.url, 'DELETE /v1/profile', undefined, bearing(key))).status, 200);
    for (const [route, body] of [['GET /v1/profile'], ['PUT /v1/profile', { look: 1 }]] as const) {
      assert.equal((await call(server.url, route, body, bearing(key))).status, 401);
    }
    await server.stop();
    assert.ok(!readFileSync(path.join(server.data, 'hardyards.db')).includes(key));
    await server.restart();
  });

  test('bad requests are named, and one address makes only so many profiles', async (t) => {
    const server = await serve(t, LIMITED);
    assert.equal((await call(server.url, 'GET /v1/profile')).code, 'unauthorized');
    for (const body of [{ look: 9 }, { name: 'x'.repeat(49) }, { name: 7 }, { stars: 3 }, []]) {
      assert.equal((await call(server.url, 'POST /v1/profiles', body)).code, 'bad_field', JSON.stringify(body));
    }
    for (const query of ['', 'storm=a', 'day=2999-01-01', 'storm=a&yard=b&rules=1', 'storm=a&yard=b&match=1']) {
      assert.equal((await call(server.url, `GET /v1/boards?${query}`)).code, 'bad_query', query);
    }
    const greedy = new Visitor(server.url);
    for (let made = 0; made < 60; made++) {
      assert.equal((await greedy.call('POST /v1/profiles')).status, 201);
    }
    const more = await times(3, () => greedy.call('POST /v1/profiles'));
    assert.ok(more.some(({ code }) => code === 'rate_limited'));
    assert.equal((await new Visitor(server.url).call('POST /v1/profiles')).status, 201);
  });

  test('one player has one row however many crews they found, and a private crew can be listed from its results', async (t) => {
    const server = await serveShortStorms(t);
    const keen = await newProfile(server);
    const shy = await found(server, { ...RANKED, listed: false }, { name: 'Shy' });
    const unranked = await found(server, { ...RANKED, listed: false, seed: 1 }, {});
    const keenOnes = await times(3, () => found(server, RANKED, { name: 'Keen', profile: keen }));
    const [hidden, , ...results] = await Promise.all([shy, unranked, ...keenOnes].map((player) => playOut(player)));
    const board = async (query = '', headers = {}) => (await call(server.url, BOARD + query, undefined, headers)).json;

    const own = await board('', bearing(keen));
    const best = Math.max(...results.map(({ score }) => score));
    assert.deepEqual(own.entries.map(({ rank, crew, score, own }: Json) => [rank, crew, score, own]), [[1, ['Keen'], best, true]]);
    assert.deepEqual([own.total, own.nearby, own.placing], [1, own.entries, { score: best, above: 0, below: 0 }]);
    const asked = await board(`&match=${hidden.id}`);
    assert.deepEqual([asked.nearby, asked.placing.score], [[], hidden.score]);
    assert.equal((await board('&crew=2')).total, 0);

    assert.equal((await unranked.refusal({ type: 'list' })).code, 'not_ranked');
    shy.send({ type: 'list' }, { type: 'list' });
    await shy.next({ type: 'crew_info', listed: true });
    const { nearby } = await board(`&match=${hidden.id}`);
    assert.deepEqual([nearby.length, nearby.find(({ own }: Json) => own).id], [2, hidden.id]);
    assert.equal((await call(server.url, `GET /v1/sessions/${hidden.id}`)).json.result.listed, true);
    assert.equal((await call(server.url, `GET /v1/crews/${hidden.id}`)).status, 404);

    await admin(server.url, `DELETE /leaderboard/${own.entries[0].id}`);
    const [nextBest] = (await board('', bearing(keen))).entries.filter(({ own }: Json) => own);
    assert.ok(nextBest.id !== own.entries[0].id && results.some(({ id }) => id === nextBest.id));
  });

  test('only the first try at the daily storm counts, even one that was walked out of, and the lobby is told', async (t) => {
    const server = await serveShortStorms(t);
    const [steady, quitter] = await times(2, () => newProfile(server));
    const walkOut = await found(server, DAILY, { profile: quitter });
    await startStorm(walkOut);
    await eventually(async () => (await profileOf(server, quitter)).daily_try === walkOut.welcome.id);
    walkOut.send({ type: 'leave' });
    const retry = await found(server, DAILY, { profile: quitter });
    const first = await found(server, DAILY, { profile: steady });
    const { day } = walkOut.welcome;
    if (first.welcome.day !== day) {
      return t.diagnostic('midnight passed during the test, so the daily could not be checked');
    }
    await eventually(() => String(latest(retry, 'crew_info')?.tried) === '0');
    assert.equal((await profileOf(server, steady)).daily_try, null);

    const [counted, practice] = await Promise.all([playOut(first), playOut(retry)]);
    assert.deepEqual([counted.ranked, practice.ranked], [true, false]);
    assert.deepEqual((await call(server.url, `GET /v1/boards?day=${day}`)).json.entries.map(({ id }: Json) => id), [counted.id]);
    const [{ welcome }] = await rematch(server, first);
    assert.ok(!welcome.ranked || welcome.day !== day);
  });

  test('the first release’s database takes crews and profiles, and backup and migrate carry them', async (t) => {
    const server = await serveReleasedStore(t);
    const key = await newProfile(server, { name: 'Kept' });
    const player = await found(server, SHORT, { profile: key });
    const { id } = await playOut(player);
    const kept = await profileOf(server, key);
    const folder = scratchFolder({});
    outputOf(hardyards(['backup', '--data', server.data, path.join(folder, 'backup.db')]));
    copyFileSync(path.join(folder, 'backup.db'), path.join(folder, 'hardyards.db'));

    const nats = await Nats.start();
    const cluster = await Cluster.start(t, nats, 0);
    atEnd(t, () => nats.dispose());
    const migrate = () => outputOf(hardyards(['migrate', '--data', folder, '--cluster', nats.urls, '--cluster-name', cluster.name]));
    assert.match(migrate(), /copied [1-9]\d* records of crews/);
    assert.match(migrate(), /copied 0 records of crews/);
    const node = await cluster.add();
    assert.deepEqual(await profileOf(node, key), kept);
    assert.equal((await followLink(node, player.welcome.code, { profile: key })).welcome.id, id);
    assert.deepEqual((await call(node.url, 'GET /v1/leaderboard')).json.entries.map((entry: Json) => entry.id), [finished.ranked.id]);
  });
});
