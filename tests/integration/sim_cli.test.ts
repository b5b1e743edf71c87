import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused, hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli.ts';

const HYPAR = [[-2.5, 4, -2.5], [2.5, 2.5, -2.5], [2.5, 4, 2.5], [-2.5, 2.5, 2.5]];
const corners = (points = HYPAR) => points.map((at) => ({ at }));
const STEADY = { corners: corners(), seconds: 2, wind: { velocity: [19, -3.4, 6] } };
const GALE = {
  format: 'hardyards-storm', version: 1, name: 'gale', seconds: 10,
  speed: 12, bearing: 200, gusts: { strength: 12, gap: [3, 6] },
};

function sim(scenario: unknown, flags: string[] = [], env = {}) {
  return JSON.parse(outputOf(hardyards(['sim', '-', '--json', ...flags], scenario, env)));
}

for (const { name, scenario, expect } of JSON.parse(readProjectFile('tests/fixtures/classic-sail.json'))) {
  test(`classic reference: ${name}`, () => {
    const result = sim(scenario);
    assert.ok(expect.mean_load ?? expect.first_break ?? expect.shade !== undefined);
    expect.mean_load?.forEach((load, i) => {
      const actual = result.corners[i].mean_load;
      assert.ok(Math.abs(actual - load) <= 0.01 * Math.max(...expect.mean_load), `corner ${i}: ${actual}`);
    });
    if (expect.first_break) {
      const times = result.corners.map((corner) => corner.broke_at ?? Infinity);
      const first = Math.min(...times);
      assert.equal(times.indexOf(first), expect.first_break.corner);
      assert.ok(Math.abs(first - expect.first_break.at) <= 0.05, `broke at ${first}`);
    }
    if (expect.shade !== undefined) {
      assert.ok(Math.abs(Math.round(result.shade * 24) - Math.round(expect.shade * 24)) <= 1);
    }
  });
}

test('corners come back in the order of the file, and that order changes nothing', () => {
  const forward = sim(STEADY);
  const backward = sim({ ...STEADY, corners: corners().reverse() });
  assert.equal(backward.hash, forward.hash);
  assert.deepEqual(backward.corners.reverse(), forward.corners);
});

test('the table, the trace and the plot tell the same story as the JSON', () => {
  const folder = scratchFolder();
  const file = 'storms/scenarios/hypar.json';
  const result = sim(readProjectFile(file));
  const table = outputOf(hardyards(['sim', file, '--trace', `${folder}/t.csv`, '--svg', `${folder}/p.svg`]));
  assert.match(table, /^2 .* 350 N .* broke at \d\.\d\d s$/m);
  assert.ok(table.includes(result.hash));

  const [header, ...rows] = readFileSync(`${folder}/t.csv`, 'utf8').trim().split('\n').map((line) => line.split(','));
  assert.equal(rows.length, 12 * 60);
  const peak = Math.max(...rows.map((row) => Number(row[header.indexOf('load_0')])));
  assert.ok(Math.abs(peak - result.corners[0].peak_load) < 0.1);

  const svg = readFileSync(`${folder}/p.svg`, 'utf8');
  assert.equal(svg.match(/>rating</g)?.length, 4);
  assert.equal(svg.match(/>broke</g)?.length, result.corners.filter((corner) => corner.broke_at).length);
  assert.doesNotMatch(svg, /nan|inf/);
});

test('the impact law gives the hash that it was released with, and plate is the default', () => {
  assert.equal(sim({ ...STEADY, wind_law: 'impact' }).hash, '0406f7f60690f3c7');
  assert.equal(sim(STEADY).hash, sim({ ...STEADY, wind_law: 'plate' }).hash);
  assert.equal(sim({ ...STEADY, solver: 'classic' }).wind_law, 'impact');
});

test('a triangle is reported with three corners, its area, its wind force and its nodes', () => {
  const triangle = { ...STEADY, corners: corners([[0, 3, 0], [4, 3, 0], [0, 3, 3]]), tension: 1.4, seconds: 6, wind: { velocity: [0, 4, 0] } };
  for (const wind_law of ['plate', 'impact']) {
    const result = sim({ ...triangle, wind_law }, ['--nodes']);
    assert.equal(result.corners.length, 3);
    assert.equal(result.area, 6);
    assert.equal(result.nodes.length, 3 * 55);
    const coefficient = result.wind_force[1] / (0.6125 * 4 ** 2 * 6);
    assert.ok(coefficient > 0.9 && coefficient < 1.4, `${coefficient}`);
  }
  assert.match(outputOf(hardyards(['sim', '-', '--trace', '-'], triangle)), /^time,.*,load_2\n/);
});

test('a rope lets its corner out by its length, on the same cloth', () => {
  const eased = sim({ ...STEADY, corners: [{ at: HYPAR[0], rope: 1.5 }, ...corners().slice(1)] }, ['--nodes']);
  assert.equal(eased.area, sim(STEADY).area);
  assert.deepEqual(eased.corners.map((corner) => corner.rope), [1.5, 0, 0, 0]);
  const span = Math.hypot(...HYPAR[0].map((at, axis) => eased.nodes[axis] - at));
  assert.ok(Math.abs(span - 1.5) < 0.05, `${span}`);
});

test('a level sail on carabiners does not hold at 200 km/h', () => {
  const level = HYPAR.map(([x, , z]) => ({ at: [x, 3, z], hardware: 'carabiner' }));
  const result = sim({ corners: level, seconds: 6, wind: { velocity: [55.4, -4.8, 0], ramp: 2 } });
  assert.ok(result.corners.some((corner) => corner.broke_at));
});

test('every report says what it is no basis for, and names a cap that the wind has passed', () => {
  for (const flags of [[], ['--json'], ['--svg', '-']]) {
    assert.match(outputOf(hardyards(['sim', '-', ...flags], STEADY)), /no basis for a real installation[^]*leaves out/);
  }
  const capped = (speed, wind_law) => /45 m\/s/.test(sim({ ...STEADY, wind_law, wind: { velocity: [speed, 0, 0] } }).cautions.join());
  assert.deepEqual([capped(40, 'impact'), capped(50, 'impact'), capped(50, 'plate')], [false, true, false]);
});

test('the plan puts the shade away from the sun, and the rain shadow to leeward', () => {
  const shade = { center: [0, 0], size: [4, 3], sun: [0, 1, -1] };
  const svg = outputOf(hardyards(['sim', '-', '--svg', '-'], { ...STEADY, wind: { velocity: [10, 0, 0] }, shade }));
  const [cloth, sunless, dry] = ['cloth', 'shade', 'rain-shadow'].map((id) => {
    const numbers = svg.match(`id="${id}"[^>]* d="([^"]*)"`)![1].match(/-?[\d.]+/g)!.map(Number);
    return [0, 1].map((axis) => numbers.filter((_, i) => i % 2 === axis).reduce((a, b) => a + b) / (numbers.length / 2));
  });
  assert.ok(sunless[1] > cloth[1] + 50 && Math.abs(sunless[0] - cloth[0]) < 1);
  assert.ok(dry[0] > cloth[0] + 30 && Math.abs(dry[1] - cloth[1]) < 1);
});

test('a storm is found by name, in --storms, or by a path from the scenario', () => {
  const scenario = { storm: 'gale', yard: 'backyard', seed: '5' };
  const folder = scratchFolder({ 'gale.json': GALE, 'runs/one.json': { ...scenario, storm: '../gale.json', seed: 5 } });
  const named = sim(scenario, ['--storms', folder]);
  assert.equal(named.seconds, 10);
  assert.equal(JSON.parse(outputOf(hardyards(['sim', `${folder}/runs/one.json`, '--json']))).hash, named.hash);
  assert.notEqual(sim(scenario, ['--storms', folder, '--seed', '6']).hash, named.hash);

  const { corners, cloth, tension } = JSON.parse(readProjectFile('storms/yards/backyard.json')).default_rig;
  assert.equal(sim({ ...scenario, corners, cloth, tension }, ['--storms', folder]).hash, named.hash);
});

test('--seeds counts the failures of single runs, on any threads and kernel', () => {
  const flags = ['--storms', scratchFolder({ 'gale.json': GALE })];
  const seeds = 19;
  const unbreakable = { storm: 'gale', corners: corners() };
  const runSeed = (scenario, seed) => sim({ ...scenario, seed }, flags).corners[0];
  const peaks = [0, 1, 2, 3, 4].map((seed) => runSeed(unbreakable, seed).peak_load).sort((a, b) => a - b);
  const scenario = { storm: 'gale', corners: [{ at: HYPAR[0], rating: 0.9 * peaks[2] }, ...corners().slice(1)] };
  const failures = Array.from({ length: seeds }, (_, seed) => runSeed(scenario, seed)).filter((corner) => corner.broke_at).length;
  assert.ok(failures > 0 && failures < seeds, `${failures} failures`);

  const odds = sim(scenario, [...flags, '--seeds', `${seeds}`, '--threads', '3']);
  assert.deepEqual(odds.corners.map((corner) => corner.failures), [failures, 0, 0, 0]);
  assert.ok(Math.abs(odds.failure_chance - failures / seeds) < 1e-5);
  const scalar = sim(scenario, [...flags, '--seeds', `${seeds}`, '--threads', '1'], { HARDYARDS_SIMD: 'scalar' });
  assert.deepEqual(scalar, { ...odds, kernel: 'scalar' });

  const run = hardyards(['sim', '-', ...flags, '--seeds', `${seeds}`, '--progress'], scenario);
  assert.match(run.stderr, /\[#{30}\] 100% of 19 seeds/);
  assert.ok(outputOf(run).includes(`held under ${seeds - failures} of 19 seeds`));
});

test('the example of a level sail loses a corner to rain, and the twisted one does not', () => {
  const [level, twisted] = ['level', 'twisted'].map((name) => sim(readProjectFile(`storms/scenarios/${name}-in-rain.json`)));
  assert.ok(level.corners.some((corner) => corner.broke_at));
  assert.ok(twisted.corners.every((corner) => corner.broke_at === null));
  assert.ok(level.peak_water > 10 * twisted.peak_water);
});

test('bad scenarios are refused by name', () => {
  const withCorner = (corner) => ({ corners: [corner, ...corners().slice(1)] });
  const cases: [object, RegExp][] = [
    [withCorner({ at: HYPAR[1] }), /standard input: corners: corners 0 and 1 repeat/],
    [{ corners: corners([[0, 3, 0], [2, 3, 0], [4, 3, 0], [6, 3, 0]]) }, /collinear/],
    [{ corners: corners().slice(2) }, /corners: must be an array of 3 to 4/],
    [{ corners: corners().slice(1), solver: 'classic' }, /corners: must be four with the classic solver/],
    [{ ...withCorner({ at: HYPAR[0], rope: 1 }), solver: 'classic' }, /corners\[0\].rope: must be 0 with the classic/],
    [withCorner({ at: HYPAR[0], rope: -1 }), /corners\[0\].rope: must be a number from 0 to 100/],
    [{ wind_law: 'plate', solver: 'classic' }, /wind_law: must be impact with the classic solver/],
    [{ wind_law: 'kite' }, /wind_law: must be one of impact, plate/],
    [withCorner({ anchor: 'far-post' }), /corners\[0\].anchor: needs a "yard"/],
    [{ ...withCorner({ anchor: 'moon' }), yard: 'backyard' }, /anchor: must be one of house-west/],
    [withCorner({ at: HYPAR[0], rating: 9, hardware: 'shackle' }), /rating: cannot be given together/],
    [{ grid: 100000 }, /grid: must be a whole number from 4 to 32/],
    [{ seconds: 1e9 }, /seconds: must be a number from 0.01 to 600/],
    [{ tensoin: 1 }, /tensoin: is not a field/],
    [{ storm: 'sea-breeze' }, /wind: cannot be given together with "storm"/],
    [{ wind: null, storm: 'nope' }, /storm: there is no storm "nope"; the storms are .*sea-breeze/],
    [{ wind: null, storm: 'Sea Breeze' }, /storm: there is no storm "Sea Breeze"; the storms are .*sea-breeze/],
    [{ wind: null, storm: 'nope.json' }, /storm: .*nope.json: No such file/],
    [{ version: 2 }, /upgrade/],
  ];
  for (const [change, message] of cases) {
    assertRefused(hardyards(['sim', '-'], { ...STEADY, ...change }), message);
  }
  assertRefused(hardyards(['sim', '-'], JSON.stringify(STEADY).replace('-2.5', '1e999')), /corners\[0\].at: must be/);
  assertRefused(hardyards(['sim', '-', '--seeds', '4'], STEADY), /storm: is missing/);
  assertRefused(hardyards(['sim', '-'], STEADY, { HARDYARDS_SIMD: 'mmx' }), /mmx.*scalar/);
  assertRefused(hardyards(['sim', '-', '--svg', 'no/such/folder.svg'], STEADY), /folder.svg: No such file/);
});

test('bad usage ends with status 2, and help with 0', () => {
  const cases: [string[], RegExp][] = [
    [[], /Usage: hardyards COMMAND/],
    [['fly'], /"fly" is not a command; the commands are serve, sim, /],
    [['sim'], /FILE is missing/],
    [['sim', 'a', 'b'], /did not expect "b"/],
    [['sim', '-', '--jsno'], /--jsno is not an option; the options are --json, --nodes, /],
    [['sim', '-', '--storm', 'cyclone'], /--storm is not an option/],
    [['sim', '-', '--storm=cyclone'], /--storm is not an option/],
    [['sim', '-', '-xj'], /-x is not an option/],
    [['sim', ''], /FILE is missing/],
    [['sim', '-', '--json=1'], /--json takes no value/],
    [['sim', '-', '--seeds'], /--seeds needs a value/],
    [['sim', '-', '--svg', '--json'], /--svg needs a value/],
    [['sim', '-', '--seeds', '2.5'], /--seeds: must be a whole number from 1 to 100000, not "2.5"/],
    [['sim', '-', '--seeds', '2', '--svg', '-'], /use --seed in place/],
    [['sim', '-', '--nodes'], /--nodes needs --json/],
    [['sim', '-', '--json', '--trace', '-'], /only one of/],
  ];
  for (const [args, message] of cases) {
    assertRefused(hardyards(args), message, 2);
  }
  assert.match(outputOf(hardyards(['sim', '--help'])), /--seeds N +Run N seeds/);
  assert.match(outputOf(hardyards(['help', 'storm', 'show'])), /^Usage: hardyards storm show /);
  assert.match(outputOf(hardyards(['--version'])), /^hardyards \d+\.\d+\.\d+\n$/);
});

test('every help fits 80 columns', () => {
  const visit = (words: string[]) => {
    const help = outputOf(hardyards([...words, '--help']));
    assert.deepEqual(help.split('\n').filter((line) => line.length > 80), []);
    for (const [, name] of (help.split('\nCommands:')[1] ?? '').matchAll(/^ {2}(\w+)/gm)) {
      visit([...words, name]);
    }
  };
  visit([]);
});

test('no command writes over its own input', () => {
  const file = `${scratchFolder({ 'input.json': STEADY })}/input.json`;
  for (const words of [['sim', '--svg'], ['sim', '--trace'], ['storm', 'show', '--svg'], ['storm', 'import', '--output']]) {
    assertRefused(hardyards([...words, file.replace('/input', '/./input'), file]), /would write over .*input.json/, 2);
  }
  assert.deepEqual(JSON.parse(readFileSync(file, 'utf8')), STEADY);
});
