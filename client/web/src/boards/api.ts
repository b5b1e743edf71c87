import { request } from '../net/api';

export interface Daily {
  day: string;
  storm: string;
  yard: string;
  /** Seconds. */
  ends_in: number;
}

export interface Entry {
  id: string;
  storm: string;
  yard: string;
  crew: string[];
  bots: boolean;
  score: number;
  stars: number;
  garden: number;
  finished: string;
  replay: boolean;
}

export interface Board {
  rules: number;
  entries: Entry[];
}

export const FILTERS = ['storm', 'yard', 'crew', 'rules', 'day'] as const;

/** An empty or missing filter lets everything through. */
export type Filters = Partial<Record<(typeof FILTERS)[number], string>>;

const MAX_ENTRIES = 50;

function queryOf(filters: Record<string, string>): string {
  return new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString();
}

/** `id` is an entry to point out. */
export function boardsHash(filters: Filters & { id?: string }): string {
  return ['#boards', queryOf(filters)].filter(Boolean).join('&');
}

export const fetchDaily = (): Promise<Daily> => request('v1/daily');
export const fetchBoard = (filters: Filters, limit = MAX_ENTRIES): Promise<Board> =>
  request(`v1/leaderboard?${queryOf({ ...filters, limit: String(limit) })}`);
