// The fields of a packed frame, in the order of the tables in docs/protocol.md.

export type Scale = number | 'flag' | readonly string[];
export type Field = readonly [name: string, scale: Scale, order?: 2];

export const NODE_SCALE = 256;
export const WATER_SCALE = 8;
export const MIN_GRID = 2;
export const MAX_GRID = 32;
export const MAX_VALUE = 2 ** 24;

const ACTIONS = ['none', 'take_spare', 'take_broom', 'repair', 'tighten', 'ease', 'sweep'];
const POSITION: Field[] = [
  ['x', 100, 2],
  ['y', 100, 2],
  ['z', 100, 2],
];

export const TOP_FIELDS: Field[] = [
  ['tick', 1, 2],
  ['phase', ['lobby', 'prep', 'weather', 'results']],
  ['wind_x', 10],
  ['wind_y', 10],
  ['wind_z', 10],
  ['wind_speed', 10],
  ['rain', 100],
  ['heat', 100],
  ['sun_x', 1000],
  ['sun_y', 1000],
  ['sun_z', 1000],
  ['slant_x', 100],
  ['slant_z', 100],
  ['shade', 100],
  ['cover', 100],
  ['garden', 10],
  ['spares', 1],
  ['pond', 1],
  ['pour', 10],
  ['pour_node', 1],
];

export const LISTS: { name: string; limit: number; fields: Field[] }[] = [
  {
    name: 'corners',
    limit: 4,
    fields: [
      ['load', 1],
      ['rating', 1],
      ['broken', 'flag'],
      ['strain', 25],
      ['trim', 1000],
      ['anchor', 1],
      ['hardware', ['carabiner', 'shackle', 'rated-shackle']],
    ],
  },
  {
    name: 'players',
    limit: 4,
    fields: [
      ['seat', 1],
      ...POSITION,
      ['facing', 20],
      ['pose', ['stand', 'walk', 'run', 'hop', 'work', 'down']],
      ['squeeze', 20],
      ['carrying', ['none', 'spare', 'broom']],
      ['action', ACTIONS],
      ['progress', 100],
      ['offer', ACTIONS],
      ['corner', 1],
      ['ack', 1],
    ],
  },
  {
    name: 'debris',
    limit: 16,
    fields: [
      ['id', 1],
      ['kind', ['crate', 'bin', 'tub', 'branch', 'toy', 'ball', 'pogo']],
      ...POSITION,
      ['radius', 100],
      ['spin', 20, 2],
      ['compression', 1000],
      ['squeeze', 100],
    ],
  },
  {
    name: 'trees',
    limit: 6,
    fields: [
      ['lean_x', 1000],
      ['lean_z', 1000],
    ],
  },
];
