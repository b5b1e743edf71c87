// Screens whose code is fetched only when it is wanted, which keeps the first load small.
import { ApiError } from '../net/api';
import { failureScreen } from '../screens/failure';
import { banner } from '../ui/widgets';
import type { App } from './app';
import type { Screen } from './screen';

type Maker = (app: App, value: string) => Screen | Promise<Screen>;

export function lazy(load: () => Promise<Maker>): (app: App, value: string) => Screen {
  return (app, value) => {
    const element = banner('Loading…');
    const open = async (): Promise<void> => {
      const screen = await (await load())(app, value);
      if (element.isConnected) {
        app.show(screen);
      } else {
        screen.dispose?.();
      }
    };
    const fail = (error: unknown): void => {
      const ending = error instanceof ApiError ? error : { code: 'unreachable' };
      // After an upgrade the old chunks are gone, and only a reload finds the new ones.
      app.show(failureScreen(ending, { retry: () => location.reload() }));
    };
    open().catch((error) => element.isConnected && fail(error));
    return { element, picture: () => null };
  };
}
