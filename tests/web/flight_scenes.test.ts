// What holds in each scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { turnsOf } from '../../client/web/src/flight/course/aloft';
import { aheadOf } from '../../client/web/src/flight/course/course';
import * as gully from '../../client/web/src/flight/course/gully';
import * as hills from '../../client/web/src/flight/course/hills';
import { squallCourse } from '../../client/web/src/flight/course/squall';
import { CORNER_S, CORNER_START_S, STREET_S, streetCourse } from '../../client/web/src/flight/course/street';
import { FRONTAGE, HOMES, LOT, ROAD_HALF_WIDTH } from '../../client/web/src/flight/course/suburb';
import { ACCENTS, wreckageCourse } from '../../client/web/src/flight/course/wreckage';

const SEEDS = Array.from({ length: 400 }, (_, seed) => `${seed}`);
const FEW_SEEDS = SEEDS.slice(0, 6);
const RIGHT_ANGLE = Math.PI / 2;
const times = (from_s, until_s, step_s) =>
  Array.from({ length: Math.round((until_s - from_s) / step_s) + 1 }, (_, step) => from_s + step * step_s);
const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const rightOf = (station, point) => aheadOf({ ...station, heading: station.heading - RIGHT_ANGLE }, point);

function assertNear(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

test("gully: the offset has the chunk's period, and one chunk's last row is the next one's first", () => {
  assertNear(gully.gullyOffset(gully.CHUNK_LENGTH / 4), 4);
  times(-900, 90, 1.3).forEach((z) => assertNear(gully.gullyOffset(z + gully.CHUNK_LENGTH), gully.gullyOffset(z)));
  for (const side of [-1, 1]) {
    for (const level of gully.PROFILE.keys()) {
      const [first, last] = [0, gully.CHUNK_ROWS].map((row) => gully.gullyPoint(side, level, row));
      [0, 0, gully.CHUNK_LENGTH].forEach((shift, axis) => assertNear(last[axis], first[axis] + shift));
    }
  }
});

test('gully: the walls keep their clearance, and the camera stays well inside it', () => {
  for (let row = 0; row < gully.CHUNK_ROWS; row++) {
    for (let level = gully.WALL_FOOT; level < gully.PROFILE.length; level++) {
      for (const side of [-1, 1]) {
        const [x, , z] = gully.gullyPoint(side, level, row);
        assert.ok(side * (x - gully.gullyOffset(z)) >= gully.CLEARANCE);
      }
    }
  }
  for (const course of FEW_SEEDS.map(gully.gullyCourse)) {
    for (const { x, y, z } of times(0, 60, 0.1).map((time_s) => course.poseAt(time_s, false))) {
      assertNear(x, gully.gullyOffset(z), 1);
      assert.ok(y > 2.5);
    }
  }
});

test('hills: an arc lasts 12 s, and takes the camera 38 aside with 0.22 of yaw and 0.18 of roll', () => {
  const sides = new Set();
  for (const seed of SEEDS.slice(0, 12)) {
    const during = times(0, 19.99, 0.01).filter((time_s) => Math.abs(hills.arcAt(seed, time_s)) > 1e-12);
    assertNear(during.at(-1) - during[0], 12, 0.03);
    const { x, yaw, roll } = hills.hillsCourse(seed).poseAt(during[0] + 6, false);
    const side = Math.sign(x);
    sides.add(side);
    assertNear(x, side * 38, 1.7);
    assertNear(yaw, -side * 0.22, 0.021);
    assertNear(roll, -side * 0.18, 0.001);
  }
  assert.equal(sides.size, 2);
});

test('hills: the camera stays over the land, and clears the ground and the trees where it really is', () => {
  for (const course of FEW_SEEDS.map(hills.hillsCourse)) {
    for (const time_s of times(0, 60, 0.25)) {
      const camera = course.poseAt(time_s, false);
      assert.ok(Math.abs(camera.x) < 130);
      assertNear(camera.y - hills.hillsHeight(camera.x, camera.z), hills.GROUND_CLEARANCE, 0.81);
      const tall = course
        .placementsAt(time_s)
        .filter(({ model }) => ['gum', 'copse', 'windmill', 'homestead'].includes(model));
      assert.ok(tall.every((thing) => apart(thing, camera) > 8));
    }
  }
});

test('aloft: the first turn comes at 18 to 40 s, and turns go either way, 40% of them by a right angle', () => {
  const firsts = SEEDS.map((seed) => turnsOf(seed)[0].start_s);
  assertNear(Math.min(...firsts), 18.25, 0.25);
  assertNear(Math.max(...firsts), 39.75, 0.25);
  const angles = SEEDS.flatMap(turnsOf).map(({ angle }) => angle);
  const slight = angles.map(Math.abs).filter((angle) => angle !== RIGHT_ANGLE);
  assertNear(slight.length / angles.length, 0.6, 0.03);
  assertNear(angles.filter((angle) => angle > 0).length / angles.length, 0.5, 0.03);
  assert.ok(slight.every((angle) => angle >= 0.4 && angle <= 0.9));
});

for (const [name, courseOf] of Object.entries({ squall: squallCourse, wreckage: wreckageCourse })) {
  // The hardest case: two right angles running, the same way.
  const flights = [RIGHT_ANGLE, -RIGHT_ANGLE].map((angle) => {
    const seed = SEEDS.find((each) =>
      turnsOf(each)
        .slice(0, 2)
        .every((turn) => turn.angle === angle),
    );
    return { course: courseOf(seed), turn_s: turnsOf(seed)[0].start_s, angle };
  });

  test(`${name}: the camera flies the way it faces, and banks into the turn`, () => {
    for (const { course, turn_s, angle } of flights) {
      assertNear(course.poseAt(turn_s + 4.4, false).heading / angle, 1 - 1 / Math.E, 0.01);
      assert.ok(course.poseAt(turn_s + 2, false).roll * Math.sign(angle) > 0.25);
      for (const time_s of times(0, 70, 0.5)) {
        const [pose, station] = [course.poseAt(time_s, false), course.track.at(time_s)];
        assertNear(aheadOf(station, course.track.at(time_s + 0.1)), course.track.speed / 10, 0.01);
        assertNear(aheadOf(station, pose), 0);
      }
    }
  });

  test(`${name}: pieces stand still, within the field's width of the path`, () => {
    for (const { course, turn_s } of flights) {
      const path = times(-10, 90, 0.05).map((time_s) => course.track.at(time_s));
      for (const field of course.fields) {
        for (const time_s of times(turn_s - 4, turn_s + 26, 6)) {
          const later = new Map(field.piecesAt(time_s + 0.3).map((piece) => [piece.index, piece]));
          for (const piece of field.piecesAt(time_s)) {
            assert.ok(path.some((station) => apart(station, piece) < field.layer.halfWidth + 0.1));
            const { x, y, z } = later.get(piece.index) ?? piece;
            assert.deepEqual([x, y, z], [piece.x, piece.y, piece.z]);
          }
        }
      }
    }
  });

  test(`${name}: through turns, the field neither thins nor hits the camera`, () => {
    for (const { course, turn_s } of flights) {
      const inFront = (time_s, side) => {
        const camera = course.poseAt(time_s, false);
        return course
          .placementsAt(time_s)
          .filter(
            (piece) => side * rightOf(camera, piece) > 0 && side * rightOf(camera, piece) < aheadOf(camera, piece),
          ).length;
      };
      const usual = inFront(5, 1);
      assert.ok(usual > 100);
      for (const time_s of times(turn_s - 3, turn_s + 30, 1)) {
        assert.ok(Math.min(inFront(time_s, -1), inFront(time_s, 1)) > 0.6 * usual, `thin at ${time_s} s`);
        const here = course.track.at(time_s);
        const near = course
          .placementsAt(time_s)
          .filter((piece) => piece.radius && Math.abs(rightOf(here, piece)) < piece.radius + 8);
        for (const camera of times(time_s, time_s + 1, 0.02).map((at_s) => course.poseAt(at_s, false))) {
          assert.ok(
            near.every((piece) => Math.hypot(apart(piece, camera), piece.y - camera.y) > piece.radius),
            `hit at ${time_s} s`,
          );
        }
      }
    }
  });
}

test('wreckage: sheets, struts and fragments tumble, unevenly scaled, 30% in an accent colour, in thicker fog', () => {
  const course = wreckageCourse('junk');
  const [junk] = course.fields;
  const pieces = times(0, 90, 10).flatMap((time_s) => junk.piecesAt(time_s));
  assert.deepEqual([...new Set(pieces.map(({ model }) => model))].sort(), [
    'fragment2',
    'fragment3',
    'fragment4',
    'sheet',
    'strut',
  ]);
  assertNear(pieces.filter(({ tint }) => ACCENTS.includes(tint)).length / pieces.length, 0.3, 0.03);
  assert.ok(pieces.every(({ scale }) => new Set(scale).size === 3));
  const [first, second, third] = [0, 1, 2].map(
    (time_s) => junk.piecesAt(time_s).find(({ index }) => index === 260).pitch,
  );
  assert.ok(Math.abs(third - second - (second - first)) > 0.01);
  assert.ok(course.range < squallCourse('junk').range);
});

const STREETS = FEW_SEEDS.map(streetCourse);
const CORNER_END_S = CORNER_START_S + CORNER_S;
const find = (course, time_s, model) => course.placementsAt(time_s).find((placement) => placement.model === model);

test('street: a true right angle in 3.5 s, either way, through the crossing, with an over-roll', () => {
  const sides = new Set();
  for (const course of STREETS) {
    const at = (time_s) => course.poseAt(time_s, false);
    const side = Math.sign(at(CORNER_END_S).heading);
    sides.add(side);
    assertNear(at(CORNER_START_S).heading, 0);
    assertNear(at(CORNER_START_S + 3.5 / 3).heading, (side * RIGHT_ANGLE) / 4);
    assertNear(at(CORNER_START_S + 3.5).heading, side * RIGHT_ANGLE);
    assert.ok(apart(at(CORNER_START_S + 1.75), find(course, CORNER_START_S, 'crossing')) < FRONTAGE);
    assert.ok(side * at(CORNER_START_S + 2).roll > 0.2);
    assert.ok(side * at(CORNER_END_S + 0.7).roll < -0.05);
    assertNear(at(CORNER_END_S + 3).roll, 0);
  }
  assert.equal(sides.size, 2);
});

test('street: all four arms of the crossing are built, with houses on both sides', () => {
  for (const course of STREETS) {
    const crossing = find(course, 7, 'crossing');
    for (const heading of [0, 1, 2, 3].map((quarter) => quarter * RIGHT_ANGLE)) {
      const arm = { ...crossing, heading };
      const along = course.placementsAt(4).filter((placement) => aheadOf(arm, placement) > LOT);
      const count = (models, right) =>
        along.filter((each) => models.includes(each.model) && Math.abs(rightOf(arm, each) - right) < 0.01).length;
      assert.ok(Math.min(count(['road'], 0), count(HOMES, -LOT), count(HOMES, LOT)) >= 3);
    }
  }
});

test('street: the camera keeps over the road, clear of everything, and stops facing the yard', () => {
  const ROOM = { pole: 2.5, gum: 5.5, jacaranda: 5.5, copse: 15 };
  for (const course of STREETS) {
    const crossing = find(course, CORNER_START_S, 'crossing');
    for (const time_s of times(0, STREET_S, 0.15)) {
      const camera = course.poseAt(time_s, false);
      // Each block is a quadrant, with the kerb around it at a fixed distance.
      const [toBlockX, toBlockZ] = ['x', 'z'].map((axis) =>
        Math.max(0, FRONTAGE - Math.abs(camera[axis] - crossing[axis])),
      );
      assert.ok(Math.hypot(toBlockX, toBlockZ) > FRONTAGE - ROAD_HALF_WIDTH, `off the road at ${time_s} s`);
      for (const thing of course.placementsAt(time_s)) {
        const inLot = Math.max(Math.abs(thing.x - camera.x), Math.abs(thing.z - camera.z)) < LOT / 2 + 3;
        assert.ok(!(inLot && [...HOMES, 'milkBar'].includes(thing.model)), `${thing.model} at ${time_s} s`);
        assert.ok(apart(thing, camera) >= (ROOM[thing.model] ?? 0), `${thing.model} at ${time_s} s`);
      }
    }
    const [last, yard] = [course.poseAt(STREET_S, false), find(course, STREET_S, 'yard')];
    assertNear(aheadOf(last, yard), 17, 2);
    assertNear(rightOf(last, yard), 0, 0.5);
  }
});

test('street: after the corner, the weave and the dust follow the new axis', () => {
  for (const course of STREETS) {
    const poses = times(CORNER_END_S, CORNER_END_S + 6, 0.5).map((time_s) => course.poseAt(time_s, false));
    const across = poses.map(({ z }) => z);
    assertNear(Math.max(...across) - Math.min(...across), 0.55, 0.35);
    poses.forEach((pose, step) => assertNear(aheadOf(poses[0], pose), step * aheadOf(poses[0], poses[1]), 1e-6));

    const dustAt = (time_s) => course.placementsAt(time_s).filter(({ model }) => model === 'dust');
    const later = new Map(dustAt(17.1).map((puff) => [puff.index, puff]));
    const blown = dustAt(17).filter(({ index }) => later.has(index));
    assert.ok(blown.length > 20);
    for (const puff of blown) {
      assertNear(later.get(puff.index).z, puff.z, 1e-6);
      assert.ok(aheadOf({ ...puff, heading: poses[0].heading }, later.get(puff.index)) < -0.5);
    }
  }
});
