import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, hardyards, outputOf, readProjectFile, scratchFolder } from '../support/cli.ts';

const BUSTER = JSON.parse(readProjectFile('storms/southerly-buster.json'));
const fixture = (name: string) => readProjectFile(`tests/fixtures/weather/${name}`);
const STATION = fixture('station.csv');

const runImport = (text: string | Buffer, ...flags: string[]) => hardyards(['storm', 'import', '-', ...flags], text);
const imported = (text: string | Buffer, ...flags: string[]) => JSON.parse(outputOf(runImport(text, ...flags)));

test('check takes a file as Windows saves it, and names the file and field of a bad one', () => {
  const folder = scratchFolder({
    'good.json': '\ufeff' + JSON.stringify(BUSTER, null, 2).replaceAll('\n', '\r\n'),
    'bad.json': { ...BUSTER, turbulence: 3 },
  });
  assert.match(outputOf(hardyards(['storm', 'check', `${folder}/good.json`])), /^ok: storm "southerly-buster"/);
  assertRefused(hardyards(['storm', 'check', `${folder}/bad.json`]), /bad.json: turbulence: must be a number from 0 to 0.5, not 3/);
  assertRefused(hardyards(['storm', 'check', '-'], ' '.repeat(300_000)), /limit of 256 KiB/);
  assertRefused(hardyards(['storm', 'check', '-'], { ...BUSTER, format: 'yard' }), /format: must be one of hardyards-storm, hardyards-yard/);
  assertRefused(hardyards(['storm', 'check', 'storms/scenarios/hypar.json']), /hypar.json: is a scenario; run it with 'hardyards sim'/);
});

test("an operator's folder adds and replaces, and a bad file there costs only itself", () => {
  const yard = JSON.parse(readProjectFile('storms/yards/backyard.json'));
  const folder = scratchFolder({
    'a.json': '{"format": ',
    'b.json': { ...BUSTER, title: 'Replaced' },
    'c.JSON': { ...BUSTER, name: 'added' },
    'd.json': { ...BUSTER, name: 'added', title: 'Twin' },
    'e.json': { ...yard, name: 'top-yard' },
    'yards/f.json': { ...yard, name: 'nested-yard' },
    'notes.txt': 'not JSON',
  });
  const run = hardyards(['storm', 'list', '--storms', folder]);
  for (const line of [/^sea-breeze /m, /^southerly-buster .* Replaced$/m, /^added /m, /^top-yard /m, /^nested-yard /m]) {
    assert.match(outputOf(run), line);
  }
  assert.match(run.stderr, /^.*a.json: line 1.*\n.*d.json: name: another storm.*\n$/);
  assertRefused(hardyards(['storm', 'list', '--storms', `${folder}/absent`]), /absent: No such file/);
});

test('JSON that is not strict is refused, but a server still opens such a file that it kept', () => {
  const loose = JSON.stringify({ ...BUSTER, name: 'loose', title: 'Gust front' }).replace('"seconds":90', '"seconds":090.').replace('t front', 't\\u00z9 front');
  const folder = scratchFolder({ 'loose.json': loose });
  assertRefused(hardyards(['storm', 'check', `${folder}/loose.json`]), /loose.json: line 1, column \d+: \\u must be followed by four/);
  const run = hardyards(['storm', 'list', '--storms', folder]);
  assert.match(outputOf(run), /^loose .* 90 s .* Gust$/m);
  assert.match(run.stderr, /loose.json: is in use, but needs mending: line 1/);
});

const BACKYARD = JSON.parse(readProjectFile('storms/yards/backyard.json'));
const ALLOTMENT = JSON.parse(readProjectFile('tests/storms/2/yards/allotment.json'));
const withShed = (yard, center, size) => ({ ...yard, buildings: [...(yard.buildings ?? []), { kind: 'shed', center, size, height: 2 }] });
const TRAP = { ...withShed(BACKYARD, [-11.4, 8.8], [2, 3]), name: 'trap', spawn_at: [-10, 8.8] };

test('check refuses a yard in which some seat cannot do some job', () => {
  const [ferns] = ALLOTMENT.beds;
  const walled = withShed(ALLOTMENT, [9, 0], [0.5, 16]);
  const cases: [object, RegExp][] = [
    [TRAP, /spawn_at: seat 0 starts at \[-11.5, 8.8\], which must be 0.3 m clear of a building/],
    [{ ...BACKYARD, spawn_at: [10.4, 8] }, /seat 3 .* clear of the fence/],
    [{ ...BACKYARD, spawn_at: [1, 2] }, /seat 0 .* clear of a bed/],
    [{ ...BACKYARD, bed: { center: [1, 2], size: [6, 4.6] }, spares_at: [1, 2] }, /spares_at: .* within 1.6 m/],
    [{ ...BACKYARD, bed: { center: [0, 6], size: [23.5, 0.5] } }, /spares_at: players must be able to walk/],
    [{ ...ALLOTMENT, beds: [ferns, { ...ferns, center: [7, 0], size: [5, 5] }] }, /anchors\[4\].at: .* within 1.8 m/],
    [{ ...ALLOTMENT, beds: [ferns, { ...ferns, center: [9.5, 0] }] }, /beds\[1\]: must be inside the fence/],
    [{ ...ALLOTMENT, loose: [{ kind: 'bin', at: [3, 0] }] }, /loose\[0\].at: must be clear of a bed/],
    [{ ...withShed(walled, [8, 6], [2, 4]), loose: [{ kind: 'bin', at: [9.8, 7] }] }, /loose\[0\].at: .* within 1.6 m/],
    [{ ...ALLOTMENT, spans: [{ corners: ['north', 'south', 'north'].map((anchor) => ({ anchor })) }] }, /spans\[0\].corners: corners 0 and 2 repeat/],
  ];
  for (const [yard, message] of cases) {
    assertRefused(hardyards(['storm', 'check', '-'], yard), message);
  }
  assert.match(outputOf(hardyards(['storm', 'check', '-'], ALLOTMENT)), /^ok: yard "allotment", 20 by 16 m, 5 anchors, 2 beds/);
});

test('a yard that the first release accepted stays on offer, and one of a later version does not', () => {
  const folder = scratchFolder({ 'trap.json': TRAP, 'later.json': { ...ALLOTMENT, spawn_at: [-3, 0] } });
  const run = hardyards(['storm', 'list', '--storms', folder]);
  assert.match(outputOf(run), /^trap /m);
  assert.match(run.stderr, /later.json: spawn_at: seat 1.*\n.*trap.json: is in use, but needs mending: spawn_at: seat 0/);
});

test('a replay in such a yard still verifies', () => {
  outputOf(hardyards(['replay', 'verify', 'tests/fixtures/trapping-yard.hyreplay']));
});

test('show plots within the width, and keeps a title as text in SVG', () => {
  const plot = outputOf(hardyards(['storm', 'show', 'southerly-buster', '--width', '64']));
  const lines = plot.split('\n');
  assert.equal(Math.max(...lines.filter((line) => /[┤│└]/.test(line)).map((line) => line.length)), 64);
  const narrow = outputOf(hardyards(['storm', 'show', 'isaias', '--width', '40']));
  assert.deepEqual(narrow.split('\n').filter((line) => line.length > 40), []);
  assertRefused(hardyards(['storm', 'show', 'Cyclone']), /no storm "Cyclone"; the storms are .*cyclone/);
  assert.match(plot, /bin\s+at\s+74\s+s/);
  assert.ok(!plot.includes('\x1b'));

  const svg = outputOf(hardyards(['storm', 'show', '-', '--svg', '-'], { ...BUSTER, title: '<b>&' }));
  assert.ok(svg.includes('<title>&#60;b&#62;&#38;</title>'));
  assert.doesNotMatch(svg, /<b>|nan|inf/);
});

for (const [name, format, peak, bearing] of [
  ['asos.csv', 'asos', 25.72, 150],
  ['ndbc.txt', 'ndbc', 19.5, 99],
  ['open-meteo.csv', 'open-meteo', 26.82, 175],
  ['station.csv', 'csv', 25.5, 45],
  ['daily.csv', 'csv', 25, 247.5],
  ['scaled.csv', 'csv', 23.6, 310],
] as const) {
  test(`${name} imports with its peak gust, passes check and plays`, () => {
    const file = `${scratchFolder()}/storm.json`;
    const { source } = imported(fixture(name));
    assert.deepEqual([source.format, source.peak_gust, source.peak_bearing], [format, peak, bearing]);
    assert.doesNotMatch(runImport(fixture(name), '--output', file, '--seconds', '20').stderr, /spike/);
    assert.ok(outputOf(hardyards(['storm', 'check', file])).includes(`up to ${peak.toFixed(1)} m/s`));
    const result = JSON.parse(outputOf(hardyards(['sim', '-', '--json'], { storm: file, yard: 'backyard' })));
    assert.ok(result.corners.some((corner) => corner.peak_load > 300));
  });
}

test('an import keeps speeds, swings, rain and thunder', () => {
  const storm = imported(STATION);
  assert.deepEqual(storm.speed, [[0, 5], [15, 6], [30, 8], [45, 13], [60, 17], [75, 14], [90, 9]]);
  assert.deepEqual(storm.bearing.map(([, bearing]) => bearing), [320, 340, 355, 20, 45, 50, 60]);
  assert.deepEqual([storm.rain[0], storm.rain[2]], [[30, 0], [60, 1]]);
  assert.ok(storm.heat[0][1] > 0.5);
  assert.ok(imported(fixture('asos.csv')).lightning.some(([, rate]) => rate > 0));
});

const respellDates = (spelling: string) => STATION.replace(/2024-03-17 14:(\d\d)/g, spelling).replace(/2024-03-17 15:00.*\n/, '');
const [HEADER, ...ROWS] = STATION.trim().split('\n');

test('the same record saved another way gives the same storm', () => {
  const clean = imported(STATION);
  for (const text of [
    STATION.replaceAll(',', ';').replaceAll('.', ','),
    STATION.replaceAll(',', '\t'),
    STATION.replace(/[^,\n]+/g, (cell) => `"${cell.replace('.', ',')}"`),
    STATION.toUpperCase(),
    '\ufeff' + STATION.replaceAll('\n', '\r\n'),
    STATION.replaceAll('\n', '\r'),
    Buffer.from(STATION, 'latin1'),
    STATION.replace('\n', '\n-----\n'),
    STATION.replaceAll('\n', '\n\n,,,\n'),
    STATION.replaceAll(' ', '\u00a0'),
    `Wind speed, time and rain at our place\n\n${STATION}`,
    [HEADER, ...[...ROWS].reverse()].join('\n'),
    [HEADER, ...ROWS.slice(0, 3), HEADER, ...ROWS.slice(3)].join('\n'),
    STATION.replace('Time', 'Date,Time').replaceAll('-17 ', '-17,'),
  ]) {
    const run = runImport(text);
    assert.deepEqual(JSON.parse(outputOf(run)), clean, String(text));
    assert.equal(run.stderr, '', String(text));
  }
  const cleanDates = imported(respellDates('$&'));
  for (const spelling of ['17/03/2024 14:$1', '3/17/24 2:$1 PM', '17.03.2024 14:$1:00', '17 Mar 2024 14:$1', '2024-03-18T01:$1+11:00']) {
    assert.deepEqual(imported(respellDates(spelling)), cleanDates, spelling);
  }
});

test('neither a unit nor the order of a date is ever guessed', () => {
  const bare = STATION.replaceAll(' (km/h)', '');
  assertRefused(runImport(bare), /"Wind Speed" gives no unit.*--speed-unit/);
  assertRefused(runImport(STATION.replace('Gust (km/h)', 'Gust')), /"Wind Gust" gives no unit.*--gust-unit/);
  assert.deepEqual(imported(bare, '--speed-unit', 'KPH'), imported(STATION));
  assertRefused(runImport(bare, '--speed-unit', 'fast'), /must be m\/s, km\/h/, 2);
  assert.match(runImport(STATION.replace(' (mm/hr)', '')).stderr, /left out the rain.*--rain-unit/);

  const ambiguous = respellDates('03/04/2024 14:$1');
  assertRefused(runImport(ambiguous), /line 2: the date "03\/04\/2024 14:00" is ambiguous.*--date-order/);
  assert.equal(imported(ambiguous, '--date-order', 'mdy').source.peak_time, '2024-03-04 14:40');
});

test('a heading that is not wholly understood is never read as plain, and a flag settles it', () => {
  const scaled = fixture('scaled.csv');
  const clean = imported(scaled);
  assert.equal(clean.source.peak_time, '2023-02-11 07:00');
  assert.deepEqual(imported(scaled, '--speed-unit', 'm/s'), clean);

  const timesTen = scaled.replaceAll('0.1 m/s', 'm/s x10');
  assertRefused(runImport(timesTen), /cannot tell what "x" means .* "Wind Spd \(m\/s x10\)"; add --speed-unit/);
  assert.deepEqual(imported(timesTen, '--speed-unit', '0.1 m/s'), clean);
  assertRefused(runImport(scaled.replace('Gust (0.1 m/s)', 'Gust (Bft)'), '--speed-unit', 'm/s'), /"bft".*--gust-unit/);

  const coded = scaled.replace('10s deg', 'code');
  assertRefused(runImport(coded), /"code".*--bearing-unit/);
  assert.deepEqual(imported(coded, '--bearing-unit', '10 degrees'), clean);
  assert.match(runImport(STATION.replace('mm/hr', 'mm/s')).stderr, /left out the rain.*--rain-unit/);

  const unitsBelow = scaled.replace(/ \(.*?\)/g, '').replace('\n', '\n,,,,,,10s deg,0.1 m/s,0.1 m/s\n');
  assert.deepEqual(imported(unitsBelow), clean);
});

test("a console's headings are joined by where they stand", () => {
  const run = runImport(fixture('console.txt'), '--speed-unit', 'km/h');
  const { source, speed } = JSON.parse(outputOf(run));
  assert.deepEqual([source.peak_gust, source.peak_bearing, source.peak_time, speed[1][1]], [20, 180, '2023-11-17 15:15', 8.5]);
  assert.equal(run.stderr, '');
});

test('flags name the columns of any other table', () => {
  const text = 'Zeit;Mittel;Böe;Richtung\n1.2.2024 10:00;10;20;NW\n1.2.2024 11:00;20;36;SSW\n';
  assertRefused(runImport(text), /--time-column. The columns are Zeit, Mittel, Böe, Richtung/);
  assertRefused(runImport(text, '--time-column', 'When'), /has no column "When"/);
  const { source } = imported(text, '--time-column', 'zeit', '--speed-column', 'Mittel', '--gust-column', 'Böe',
    '--bearing-column', 'Richtung', '--speed-unit', 'km/h');
  assert.deepEqual([source.peak_gust, source.peak_bearing], [10, 202.5]);
});

test('a bad label is the fault of its flag, not of the record', () => {
  assertRefused(runImport(STATION, '--name', 'Last Tuesday'), /--name: must be up to 47 lower-case/, 2);
  assertRefused(runImport(STATION, '--title', 'x'.repeat(64)), /--title: must be text of at most 63 bytes/, 2);
  assertRefused(runImport(STATION, '--credit', 'a\nb'), /--credit: .* no control characters/, 2);
  assert.equal(imported(STATION, '--title', 'x'.repeat(63)).title.length, 63);
});

test('the mean and the gust are told from the columns that resemble them', () => {
  for (const [header, cells] of [
    ['time,wind_lull,wind_avg,wind_gust,wind_dir', '1,5,9,200'],
    ['time,wdir,wspd,wpgt', '200,5,9'],
    [',Wind,Wind,Wind,Hi,Hi\nTime,Speed,Dir,Run,Speed,Dir', '5,200,1,9,90'],
    ['Gusts at our place,,,\nTime,Speed,Gust,Dir', '5,9,200'],
  ]) {
    const { speed, source } = imported(`${header}\n2024-03-17 14:00,${cells}\n2024-03-17 14:30,${cells}\n`, '--speed-unit', 'm/s');
    assert.deepEqual([speed[0][1], source.peak_gust, source.peak_bearing], [5, 9, 200], header);
  }
});

test('the order of the columns changes nothing, or else a warning says which was taken', () => {
  for (const name of ['daily.csv', 'scaled.csv', 'station.csv']) {
    const run = runImport(fixture(name).replace(/^[^"].*/gm, (line) => line.split(',').reverse().join()));
    assert.deepEqual([JSON.parse(outputOf(run)), run.stderr], [imported(fixture(name)), ''], name);
  }
  const twoMasts = 'time,wind_speed_10m (m/s),wind_speed_80m (m/s)\n2024-01-01,5,9\n2024-01-02,6,11\n';
  assert.match(runImport(twoMasts).stderr, /took "wind_speed_10m \(m\/s\)" rather than "wind_speed_80m .*--speed-column/);
  assert.doesNotMatch(runImport(twoMasts, '--speed-column', 'wind_speed_80m').stderr, /rather than/);
});

test('cells may carry their own units', () => {
  const { source } = imported('Time,Wind,Speed,Gust\n2024-01-01 1:00 PM,West,10 mph,50 mph\n2024-01-01 2:00 PM,N,Calm,--\n');
  assert.deepEqual([source.peak_gust, source.peak_bearing], [22.35, 270]);
});

test('the windiest stretch of a long record builds up to its peak, unless --from and --to choose', () => {
  const rows = Array.from({ length: 720 }, (_, i) => {
    const speed = 3 + 15 * Math.exp(-(((i - 500) / 12) ** 2));
    return `${new Date(Date.UTC(2024, 0, 1, 0, 10 * i)).toISOString()},${speed},${1.5 * speed},90`;
  });
  const text = ['time,speed_ms,gust_ms,direction', ...rows].join('\n');
  const storm = imported(text);
  assert.equal(storm.source.peak_gust, 27);
  assert.ok(storm.source.rows <= 37);
  assert.ok(storm.speed.find(([, speed]) => speed === 18)[0] > 45);

  const { source } = imported(text, '--from', '2024-01-02 06:00', '--to', '2024-01-02');
  assert.deepEqual([source.from, source.to, source.peak_gust], ['2024-01-02 06:00', '2024-01-02 23:50', 4.5]);
  assertRefused(runImport(text, '--from', '2030-01-01'), /the record runs from 2024-01-01 00:00 to 2024-01-05 23:50/);
});

test('skipped rows and a lone spike are reported by line', () => {
  const damaged = runImport(STATION.replace('21.6', 'err').replace('2024-03-17 14:20', 'soon').replace(',2.5', ',wet') + 'Total,1\n');
  assert.equal(JSON.parse(outputOf(damaged)).source.rows, 5);
  for (const message of [/line 3 \("err" under "Wind Speed/, /date and time: line 4/, /the rain of 1 row .* line 5/, /columns: line 9/]) {
    assert.match(damaged.stderr, message);
  }
  const spiked = fixture('ndbc.txt').replace(' 9.5 0312', '45.0 0312');
  assert.match(runImport(spiked).stderr, /line 3: 45.0 m\/s .* lone spike.*--ignore-above 44/);
  assert.equal(imported(spiked).source.peak_gust, 45);
  assert.equal(imported(spiked, '--ignore-above', '44').source.peak_gust, 19.5);
});

test('a record that cannot be used is refused with its cause', () => {
  const twoStations = fixture('asos.csv').replace('XYZ,2021-09-14 13', 'ABC,2021-09-14 13');
  const cases: [string | Buffer, RegExp][] = [
    ['', /is empty/],
    [Buffer.from(STATION, 'utf16le'), /UTF-16.*save it as "CSV UTF-8"/],
    [ROWS.join('\n'), /has no header/],
    [HEADER, /needs wind at 2 or more/],
    [STATION.replaceAll('.', ','), /decimal commas need quotes/],
    [STATION.replace('30.2', '"30.2'), /line 4: a quotation mark is never closed/],
    [STATION + 'x,'.repeat(300), /line 9: .*limit of 256 columns/],
    [STATION.replaceAll('km/h', 'm/s'), /line 6: 91.8 m\/s is over a storm's limit/],
    [STATION + '\r\n'.repeat(1_000_000), /limit of 1000000 lines/],
    [twoStations, /choose one with --station/],
  ];
  for (const [text, message] of cases) {
    assertRefused(runImport(text), message);
  }
  assert.equal(imported(twoStations, '--station', 'xyz').source.rows, 4);
});
