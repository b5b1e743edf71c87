import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Lead } from '../../client/web/src/match/lead';

const SPEED = 3;
const LAG_MS = 250;

/** Walks east for `walk_ms`. The picture shows it LAG_MS later, and the server stops the player at `wall`. */
function walk({ walk_ms, wall = Infinity, pose = 'stand' }) {
  const lead = new Lead();
  const drawn = new Map();
  for (let now_ms = 0; now_ms <= 4000; now_ms += 10) {
    if (now_ms === 0 || now_ms === walk_ms) {
      lead.record({ type: 'move', x: now_ms === 0 ? 1 : 0, z: 0, run: false }, SPEED, now_ms);
    }
    const shown_ms = now_ms - LAG_MS;
    const x = Math.min(wall, (SPEED * Math.min(Math.max(shown_ms, 0), walk_ms)) / 1000);
    const ack = Number(shown_ms >= 0) + Number(shown_ms >= walk_ms);
    drawn.set(now_ms, lead.apply({ x, z: 0, facing: 2, pose, action: 'none', ack }, now_ms));
  }
  return drawn;
}

test('your character sets off before the server has answered', () => {
  const { x, pose, facing } = walk({ walk_ms: 1000 }).get(100);
  assert.ok(x > 0.1, `only ${x} m`);
  assert.deepEqual([pose, facing], ['walk', 0]);
});

test("it settles on the server's word", () => {
  assert.ok(Math.abs(walk({ walk_ms: 1000 }).get(2000).x - 3) < 0.001);
});

test('it does not stay inside a wall that it is pushing against', () => {
  assert.ok(walk({ walk_ms: 4000, wall: 1 }).get(2500).x < 1.01);
});

test('a player who is knocked down gets no lead', () => {
  const { x, pose } = walk({ walk_ms: 1000, wall: 0, pose: 'down' }).get(200);
  assert.deepEqual([x, pose], [0, 'down']);
});
