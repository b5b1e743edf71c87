// What holds in every scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aheadOf, MAX_COPIES } from '../../client/web/src/flight/course/course';
import { approach, dampedRate, sineSquared, swell } from '../../client/web/src/flight/course/easing';
import { SCENE_NAMES, SCENES } from '../../client/web/src/flight/scenes';

const times = (until_s, step_s) => Array.from({ length: Math.floor(until_s / step_s) }, (_, step) => step * step_s);

test('easing is monotone from 0 to 1, with a continuous slope', () => {
  const step = 0.001;
  for (const ease of [sineSquared, (time_s) => approach(time_s, 4), (share) => swell(Math.min(share, 1) / 2)]) {
    assert.equal(ease(-1), 0);
    assert.ok(Math.abs(ease(80) - 1) < 1e-6);
    let slopeBefore = 0;
    for (let at = -1; at < 30; at += step) {
      const slope = (ease(at + step) - ease(at)) / step;
      assert.ok(slope > -1e-9 && Math.abs(slope - slopeBefore) < 0.01, `at ${at}`);
      slopeBefore = slope;
    }
  }
});

test('what is left of an approach falls by e in each lag', () => {
  assert.ok(Math.abs((1 - approach(3, 4)) / (1 - approach(7, 4)) - Math.E) < 1e-9);
});

test('a damped rate follows the true one, a little late', () => {
  const angleAt = (time_s) => 0.3 * Math.max(0, time_s);
  assert.equal(dampedRate(angleAt, 0), 0);
  assert.ok(dampedRate(angleAt, 0.2) > 0.05 && dampedRate(angleAt, 0.2) < 0.2);
  assert.ok(Math.abs(dampedRate(angleAt, 3) - 0.3) < 1e-9);
});

for (const name of SCENE_NAMES) {
  const { course: courseOf, length_s } = SCENES[name];

  test(`${name}: viewers see the same whatever their frame rate, and whenever they joined`, () => {
    const seen = (course) => [course.poseAt(20.5, false), course.placementsAt(20.5)];
    const joiner = seen(courseOf('same'));
    for (const earlier of [times(20.5, 0.8), times(20.5, 3.1), [23, 2]]) {
      const course = courseOf('same');
      earlier.forEach((time_s) => course.placementsAt(time_s));
      assert.deepEqual(seen(course), joiner);
    }
    assert.notDeepEqual(seen(courseOf('other')), joiner);
  });

  test(`${name}: the camera never jerks`, () => {
    const step_s = 1 / 30;
    for (const seed of 'abcdef') {
      const course = courseOf(seed);
      const poses = times(length_s * 1.5, step_s).map((time_s) => course.poseAt(time_s, false));
      for (const [axis, most] of Object.entries({ x: 15, y: 15, z: 15, yaw: 1, pitch: 1, roll: 2 })) {
        const worst = Math.max(
          ...poses.slice(2).map((pose, i) => Math.abs(pose[axis] - 2 * poses[i + 1][axis] + poses[i][axis])),
        );
        assert.ok(worst / step_s ** 2 < most, `${axis} accelerates at ${worst / step_s ** 2}`);
      }
    }
  });

  test(`${name}: calm mode keeps every turn and softens the bank`, () => {
    const course = courseOf('calm');
    let steepest = 0;
    for (const time_s of times(length_s, 0.25)) {
      const [lively, calm] = [course.poseAt(time_s, false), course.poseAt(time_s, true)];
      assert.deepEqual({ ...calm, roll: 0 }, { ...lively, roll: 0 });
      assert.ok(Math.abs(calm.roll) <= Math.abs(lively.roll) / 3);
      steepest = Math.max(steepest, Math.abs(lively.roll));
    }
    assert.ok(steepest > 0.08 && steepest < 0.55, `${steepest}`);
  });

  test(`${name}: there is room to draw every copy of every model`, () => {
    for (const seed of 'abc') {
      const course = courseOf(seed);
      for (const time_s of times(length_s * 1.5, 3)) {
        const counts = {};
        course.placementsAt(time_s).forEach(({ model }) => (counts[model] = (counts[model] ?? 0) + 1));
        assert.ok(Math.max(...Object.values(counts)) <= MAX_COPIES, JSON.stringify(counts));
      }
    }
  });

  test(`${name}: nothing appears or vanishes in view`, () => {
    const MOVERS = ['ground', 'bird', 'wing', 'kangaroo', 'farCloud', 'downpour', 'dust', 'leaf'];
    const key = ({ model, x, z }) => `${model} ${x} ${z}`;
    let changes = 0;
    for (const seed of 'af') {
      const course = courseOf(seed);
      const fixedAt = (time_s) =>
        new Map(
          course
            .placementsAt(time_s)
            .filter(({ model }) => !MOVERS.includes(model))
            .map((each) => [key(each), each]),
        );
      for (const time_s of times(length_s, length_s / 60)) {
        const [before, after, camera] = [fixedAt(time_s), fixedAt(time_s + 0.02), course.poseAt(time_s, false)];
        for (const [id, thing] of [...before, ...after]) {
          if (before.has(id) !== after.has(id)) {
            changes++;
            const { x, z, radius = 10, scale = [1] } = thing;
            const reach = /^(strip|walls|creek)/.test(thing.model) ? 50 : radius;
            const inFog = Math.hypot(x - camera.x, z - camera.z) - reach > course.range - 1;
            assert.ok(inFog || aheadOf(camera, thing) < -reach || scale[0] < radius / 20, `${id} at ${time_s} s`);
          }
        }
      }
    }
    assert.ok(changes > 10);
  });
}
