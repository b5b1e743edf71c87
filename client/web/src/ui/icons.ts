import { svg } from './dom';

/** Strokes on a 24-unit square. */
const PATHS = {
  play: 'M7 4l13 8-13 8z',
  crew: 'M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2 20c0-8 14-8 14 0M16 4.5a3.5 3.5 0 010 6.5M19 15q3 1.5 3 5',
  lock: 'M5 11h14v10H5zM8 11V7a4 4 0 018 0v4',
  hash: 'M4 9h17M3 15h17M10 3L8 21M16 3l-2 18',
  eye: 'M2 12q10-14 20 0-10 14-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z',
  menu: 'M4 6h16M4 12h16M4 18h16',
  sliders: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  back: 'M20 12H5M11 5l-7 7 7 7',
  arrow: 'M12 21V4M5 10l7-7 7 7',
  close: 'M5 5l14 14M19 5L5 19',
  check: 'M4 13l5 5L20 6',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  copy: 'M9 9h11v12H9zM5 15H4V3h11v2',
  sound: 'M3 9h4l5-5v16l-5-5H3zM16 9q2 3 0 6M19 6q4 6 0 12',
  mute: 'M3 9h4l5-5v16l-5-5H3zM16 9l6 6M22 9l-6 6',
  sail: 'M3 4q9 5 18-1-4 8-1 16-8-4-16 2 3-9-1-17z',
  sprout: 'M12 21V11M12 14C6 14 4 11 4 7c5 0 8 2 8 7zM12 11c0-5 3-7 8-7 0 5-3 7-8 7z',
  clock: 'M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 3',
  wind: 'M3 9h11a3 3 0 10-3-3M3 13h16a3 3 0 11-3 3M3 17h7',
  drop: 'M12 3q7 8 7 12a7 6.5 0 01-14 0q0-4 7-12z',
  shackle: 'M8 20v-5.5a6.5 6.5 0 118 0V20M4 19h16M20 17v4',
  broom: 'M21 3l-9 9M9 10l5 5-4 7-8-8z',
  spanner: 'M15 3a6 6 0 00-5 8l-7 7 3 3 7-7a6 6 0 008-6l-4 3-4-4 3-4z',
  warning: 'M12 3l10 18H2zM12 10v5M12 18v.1',
  speech: 'M3 4h18v12H11l-5 5v-5H3z',
  pin: 'M12 22q-7-8-7-13a7 7 0 0114 0q0 5-7 13zM12 9v.1',
  star: 'M12 2l3 6.5 7 1-5 5 1.2 7L12 18l-6.2 3.5L7 14.5l-5-5 7-1z',
  bulb: 'M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4',
  again: 'M20 12a8 8 0 11-3-6.2L20 9M20 3v6h-6',
  bot: 'M5 8h14v12H5zM12 8V4M9 13v2M15 13v2M2 12v4M22 12v4',
  pause: 'M8 5v14M16 5v14',
  previous: 'M6 5v14M19 5l-9 7 9 7z',
  next: 'M18 5v14M5 5l9 7-9 7z',
  download: 'M12 3v12M7 10l5 5 5-5M4 20h16',
  film: 'M3 5h18v14H3zM10 9l5 3-5 3z',
  tv: 'M3 8h18v12H3zM8 3l4 5 4-5',
  trophy: 'M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8',
  calendar: 'M4 6h16v15H4zM4 11h16M8 3v5M16 3v5',
  drone: 'M2 7h7M15 7h7M5.5 7v4h13V7M9 11v4h6v-4M9 15l-2 4M15 15l2 4',
  cheer: 'M12 21C1 13 2 5 7.5 5Q11 5 12 9q1-4 4.5-4C22 5 23 13 12 21z',
  gasp: 'M12 2a10 10 0 100 20 10 10 0 000-20zM8.5 8.5v.1M15.5 8.5v.1M12 12.5a2 2.5 0 100 5 2 2.5 0 000-5z',
  laugh: 'M12 2a10 10 0 100 20 10 10 0 000-20zM8.5 9v.1M15.5 9v.1M7.5 13h9a4.5 4.5 0 01-9 0z',
  clap: 'M8 13V6M12 11V3M16 11V5M20 8v7c0 8-11 9-14 3l-3-5q3-2 5 2',
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  return svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));
}
