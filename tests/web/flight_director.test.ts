import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ARRIVE_EARLY_S, cueAt, cueOfScene, VISIT_S } from '../../client/web/src/flight/director';
import { isSceneName, SCENE_NAMES, SCENES } from '../../client/web/src/flight/scenes';

const STARTED = 777;
const SEEDS = ['a', 'b', '0f3c9a', '12345678901234567890'];
const LOBBY = { phase: 'lobby', started: STARTED, ends: null };
const tickAt = (time_s) => STARTED + time_s * 60;
const prep = (length_s) => ({ phase: 'prep', started: STARTED, ends: tickAt(length_s) });
const results = (outcome, breaks) => ({
  ...LOBBY,
  phase: 'results',
  result: { outcome, failures: Array(breaks).fill({}) },
});

function cuesOf(seed, match, length_s, step_s = 0.25) {
  return Array.from({ length: Math.ceil(length_s / step_s) }, (_, step) => cueAt(seed, match, tickAt(step * step_s)));
}

const scenesOf = (cues) => new Set(cues.filter((cue) => !cue.atYard).map((cue) => cue.scene));

test('the director can pick every scene, each with its own label and caption', () => {
  const cues = [LOBBY, prep(120), results('lost', 1)].flatMap((match) => cuesOf('a', match, 200));
  assert.deepEqual([...scenesOf(cues)].sort(), [...SCENE_NAMES].sort());
  for (const field of ['label', 'caption']) {
    assert.equal(new Set(cues.map((cue) => cue[field]).filter(Boolean)).size, SCENE_NAMES.length);
  }
});

test('the wreckage follows a blow-out or a lost garden, after a look at the result, and nothing else', () => {
  for (const seed of SEEDS) {
    for (const match of [results('won', 2), results('lost', 0)]) {
      assert.ok(cuesOf(seed, match, VISIT_S).every((cue) => cue.atYard));
      assert.equal(cueAt(seed, match, tickAt(VISIT_S + 0.1)).scene, 'wreckage');
    }
    for (const match of [results('won', 0), { ...LOBBY, phase: 'results' }, LOBBY, prep(600)]) {
      assert.ok(!scenesOf(cuesOf(seed, match, 600, 2)).has('wreckage'));
    }
  }
});

test('prep of any length ends at the yard, and a flight that it has time for ends with the whole approach', () => {
  for (const seed of SEEDS) {
    for (let length_s = 1; length_s <= 600; length_s++) {
      const arrives_s = length_s - ARRIVE_EARLY_S;
      for (const late_s of [0.01, ARRIVE_EARLY_S, 100]) {
        assert.ok(cueAt(seed, prep(length_s), tickAt(arrives_s + late_s)).atYard, `${length_s} s`);
      }
      if (length_s >= 15) {
        const { scene, time_s } = cueAt(seed, prep(length_s), tickAt(arrives_s - 0.01));
        assert.equal(scene, 'street');
        assert.ok(Math.abs(time_s - SCENES.street.length_s) < 0.02, `${length_s} s`);
      }
    }
  }
});

test('the viewer is at the yard from the first tick of the weather, however early it comes', () => {
  const weather = { phase: 'weather', started: STARTED, ends: tickAt(100) };
  assert.ok(cuesOf('a', weather, 200).every((cue) => cue.atYard));
});

test('a lobby of any length keeps flying, on new paths, and looks in on the yard after each street', () => {
  const cues = cuesOf('a', LOBBY, 3600, 0.5);
  const arrivals = cues.filter((cue, i) => !cue.atYard && cues[i + 1]?.atYard);
  assert.ok(arrivals.length > 20);
  assert.ok(arrivals.every((cue) => cue.scene === 'street'));
  assert.equal(new Set(arrivals.map((cue) => cue.seed)).size, arrivals.length);
  assert.ok(cues.filter((cue) => cue.atYard).length < cues.length * 0.1);
});

test("a flight's clock keeps pace with the match's, and one flight gives way to the next only at its end", () => {
  for (const match of [LOBBY, prep(20), prep(33), prep(120), prep(600), results('lost', 1)]) {
    const cues = cuesOf('b', match, 600);
    cues.slice(1).forEach((cue, i) => {
      const before = cues[i];
      if (cue.seed === before.seed) {
        assert.ok(cue.atYard || Math.abs(cue.time_s - before.time_s - 0.25) < 1e-6);
      } else {
        assert.ok(before.atYard || before.until_s - before.time_s < 0.251);
        assert.ok(cue.atYard || cue.time_s - cue.from_s < 0.251);
      }
    });
  }
});

test('the seed decides the order of the tour', () => {
  const openers = Array.from({ length: 30 }, (_, seed) => cueAt(`${seed}`, LOBBY, STARTED).scene);
  assert.deepEqual([...new Set(openers)].sort(), ['gully', 'hills', 'squall']);
});

test('a scene can be asked for by name, at any time', () => {
  for (const name of SCENE_NAMES) {
    assert.ok(isSceneName(name));
    for (const time_s of [-3, 0, SCENES[name].length_s, 1e6]) {
      assert.equal(cueOfScene('a', name, time_s).scene, name);
    }
  }
  assert.deepEqual(['Gully', 'constructor', '', null].filter(isSceneName), []);
});
