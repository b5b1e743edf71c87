// The messages and HTTP bodies of docs/protocol.md.
import type { Action, Call, Cause, Cloth, Hardware, Member, Phase, Rig, Yard, YardEvent } from './model';

export const TICKS_PER_SECOND = 60;
export const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
export const MAX_NAME_BYTES = 48;
export const CODE_LENGTH = 6;
export const SEATS = 4;
export const CORNERS = 4;

export type Role = 'player' | 'spectator';
export type Visibility = 'public' | 'private';

export interface Titled {
  name: string;
  title: string;
  description: string;
}

export interface ForecastPoint {
  time: number;
  speed: number;
  gust: number;
  bearing: number;
  rain: number;
  heat: number;
}

export interface Storm extends Titled {
  difficulty: number;
  seconds: number;
  season: string;
  credit: string;
  forecast: ForecastPoint[];
}

export interface YardFile extends Yard {
  default_rig: { corners: { anchor: string; hardware: Hardware }[] };
}

export interface SessionOptions {
  storm?: string;
  yard?: string;
  visibility?: Visibility;
  bots?: number;
  autostart?: boolean;
  daily?: boolean;
  listed?: boolean;
  from?: { replay: string; tick: number };
}

export interface Invitation {
  id: string;
  code: string;
}

export interface Summary {
  id: string;
  phase: Phase;
  storm: string;
  yard: string;
  crew: Member[];
  free_seats: number;
  garden: number;
  viewers: number;
}

export interface Shop {
  budget: number;
  spare_price: number;
  max_spares: number;
  min_tension: number;
  max_tension: number;
  hardware: { name: Hardware; rating: number; price: number }[];
  cloths: { name: Cloth; porosity: number }[];
}

export interface Failure {
  time: number;
  tick: number;
  corner: number;
  anchor: number;
  hardware: Hardware;
  load: number;
  rating: number;
  cause: Cause;
  text: string;
}

export interface PlayerPart {
  seat: number;
  name: string;
  bot: boolean;
  repairs: number;
  trims: number;
  swept: number;
  knockdowns: number;
  distance: number;
}

export interface Result {
  outcome: 'won' | 'lost' | 'interrupted';
  garden: number;
  money: number;
  score: number;
  stars: number;
  verdict: string;
  advice: string;
  damage: { sun: number; rain: number; sail: number };
  failures: Failure[];
  players: PlayerPart[];
  chart: { step: number; loads: number[][]; ratings: number[][] };
  seed: string | null;
  hash: string;
  ranked: boolean;
  /** Whether it went on the leaderboards. */
  listed?: boolean;
}

export interface Schedule {
  phase: Phase;
  started: number;
  ends: number | null;
  storm_starts: number | null;
}

export type StateEvent =
  | ({ kind: 'phase' } & Schedule)
  | { kind: 'crew'; crew: Member[] }
  | { kind: 'rig'; rig: Rig }
  | { kind: 'result'; result: Result };

export type MatchEvent = { type: 'event'; seq: number; tick: number } & (StateEvent | YardEvent);

export interface Welcome extends Schedule {
  type: 'welcome';
  id: string;
  visibility: Visibility;
  role: Role;
  seat?: number;
  resume?: string;
  code?: string;
  epoch: number;
  tick: number;
  seq: number;
  look_seed: string;
  storm: Storm;
  yard: Yard;
  shop: Shop;
  walk_speed: number;
  run_speed: number;
  crew: Member[];
  rig: Rig;
  result?: Result;
  /** Of a daily storm. */
  day?: string | null;
  exhibition?: boolean;
}

export interface RematchVote {
  type: 'rematch';
  seats: number[];
  seconds: number;
}

export interface Refusal {
  type: 'error';
  code: string;
  message: string;
}

export type Reaction = 'cheer' | 'gasp' | 'laugh' | 'clap';

export interface Audience {
  type: 'audience';
  viewers: number;
  reactions: Record<Reaction, number>;
}

export type ServerMessage =
  | Welcome
  | MatchEvent
  | RematchVote
  | Refusal
  | Audience
  | { type: 'saved'; saved: boolean }
  | { type: 'next_session'; id: string; code?: string; resume?: string }
  | { type: 'rewind'; epoch: number; tick: number; seq: number };

export interface Move {
  type: 'move';
  x: number;
  z: number;
  run: boolean;
  id?: number;
}

export type Input =
  | Move
  | { type: 'hop' | 'start' | 'default_rig' | 'release' | 'leave' }
  | { type: 'ping'; x: number; z: number }
  | { type: 'call'; call: Call }
  | { type: 'ready'; ready: boolean }
  | { type: 'bots' | 'spares'; count: number }
  | { type: 'remove'; seat: number }
  | { type: 'pick'; anchor: number; picked?: boolean; replace?: number }
  | { type: 'hardware'; anchor: number; hardware: Hardware }
  | { type: 'cloth'; cloth: Cloth }
  | { type: 'tension'; tension: number }
  | { type: 'hold'; action: Action; corner?: number }
  | { type: 'react'; reaction: Reaction }
  | { type: 'rematch'; storm?: string; yard?: string };

export type Send = (input: Input) => void;
