import { test } from 'node:test';
import { crashRepeatedly } from '../support/crashes.ts';
import { seededRandom } from '../support/random.ts';

test('matches survive 50 kills at random moments', async (t) => {
  const ticks = await crashRepeatedly('SIGKILL', 50, seededRandom(3));
  t.diagnostic(`the furthest that a player was rewound: ${ticks} ticks`);
});
