// What a test does as it ends.
import type { TestContext } from 'node:test';

const stepsOf = new WeakMap<TestContext, (() => unknown)[]>();

async function runAll(steps: (() => unknown)[]) {
  const failures: unknown[] = [];
  for (const step of steps) {
    try {
      await step();
    } catch (failure) {
      failures.push(failure);
    }
  }
  if (failures.length > 0) {
    throw failures[0];
  }
}

/** Steps run oldest first. Node skips every hook after one that fails, and a program left running would hang the run. */
export function atEnd(t: TestContext, step: () => unknown) {
  const steps = stepsOf.get(t) ?? [];
  if (steps.push(step) === 1) {
    stepsOf.set(t, steps);
    // eslint-disable-next-line no-restricted-properties
    t.after(() => runAll(steps));
  }
}
