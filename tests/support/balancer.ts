// One address for a cluster, which sends each connection to the next node that is ready.
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import type { TestContext } from 'node:test';
import type { Cluster } from './cluster.ts';
import { atEnd } from './ending.ts';

export async function balance(t: TestContext, cluster: Cluster) {
  const balancer = createServer((client) => {
    pipeline(client, connect(Number(new URL(cluster.next().url).port), '127.0.0.1'), client, () => client.destroy());
  });
  await once(balancer.listen(0, '127.0.0.1'), 'listening');
  atEnd(t, () => void balancer.close());
  return `http://127.0.0.1:${(balancer.address() as AddressInfo).port}`;
}
