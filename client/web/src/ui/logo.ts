import { el, svg } from './dom';
import { heading } from './widgets';

const CLOTH = 'M14 16Q200 52 388 8Q350 110 378 204Q200 172 24 214Q54 116 14 16Z';
const HEM = 'M32 29Q200 60 372 23Q340 110 364 191Q200 163 39 200Q63 116 32 29Z';
const EYES = [
  [14, 16],
  [388, 8],
  [378, 204],
  [24, 214],
];

/** The game's name, on a sail. */
export function logo(): HTMLElement {
  const sail = svg(
    'svg',
    { viewBox: '0 -6 402 234', 'aria-hidden': 'true' },
    svg('path', { class: 'logo-cloth', d: CLOTH }),
    svg('path', { class: 'logo-hem', d: HEM }),
    ...EYES.map(([cx, cy]) => svg('circle', { class: 'logo-eye', cx, cy, r: 8 })),
  );
  return el('div', 'logo', sail, heading(el('span', '', 'Hard'), ' ', el('span', '', 'Yards')));
}
