import { joinScreen, watchScreen } from '../screens/match/entry';
import { codeScreen } from '../screens/menu/code';
import { homeScreen } from '../screens/menu/home';
import { liveListScreen } from '../screens/menu/live_list';
import { setupScreen } from '../screens/menu/setup';
import type { App } from './app';
import type { Screen } from './screen';

/** By the name in `#name` or `#name=value`. */
const ROUTES = new Map<string, (app: App, value: string) => Screen>([
  ['join', joinScreen],
  ['watch', watchScreen],
  ['setup', setupScreen],
  ['code', codeScreen],
  ['live', liveListScreen],
]);

export function screenFor(app: App, hash: string): Screen {
  const [name, value] = [...new URLSearchParams(hash.slice(1))].at(0) ?? ['', ''];
  return (ROUTES.get(name) ?? homeScreen)(app, value);
}
