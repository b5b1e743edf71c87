// A match and its replay in the other two engines, with pixels drawn and real clicks and keys.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHOWER, stormsWithLongMatch } from '../support/long_match.ts';
import { firefox, webkit } from '../support/other_browsers.ts';
import { serve } from '../support/server.ts';
import { eventually } from '../support/wait.ts';

const SETTINGS = { quality: 'low', name: 'Ann', introduced: true, taught: true, storm: SHOWER, bots: 1 };
const PICTURE = 'hardyards.stage.picture';
const OWN = `${PICTURE}.frame.players.find(({ seat }) => seat === ${PICTURE}.seat)`;
/** Drawn and read in one go, since a canvas is cleared once it is shown. As a PNG, an empty one is a few kilobytes. */
const PICTURE_BYTES = `(hardyards.stage.draw(${PICTURE}, performance.now()), document.querySelector('#yard').toDataURL().length)`;
const BLANK_BYTES = 50_000;
const NOTE_ERRORS = `(window.errors = [], ['error', 'unhandledrejection'].forEach((kind) => addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason)))))`;

/** Null unless a press there would reach it. */
const middleOf = (label: string) => `(() => {
  const control = [...document.querySelectorAll('button, a')].find((each) => each.textContent.trim() === '${label}' && each.offsetParent);
  control.scrollIntoView({ block: 'nearest' });
  const box = control.getBoundingClientRect();
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  return control.contains(document.elementFromPoint(x, y)) && !control.disabled ? { x, y } : null;
})()`;

for (const [name, start] of Object.entries({ Firefox: firefox, WebKit: webkit })) {
  test(`${name} plays a match and opens its replay`, async (t) => {
    const server = await serve(t, ['--storms', stormsWithLongMatch()]);
    const driver = await start(t);
    const until = (expression: string) => eventually(() => driver.evaluate(expression));
    const key = (type: string) => driver.perform([{ type: 'key', id: 'keys', actions: [{ type, value: 'd' }] }]);
    const click = async (label: string) => {
      const actions = [{ type: 'pointerMove', ...(await until(middleOf(label))) }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
      await driver.perform([{ type: 'pointer', id: 'mouse', actions }]);
    };

    await driver.go(server.url);
    await driver.evaluate(`localStorage['hardyards.settings'] = ${JSON.stringify(JSON.stringify(SETTINGS))}`);
    await driver.go(`${server.url}/?again`);
    await driver.evaluate(NOTE_ERRORS);
    await until(PICTURE);
    await click('Play now');
    await click('Ready');
    await until(`${PICTURE}.frame.phase === 'weather' && ${PICTURE}.frame.ropes.length > 0`);
    const { x, z } = await until(OWN);
    await key('keyDown');
    await until(`Math.hypot(${OWN}.x - ${x}, ${OWN}.z - ${z}) > 3`);
    await key('keyUp');
    assert.ok((await driver.evaluate(PICTURE_BYTES)) > BLANK_BYTES, 'the match is drawn');

    await until('hardyards.screen.now.match.saved && hardyards.screen.now.match.result');
    const { id, result } = await driver.evaluate('hardyards.screen.now.match');
    assert.ok(result.players.find(({ bot }) => !bot).distance > 2, 'the server saw the walk');
    await driver.evaluate(`location.hash = '#replay=${id}'`);
    await until(`document.querySelector('[aria-label=Time]') && ${PICTURE}.frame.phase === 'weather'`);
    assert.ok((await driver.evaluate(PICTURE_BYTES)) > BLANK_BYTES, 'the replay is drawn');
    assert.deepEqual(await driver.evaluate('errors'), []);
  });
}
