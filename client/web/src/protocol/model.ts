// The shapes of docs/protocol.md that describe a match, as opposed to the messages that carry them.

export type Phase = 'lobby' | 'prep' | 'weather' | 'results';
export type Hardware = 'carabiner' | 'shackle' | 'rated-shackle';
export type Cloth = 'membrane' | 'knitted';
export type Action = 'none' | 'take_spare' | 'take_broom' | 'repair' | 'tighten' | 'ease' | 'sweep';
export type Pose = 'stand' | 'walk' | 'run' | 'hop' | 'work' | 'down';
export type Item = 'none' | 'spare' | 'broom';
export type DebrisKind = 'crate' | 'bin' | 'tub' | 'branch' | 'toy' | 'ball' | 'pogo';
export type Cause = 'gust' | 'wind' | 'water' | 'debris' | 'neighbour' | 'tension' | 'wear';
export type Call = 'help' | 'spare' | 'water' | 'mine' | 'look_out' | 'thanks';

export type Ground = readonly [x: number, z: number];
export type Point = readonly [x: number, y: number, z: number];

export interface Rect {
  center: Ground;
  size: Ground;
}

export interface Building extends Rect {
  kind: 'house' | 'shed' | 'garage' | 'tank';
  height: number;
}

export interface Anchor {
  name: string;
  title: string;
  kind: 'post' | 'wall' | 'tree';
  at: Point;
}

export interface Yard {
  name: string;
  title: string;
  description: string;
  fence: Rect;
  bed: Rect;
  spawn_at: Ground;
  spares_at: Ground;
  broom_at: Ground;
  buildings: Building[];
  trees: { at: Ground; height: number; crown: number }[];
  mounds: { center: Ground; radius: number; height: number }[];
  anchors: Anchor[];
}

export interface Member {
  seat: number;
  name: string;
  bot: boolean;
  leader: boolean;
  ready: boolean;
  away: boolean;
}

export interface Rig {
  corners: { anchor: number; hardware: Hardware }[];
  cloth: Cloth;
  tension: number;
  spares: number;
  free_spares: number;
  money: number;
  area: number;
  twist: number;
}

export interface CornerState {
  load: number;
  rating: number;
  broken: boolean;
  strain: number;
  trim: number;
  anchor: number;
  hardware: Hardware;
}

export interface PlayerState {
  seat: number;
  x: number;
  y: number;
  z: number;
  facing: number;
  pose: Pose;
  squeeze: number;
  carrying: Item;
  action: Action;
  progress: number;
  offer: Action;
  corner: number;
  ack: number;
}

export interface DebrisState {
  id: number;
  kind: DebrisKind;
  x: number;
  y: number;
  z: number;
  radius: number;
  spin: number;
  compression: number;
  squeeze: number;
}

export interface Frame {
  tick: number;
  phase: Phase;
  wind_x: number;
  wind_y: number;
  wind_z: number;
  wind_speed: number;
  rain: number;
  heat: number;
  sun_x: number;
  sun_y: number;
  sun_z: number;
  slant_x: number;
  slant_z: number;
  shade: number;
  cover: number;
  garden: number;
  spares: number;
  pond: number;
  pour: number;
  pour_node: number;
  corners: CornerState[];
  players: PlayerState[];
  debris: DebrisState[];
  trees: { lean_x: number; lean_z: number }[];
  nodes: Float32Array;
  water: Float32Array;
}

/** The events that can be seen or heard in the yard. */
export type YardEvent =
  | { kind: 'gust_warning'; lands: number; speed: number; bearing: number }
  | { kind: 'gust'; speed: number; bearing: number }
  | { kind: 'lightning'; x: number; z: number; strength: number }
  | { kind: 'debris'; piece: number; debris: DebrisKind }
  | { kind: 'debris_hit'; piece: number; debris: DebrisKind; nodes: number; impulse: number }
  | { kind: 'knockdown'; seat: number; piece: number; debris: DebrisKind }
  | {
      kind: 'break';
      corner: number;
      anchor: number;
      hardware: Hardware;
      load: number;
      rating: number;
      cause: Cause;
    }
  | { kind: 'repair'; corner: number; seat: number; hardware: Hardware }
  | { kind: 'trim'; corner: number; seat: number; trim: number }
  | { kind: 'take'; seat: number; item: Item }
  | { kind: 'sweep'; seat: number; mass: number }
  | { kind: 'ping'; seat: number; x: number; z: number }
  | { kind: 'call'; seat: number; call: Call };
