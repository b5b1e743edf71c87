// A TCP proxy on loopback that holds everything back, each way, and keeps it in order.
import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from './random';

export async function startDelayProxy(target: string, delay_ms: number, jitter_ms: number) {
  const random = seededRandom(3);
  const sockets = new Set<Socket>();
  let isSilent = false;
  const relay = (from: Socket, to: Socket) => {
    let queue: Promise<unknown> = Promise.resolve();
    const later = (action: () => void) => {
      queue = Promise.all([queue, sleep(delay_ms + (random() * 2 - 1) * jitter_ms)]).then(action);
    };
    sockets.add(from.setNoDelay());
    from.on('data', (bytes) => later(() => isSilent || to.write(bytes)));
    from.on('close', () => later(() => to.end()));
    from.on('error', () => to.destroy());
  };
  const proxy = createServer((client) => {
    const upstream = connect(Number(new URL(target).port), '127.0.0.1');
    relay(client, upstream);
    relay(upstream, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    /** Drops every connection, as a train entering a tunnel does. */
    cut,
    /** Loses every byte and tells neither end, until the function that it gives is called. */
    silence() {
      isSilent = true;
      return () => {
        isSilent = false;
        cut();
      };
    },
    close() {
      proxy.close();
      cut();
    },
  };
}
