// The HTTP routes. Every address is relative to the page, so that a path prefix works.
import type { Invitation, SessionOptions, Storm, Summary, Titled, YardFile } from '../protocol/messages';

const TIMEOUT_MS = 15_000;
export const NOT_FOUND = 404;
const UNREACHABLE = 'The server is not answering. Check your connection and try again.';

export class ApiError extends Error {
  /** `status` is 0 when the game's server gave no answer. */
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function request<T>(route: string, body?: object): Promise<T> {
  let response: Response;
  let reply: T & { error?: { message: string } };
  try {
    response = await fetch(route, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    });
    reply = (await response.json()) as typeof reply;
  } catch {
    throw new ApiError(0, UNREACHABLE);
  }
  if (!response.ok) {
    throw new ApiError(response.status, reply.error?.message ?? UNREACHABLE);
  }
  return reply;
}

export const api = {
  storms: async (): Promise<Storm[]> => (await request<{ storms: Storm[] }>('v1/storms')).storms,
  yards: async (): Promise<Titled[]> => (await request<{ yards: Titled[] }>('v1/yards')).yards,
  yard: (name: string): Promise<YardFile> => request(`v1/yards/${encodeURIComponent(name)}`),
  sessions: async (): Promise<Summary[]> => (await request<{ sessions: Summary[] }>('v1/sessions')).sessions,
  session: (id: string): Promise<Summary> => request(`v1/sessions/${encodeURIComponent(id)}`),
  create: (options: SessionOptions): Promise<Invitation> => request('v1/sessions', options),
  quickPlay: (): Promise<Invitation> => request('v1/quick-play', {}),
  lookUp: (code: string): Promise<Invitation> => request(`v1/codes/${encodeURIComponent(code)}`),
};
