// The workshop's routes: checks, imports, trials and creations, and what an operator can do about them.
import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli.ts';
import { Cluster } from '../support/cluster.ts';
import { download } from '../support/crashes.ts';
import { drop, followLink, playOut, rematch, SHORT } from '../support/crew.ts';
import { atEnd } from '../support/ending.ts';
import { admin, call, type Json, TOKEN } from '../support/http.ts';
import { Nats } from '../support/nats.ts';
import { checkExchange } from '../support/schema.ts';
import { serve, type Server } from '../support/server.ts';
import { LIMITED, times, Visitor } from '../support/visitor.ts';
import { eventually } from '../support/wait.ts';

const WITH_ADMIN = ['--admin-token', TOKEN];
const UNCLEAR_RECORD = 'When,Wind,Gust,Direction\n04/08/2020 10:00,20,31,200\n04/08/2020 11:00,36,72,210\n04/08/2020 12:00,25,40,190\n';

const fileOf = (name: string, changes: object = {}): Json => ({ ...JSON.parse(readProjectFile(`${name}.json`)), ...changes });
const backyard = (changes: object = {}) => fileOf('storms/2/yards/backyard', { title: 'Ours', ...changes });
const puff = (changes: object = {}) => fileOf('tests/storms/puff', { title: 'Our puff', ...changes });

async function review(server: Server, file: object, query = '') {
  return (await call(server.url, `POST /v1/workshop/checks${query}`, file)).json;
}

async function share(server: Server, file: object | string, query = ''): Promise<string> {
  const { status, json, text } = await call(server.url, `POST /v1/creations${query}`, file);
  assert.equal(status, 201, text);
  return json.id;
}

async function importRecord(server: Server, record: string | Buffer, query = ''): Promise<Json> {
  const url = `${server.url}/v1/workshop/imports${query}`;
  const response = await fetch(url, { method: 'POST', body: record });
  const json = await response.json();
  checkExchange('POST', url, undefined, response.status, json);
  return json;
}

describe('the workshop', { concurrency: 4 }, () => {
  test('a check lists every problem by its field, and passes what `storm check` does', async (t) => {
    const server = await serve(t);
    for (const kind of ['storms', 'yards']) {
      for (const { name } of (await call(server.url, `GET /v1/${kind}?rules=2`)).json[kind]) {
        const file = (await call(server.url, `GET /v1/${kind}/${name}/file?rules=2`)).json;
        assert.deepEqual((await review(server, file)).problems, [], name);
      }
    }
    const yard = backyard({ broom_at: [0, -8], spawn_at: [0, 5] });
    yard.anchors[9].at[1] = 0.5;
    const { problems } = await review(server, yard);
    assert.deepEqual(problems.map(({ field }) => field), ['broom_at', 'anchors[9].at', 'spawn_at']);
    assert.deepEqual(problems[2].at, [-1.5, 5]);
    assert.match(hardyards(['storm', 'check', '-'], yard).stderr, /broom_at: must be outside buildings\[0\]/);
    const refused = await call(server.url, 'POST /v1/creations', yard);
    assert.deepEqual([refused.status, refused.json.error.message], [400, 'broom_at: must be outside buildings[0]']);

    assert.equal((await review(server, puff({ speed: [[0, 70]] }))).problems[0].field, 'speed[0]');
    for (const body of ['', '[]', '{"format": "hardyards-scenario"}', '{"format": "hardyards-yard"', JSON.stringify(puff({ source: { notes: 'x'.repeat(33_000) } }))]) {
      assert.equal((await call(server.url, 'POST /v1/creations', body)).status, 400, body.slice(0, 40));
    }
  });

  test('ground that is cut off, a bed with no path beside it and a span that takes no sail are problems', async (t) => {
    const server = await serve(t);
    const walled = backyard({ loose: [] });
    walled.fence.size[0] = 40;
    walled.buildings.push({ kind: 'garage', center: [14, 1], size: [1, 22], height: 2 });
    const [cutOff] = (await review(server, walled)).problems;
    assert.ok(cutOff.field === 'fence' && cutOff.at[0] > 14, cutOff.message);

    const cornered = backyard({ loose: [] });
    cornered.beds[2] = { plant: 'ferns', center: [10.25, 9], size: [3.5, 4] };
    assert.match((await review(server, cornered)).problems[0].message, /all of its edge/);

    const tucked = ['west-eave-high', 'east-eave-high', 'east-gum-low', 'east-gum-high'].map((anchor) => ({ anchor }));
    assert.equal((await review(server, backyard({ spans: [{ corners: tucked }] }))).problems[0].field, 'spans[0].corners');
  });

  test('a suggested rig on a chimney and a neighbour’s tree is one that bots can work', async (t) => {
    const server = await serve(t);
    const yard = backyard({ spans: undefined });
    yard.trees.push({ at: [13, 3], height: 9, crown: 2 });
    yard.anchors = [
      { name: 'chimney', kind: 'wall', at: [-5, 6, -9] },
      { name: 'next-door', kind: 'tree', at: [13, 4, 3] },
      ...yard.anchors.filter(({ name }) => /^(clothesline|east-eave)/.test(name)),
    ];
    const fields = async () => (await review(server, yard, '?suggest=1')).problems.map(({ field }) => field);
    assert.deepEqual(await fields(), ['anchors[0].at', 'anchors[1].at']);
    Object.assign(yard.anchors[0], { cleat: [-5, -5.9] });
    Object.assign(yard.anchors[1], { cleat: [11.9, 3] });
    assert.deepEqual(await fields(), []);

    yard.spans = (await review(server, yard, '?suggest=1')).spans;
    assert.match(JSON.stringify(yard.spans[0]), /chimney.*next-door|next-door.*chimney/);
    outputOf(hardyards(['storm', 'check', '-'], yard));
    const trial = { yard: await share(server, yard, '?draft=1'), storm: 'sea-breeze', seed: '1' };
    const [idle, expert] = await Promise.all(
      ['idle', 'expert'].map(async (bot_skill) => (await call(server.url, 'POST /v1/workshop/trials', { ...trial, bot_skill })).json),
    );
    assert.ok(expert.garden > idle.garden + 10, `${expert.garden} against ${idle.garden}`);
  });

  test('a trial comes out as `hardyards play` does', async (t) => {
    const server = await serve(t);
    const match = { storm: 'first-storm', yard: 'terrace', seed: '7', bots: 3, bot_skill: 'novice' };
    const played = JSON.parse(outputOf(hardyards(['play', '-', '--json'], { ...match, rules: 2 })));
    const { score, stars } = (await call(server.url, 'POST /v1/workshop/trials', match)).json;
    assert.deepEqual([score, stars], [played.score, played.stars]);
    assert.equal((await call(server.url, 'POST /v1/workshop/trials', { ...match, daily: true })).code, 'bad_field');
  });

  test('an import asks its questions one by one, and then makes what `storm import` does', async (t) => {
    const server = await serve(t);
    const answers = { time_column: 'When', date_order: 'dmy', speed_unit: 'km/h' };
    const query = new URLSearchParams();
    let outcome = await importRecord(server, UNCLEAR_RECORD);
    for (; outcome.obstacle; outcome = await importRecord(server, UNCLEAR_RECORD, `?${query}`)) {
      const { option, message } = outcome.obstacle;
      assert.ok(answers[option] && !query.has(option) && !message.includes('--'), message);
      query.set(option, answers[option]);
    }
    assert.ok(query.has('date_order') && query.has('speed_unit'));
    const flags = [...query].flatMap(([option, answer]) => [`--${option.replace('_', '-')}`, answer]);
    assert.deepEqual(outcome.storm, JSON.parse(outputOf(hardyards(['storm', 'import', '-', ...flags], UNCLEAR_RECORD))));
    assert.equal(outcome.storm.source.peak_gust, 20);

    const packed = gzipSync(UNCLEAR_RECORD);
    assert.deepEqual((await importRecord(server, packed, `?${query}`)).storm, outcome.storm);
    assert.match((await importRecord(server, packed.subarray(0, 40))).obstacle.message, /cut short/);
    assert.match((await importRecord(server, gzipSync(Buffer.alloc(5 << 20, 'x')))).obstacle.message, /over 4 MiB/);
    assert.equal((await importRecord(server, UNCLEAR_RECORD, '?speed_unit=furlongs')).obstacle.option, 'speed_unit');
    assert.ok((await importRecord(server, '')).obstacle);
  });

  test('a creation is its file, whole, and a crew plays it unranked through rematches and restarts', async (t) => {
    const server = await serve(t);
    const storm = puff({ $schema: 'storm.schema.json', title: '<b>"Ours"</b>', source: { notes: [1.25, null] } });
    const ids = { storm: await share(server, storm), yard: await share(server, backyard()) };
    assert.equal(await share(server, JSON.stringify(storm, null, 4)), ids.storm);
    assert.notEqual(await share(server, puff()), ids.storm);
    await server.restart();
    assert.deepEqual((await call(server.url, `GET /v1/creations/${ids.storm}`)).json, storm);
    assert.equal((await call(server.url, `GET /v1/creations/${'0'.repeat(32)}`)).status, 404);
    assert.equal((await call(server.url, 'POST /v1/sessions', { rules: 2, yard: ids.storm })).code, 'unknown_yard');
    assert.match((await call(server.url, 'POST /v1/sessions', { yard: ids.yard })).json.error.message, /"rules": 2/);

    const ranked = async (options: object) => (await followLink(server, (await server.createSession({ rules: 2, ...options })).code)).welcome.ranked;
    assert.deepEqual([await ranked({}), await ranked({ yard: ids.yard }), await ranked({ storm: ids.storm })], [true, false, false]);

    const { code } = await server.createSession({ ...SHORT, ...ids });
    const first = await followLink(server, code);
    const { id } = await playOut(first);
    outputOf(hardyards(['replay', 'verify', '-'], await download(server, id)));
    const [second] = await rematch(server, first);
    const titles = ({ welcome }) => [welcome.storm.title, welcome.yard.title];
    assert.deepEqual(titles(second), [storm.title, 'Ours']);

    second.send({ type: 'leave' });
    await drop(second);
    await eventually(async () => (await call(server.url, `GET /v1/sessions/${second.welcome.id}`)).status === 404);
    await server.restart();
    assert.deepEqual(titles(await followLink(server, code)), [storm.title, 'Ours']);
  });

  test('an operator lists, promotes and removes creations, and blocked names reach their words', async (t) => {
    const server = await serve(t, [...WITH_ADMIN, '--storms', scratchFolder()]);
    const [yard, storm] = [await share(server, backyard()), await share(server, puff({ description: 'A rotten day' }))];
    await share(server, puff(), '?draft=1');
    const listed = async () => (await admin(server.url, 'GET /creations')).json.creations.map(({ id }) => id).sort();
    assert.deepEqual(await listed(), [yard, storm].sort());

    const promote = (name: string) => admin(server.url, `POST /creations/${yard}/promotion`, { name });
    assert.match((await promote('backyard')).json.error.message, /already a yard "backyard"/);
    assert.equal((await promote('ours')).status, 200);
    assert.equal((await call(server.url, 'GET /v1/yards/ours?rules=2')).json.title, 'Ours');

    assert.equal((await call(server.url, `DELETE /v1/admin/creations/${yard}`)).status, 401);
    assert.equal((await admin(server.url, `DELETE /creations/${yard}`)).status, 200);
    assert.deepEqual(await listed(), [storm]);
    for (const [route, body] of [[`GET /v1/creations/${yard}`], ['POST /v1/creations', backyard()], ['POST /v1/sessions', { rules: 2, yard }]] as const) {
      assert.equal((await call(server.url, route, body)).code, 'creation_removed', route);
    }

    await admin(server.url, 'PUT /blocked-names', { names: ['rotten'] });
    assert.equal((await call(server.url, `GET /v1/creations/${storm}`)).code, 'creation_removed');
    assert.match((await call(server.url, 'POST /v1/creations', puff({ title: 'Rötten!' }))).json.error.message, /^title: has words/);
    const rude = backyard();
    rude.anchors[2].title = 'Rotten door';
    assert.equal((await review(server, rude)).problems[0].field, 'anchors[2].title');
  });

  test('with the workshop off, nothing of it answers', async (t) => {
    const { url } = await serve(t, ['--workshop', 'off']);
    assert.deepEqual((await call(url, 'GET /v1/workshop')).json, { open: false });
    for (const route of ['POST /v1/creations', 'POST /v1/workshop/checks', 'POST /v1/workshop/imports', 'POST /v1/workshop/trials']) {
      assert.equal((await call(url, route, puff())).code, 'workshop_off', route);
    }
    assert.equal((await call(url, `GET /v1/creations/${'0'.repeat(32)}`)).code, 'workshop_off');
  });

  test('one address runs out of room for creations, and the next does not', async (t) => {
    const { url } = await serve(t, LIMITED);
    const bulky = (number: number) => puff({ source: { number, notes: 'x'.repeat(32_000) } });
    const greedy = new Visitor(url);
    const statuses = await times(36, async (number) => (await greedy.call('POST /v1/creations', bulky(number))).status);
    assert.deepEqual(statuses.sort(), [...Array(32).fill(201), ...Array(4).fill(429)]);
    assert.equal((await new Visitor(url).call('POST /v1/creations', bulky(99))).status, 201);
  });

  test('creations are in a backup, go with `migrate`, and play on any node', async (t) => {
    const single = await serve(t);
    const storm = await share(single, puff());
    const restored = scratchFolder();
    const backup = path.join(scratchFolder(), 'backup.db');
    outputOf(hardyards(['backup', '--data', single.data, backup]));
    copyFileSync(backup, path.join(restored, 'hardyards.db'));

    const nats = await Nats.start();
    const cluster = await Cluster.start(t, nats, 0);
    atEnd(t, () => nats.dispose());
    outputOf(hardyards(['migrate', '--data', restored, '--cluster', nats.urls, '--cluster-name', cluster.name]));
    const [one, other] = [await cluster.add(), await cluster.add()];
    const yard = await share(one, backyard());
    const { code } = await other.createSession({ ...SHORT, storm, yard });
    const { welcome } = await followLink(one, code);
    assert.deepEqual([welcome.storm.title, welcome.yard.title], ['Our puff', 'Ours']);
  });
});
