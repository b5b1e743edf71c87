// The parts of the daily storm and the leaderboards that sit on other screens.
import type { App } from '../app/app';
import { titleIn } from '../screens/menu/live_list';
import { toggle } from '../screens/settings_fields';
import { el, setText } from '../ui/dom';
import { icon } from '../ui/icons';
import { fetchDaily } from './api';

export function timeLeft(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h left`;
}

export function dailyLink(app: App): HTMLElement {
  const details = el('small', '', 'The same weather for every crew');
  Promise.all([app.catalogue(), fetchDaily()]).then(
    ([{ storms }, daily]) => setText(details, `${titleIn(storms, daily.storm)} · ${timeLeft(daily.ends_in)}`),
    () => undefined, // The link works without its details.
  );
  return el(
    'a',
    { class: 'button daily-link', href: '#daily' },
    icon('calendar'),
    el('span', '', 'Today’s storm', details),
  );
}

export function listingToggle(app: App): HTMLElement {
  return toggle(app, 'listed', 'Put us on the leaderboards', 'Shows your crew’s names, score and replay to everyone');
}
