import { App } from './app/app';
import { screenFor, settleAddress } from './app/routes';
import { acceptDroppedReplays } from './replay/drop';
import { noWebGlScreen } from './screens/failure';

function createApp(canvas: HTMLCanvasElement, root: HTMLElement): App | null {
  try {
    return new App(canvas, root, screenFor);
  } catch {
    root.replaceChildren(noWebGlScreen().element);
    return null;
  }
}

const app = createApp(document.querySelector('canvas')!, document.querySelector('main')!);
if (app) {
  settleAddress();
  acceptDroppedReplays(app);
  app.start();
}
// For the browser's console and the tests: `hardyards.stage.view.stats()`, `hardyards.stage.picture`.
Object.assign(window, { hardyards: app });
