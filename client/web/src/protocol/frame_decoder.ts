// Decodes the packed frames of docs/protocol.md.
import { BitReader, FrameError } from './bit_reader';
import { LISTS, MAX_GRID, MAX_VALUE, MIN_GRID, NODE_SCALE, TOP_FIELDS, WATER_SCALE } from './frame_layout';
import type { Field, Scale } from './frame_layout';
import type { Frame } from './model';

const KEYFRAME = 1;
const DELTA = 2;
const AXES = 3;
const ORDER_UNCHANGED = 3;
const MODE_NONE = 0;
const MODE_MEAN = 1;
const MODE_PLANE = 2;

/** A frame as the whole numbers that later frames are predicted from. */
interface Quantised {
  top: number[];
  lists: number[][][];
  grid: number;
  axes: number[][];
  water: number[];
}

/** The same thing in the previous frame, and in the one before that. */
type Past<T> = readonly [previous?: T, earlier?: T];

function pastOf<T, U>([previous, earlier]: Past<T>, part: (whole: T) => U | undefined): Past<U> {
  return [previous && part(previous), earlier && part(earlier)];
}

function predict(order: number, [previous, earlier]: Past<number[]>, index: number): number {
  if (order === 0 || !previous) {
    return 0;
  }
  return order === 2 && earlier ? 2 * previous[index] - earlier[index] : previous[index];
}

function inRange(value: number): number {
  if (Math.abs(value) > MAX_VALUE) {
    throw new FrameError('A value is out of range');
  }
  return value;
}

function readCount(reader: BitReader, limit: number, what: string): number {
  const count = reader.ue();
  if (count > limit) {
    throw new FrameError(`Too many ${what}`);
  }
  return count;
}

function readRecord(reader: BitReader, fields: Field[], past: Past<number[]>): number[] {
  const changed = reader.bit() === 1;
  return fields.map(([, , order], i) => inRange(predict(order ?? 1, past, i) + (changed ? reader.se() : 0)));
}

function guess(mode: number, changes: number[], grid: number): number {
  const i = changes.length;
  if (mode === MODE_NONE || i === 0) {
    return 0;
  }
  if (i < grid) {
    return changes[i - 1];
  }
  const above = changes[i - grid];
  if (i % grid === 0) {
    return above;
  }
  const sum = changes[i - 1] + above;
  return mode === MODE_MEAN ? Math.floor(sum / 2) : sum - changes[i - grid - 1];
}

function readAxis(reader: BitReader, grid: number, past: Past<number[]>): number[] {
  const length = grid * grid;
  const order = reader.bits(2);
  if (order === ORDER_UNCHANGED) {
    return Array.from({ length }, (_, i) => predict(1, past, i));
  }
  const mode = reader.bits(2);
  if (mode > MODE_PLANE) {
    throw new FrameError('Unknown mode');
  }
  const k = reader.bits(4);
  const changes: number[] = [];
  while (changes.length < length) {
    changes.push(reader.rice(k) + guess(mode, changes, grid));
  }
  return changes.map((change, i) => inRange(change + predict(order, past, i)));
}

function readWater(reader: BitReader, length: number, past: Past<number[]>): number[] {
  const water = Array.from({ length }, (_, i) => predict(1, past, i));
  let node = -1;
  for (let left = readCount(reader, length, 'wet nodes'); left > 0; left--) {
    node += 1 + reader.ue();
    if (node >= length) {
      throw new FrameError('Water lies beyond the cloth');
    }
    water[node] = inRange(water[node] + reader.se());
  }
  return water;
}

function readFrame(reader: BitReader, past: Past<Quantised>): Quantised {
  const top = readRecord(
    reader,
    TOP_FIELDS,
    pastOf(past, (frame) => frame.top),
  );
  const lists = LISTS.map(({ name, limit, fields }, list) =>
    Array.from({ length: readCount(reader, limit, name) }, (_, i) =>
      readRecord(
        reader,
        fields,
        pastOf(past, (frame) => frame.lists[list][i]),
      ),
    ),
  );
  const grid = readCount(reader, MAX_GRID, 'nodes');
  if (grid === 0) {
    return { top, lists, grid, axes: [], water: [] };
  }
  if (grid < MIN_GRID) {
    throw new FrameError('Too few nodes');
  }
  const cloth = pastOf(past, (frame) => (frame.grid === grid ? frame : undefined));
  const axes = Array.from({ length: AXES }, (_, axis) =>
    readAxis(
      reader,
      grid,
      pastOf(cloth, (frame) => frame.axes[axis]),
    ),
  );
  return {
    top,
    lists,
    grid,
    axes,
    water: readWater(
      reader,
      grid * grid,
      pastOf(cloth, (frame) => frame.water),
    ),
  };
}

function unscale(value: number, scale: Scale): number | boolean | string {
  if (scale === 'flag') {
    return value !== 0;
  }
  // A word from a later release reads as the first one.
  return typeof scale === 'number' ? value / scale : (scale[value] ?? scale[0]);
}

function toRecord(fields: Field[], values: number[]): Record<string, unknown> {
  return Object.fromEntries(fields.map(([name, scale], i) => [name, unscale(values[i], scale)]));
}

function toFrame({ top, lists, axes, water }: Quantised): Frame {
  const frame = toRecord(TOP_FIELDS, top);
  LISTS.forEach(({ name, fields }, list) => {
    frame[name] = lists[list].map((values) => toRecord(fields, values));
  });
  frame.nodes = new Float32Array(water.length * AXES).map((_, i) => axes[i % AXES][Math.floor(i / AXES)] / NODE_SCALE);
  frame.water = Float32Array.from(water, (mass) => mass / WATER_SCALE);
  return frame as unknown as Frame;
}

export function isKeyframe(packed: Uint8Array): boolean {
  return packed[0] === KEYFRAME;
}

export class FrameDecoder {
  private past: Past<Quantised> = [];

  /** Throws a FrameError for a malformed frame, and then needs a keyframe. */
  decode(packed: Uint8Array): Frame {
    const past: Past<Quantised> = isKeyframe(packed) ? [] : this.past;
    this.past = [];
    if (!isKeyframe(packed) && (packed[0] !== DELTA || !past[0])) {
      throw new FrameError('Expected a keyframe');
    }
    const frame = readFrame(new BitReader(packed.subarray(1)), past);
    this.past = [frame, past[0]];
    return toFrame(frame);
  }
}
