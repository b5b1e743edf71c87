// Screens whose code is fetched only when it is wanted, which keeps the first load small.
import { failureScreen } from '../screens/failure';
import { el } from '../ui/dom';
import type { App } from './app';
import type { Screen } from './screen';

type Maker = (app: App, value: string) => Screen | Promise<Screen>;

export function lazy(load: () => Promise<Maker>): (app: App, value: string) => Screen {
  return (app, value) => {
    const element = el('p', { class: 'banner', role: 'status' }, el('span', 'spinner'), 'Loading…');
    const open = async (): Promise<void> => {
      const screen = await (await load())(app, value);
      if (element.isConnected) {
        app.show(screen);
      } else {
        screen.dispose?.();
      }
    };
    // After an upgrade the old chunks are gone, and only a reload finds the new ones.
    open().catch(
      () => element.isConnected && app.show(failureScreen({ code: 'unreachable' }, { retry: () => location.reload() })),
    );
    return { element, picture: () => null };
  };
}
