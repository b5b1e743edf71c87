import { api, isNotFound } from './api';
import type { Network } from './connection';

export const browserNetwork: Network = {
  open(id) {
    const url = new URL(`v1/sessions/${encodeURIComponent(id)}/stream`, document.baseURI);
    url.protocol = url.protocol.replace('http', 'ws');
    return new WebSocket(url, 'hardyards.v1');
  },
  isGone: (id) =>
    api.session(id).then(
      ({ phase }) => phase === 'results', // Long over: only its result is left.
      isNotFound,
    ),
};
