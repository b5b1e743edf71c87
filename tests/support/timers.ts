// Timers that run only when a test says so. Those of node:test are unsound in Node 18, which Debian 12 has.
import type { TestContext } from 'node:test';
import FakeTimers from '@sinonjs/fake-timers';
import { atEnd } from './ending.ts';

export function fakeTimers(t: TestContext) {
  const clock = FakeTimers.install({ toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval'], shouldClearNativeTimers: true });
  atEnd(t, () => clock.uninstall());
  return clock;
}
