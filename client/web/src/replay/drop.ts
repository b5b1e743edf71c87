import type { App } from '../app/app';
import { lazy } from '../app/lazy_screen';

export function openReplayFile(app: App, file: File): void {
  const open = lazy(async () => {
    const { fileScreen } = await import('./screens');
    return () => fileScreen(app, file);
  });
  app.show(open(app, ''), '#replay');
}

/** A file may be dropped on any screen but a player's own match, which it would end. */
export function acceptDroppedReplays(app: App): void {
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      if (!document.querySelector('[data-role="player"]')) {
        openReplayFile(app, file);
      }
    }
  });
}
