// A client of the real server over npm's `ws`, which keeps everything that it is sent.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';
import { FrameDecoder } from '../../client/web/src/protocol/frame_decoder.ts';

const DEADLINE_MS = 90_000;

// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Json = any;

export async function until<T>(what: string, check: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const start = Date.now(); Date.now() - start < DEADLINE_MS; await sleep(20)) {
    const value = await check();
    if (value) {
      return value;
    }
  }
  assert.fail(`Gave up waiting for ${what}`);
}

export async function call(url: string, body?: unknown) {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const response = await fetch(url, body === undefined ? {} : { method: 'POST', body: text });
  return { status: response.status, headers: response.headers, json: (await response.json()) as Json };
}

export class Stream {
  readonly messages: Json[] = [];
  readonly frames: Json[] = [];
  closeCode?: number;
  private readonly decoder = new FrameDecoder();

  private constructor(readonly socket: WebSocket) {
    socket.on('message', (data: Buffer, binary) => {
      const message = binary ? { type: 'frame', ...this.decoder.decode(data) } : JSON.parse(String(data));
      (message.type === 'frame' ? this.frames : this.messages).push(message);
    });
    socket.on('close', (code) => (this.closeCode = code));
    socket.on('error', () => undefined); // A close always follows.
  }

  static async open(url: string, id: string, subprotocol?: string) {
    const address = `${url.replace('http', 'ws')}/v1/sessions/${id}/stream`;
    const stream = new Stream(new WebSocket(address, subprotocol));
    await once(stream.socket, 'open');
    return stream;
  }

  /** Opens a stream and says hello, and waits to be welcomed or refused. */
  static async join(url: string, id: string, hello: object, subprotocol?: string) {
    const stream = await Stream.open(url, id, subprotocol);
    stream.send({ type: 'hello', ...hello });
    await until('an answer to hello', () => stream.messages.length > 0 || stream.closeCode);
    return stream;
  }

  get welcome() {
    return this.messages[0];
  }

  get events() {
    return this.messages.filter((message) => message.type === 'event');
  }

  get frame() {
    return this.frames.at(-1);
  }

  send(message: object) {
    this.socket.send(JSON.stringify(message));
  }

  /** The first message of this type, or event of this kind. */
  first(name: string) {
    return until(name, () => this.messages.find(({ type, kind }) => type === name || kind === name));
  }

  /** Sends a message, and gives the error that answers it. */
  async refusal(message: object | string) {
    const seen = this.messages.length;
    this.socket.send(typeof message === 'string' ? message : JSON.stringify(message));
    return until('an error', () => this.messages.slice(seen).find(({ type }) => type === 'error'));
  }

  closed() {
    return until('a close', () => this.closeCode);
  }
}
