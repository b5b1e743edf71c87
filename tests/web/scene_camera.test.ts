import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Director } from '../../client/web/src/scene/director';
import { Atmosphere } from '../../client/web/src/scene/kit/atmosphere';

const FOLDER = new URL('../../storms/yards/', import.meta.url);
const YARDS = readdirSync(FOLDER).map((file) => JSON.parse(readFileSync(new URL(file, FOLDER), 'utf8')));
const SCREENS = [
  { width: 1440, height: 900, insets: { top: 70, right: 380, bottom: 40, left: 0 } },
  { width: 390, height: 844, insets: { top: 110, right: 0, bottom: 320, left: 0 } },
];

function assertFramed(yard, shot, players, points) {
  for (const { width, height, insets } of SCREENS) {
    for (const yaw of [0, -9, 9]) {
      const director = new Director();
      director.insets = insets;
      director.orbit(yaw, 0, 1);
      director.update(yard, { shot, frame: { corners: [], players } }, width, height, 0, Infinity);
      assert.ok(director.forward()[1] < 0, 'the camera looks north');
      for (const point of points) {
        const seen = director.focus.clone().fromArray(point).project(director.camera);
        const [x, y] = [((1 + seen.x) / 2) * width, ((1 - seen.y) / 2) * height];
        const inside =
          seen.z < 1 && x > insets.left && x < width - insets.right && y > insets.top && y < height - insets.bottom;
        assert.ok(inside, `${yard.name}: ${point} is at ${x}, ${y} of ${width}×${height}`);
      }
    }
  }
}

test('the overview holds every anchor of every yard clear of the panels', () => {
  for (const yard of YARDS) {
    assertFramed(
      yard,
      { kind: 'overview' },
      [],
      yard.anchors.map(({ at }) => at),
    );
  }
});

test('a followed player and the bed are both in view, from every corner of the yard', () => {
  for (const yard of YARDS) {
    const { fence, bed } = yard;
    for (const [east, south] of [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ]) {
      const [x, z] = [fence.center[0] + (east * fence.size[0]) / 2, fence.center[1] + (south * fence.size[1]) / 2];
      assertFramed(
        yard,
        { kind: 'follow', seat: 2 },
        [{ seat: 2, x, y: 0, z }],
        [
          [x, 0, z],
          [x, 2, z],
          [bed.center[0], 0, bed.center[1]],
        ],
      );
    }
  }
});

test('light and fog darken in a storm, and are as they were once it is over', () => {
  const fine = {
    wind_x: 0,
    wind_z: 0,
    wind_speed: 0,
    rain: 0,
    heat: 0,
    sun_x: 0,
    sun_y: 1,
    sun_z: 0,
    slant_x: 0,
    slant_z: 0,
    trees: [],
  };
  const storm = { ...fine, wind_x: 20, wind_speed: 20, rain: 1 };
  const atmosphere = new Atmosphere();
  const after = (weather, over) => {
    for (let second = 0; second < 90; second++) {
      atmosphere.follow(weather, over, 1);
    }
    const { uSunlight, uFog, uZenith, uWet } = atmosphere.uniforms;
    return [uSunlight.value.r, uFog.value.y, uZenith.value.b, uWet.value].map((value) => Number(value.toFixed(4)));
  };
  const before = after(fine, false);
  const during = after(storm, false);
  assert.ok(during[0] < before[0] / 4 && during[1] > before[1] * 2);
  assert.deepEqual(after(storm, true), before);
});
