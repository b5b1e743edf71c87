// What a match takes on the wire, beside Colyseus.
import { BENCH_PROGRAM, output } from '../machine.ts';
import { colyseusBytes } from '../peers/colyseus.ts';
import { parseRecording, type FrameMessage } from '../recording.ts';
import { atLeast, atMost, type Part } from '../report.ts';

export const bytes: Part = async (report) => {
  const { layout, messages } = parseRecording(output(BENCH_PROGRAM, 'record'));
  const frames = messages.filter((message): message is FrameMessage => 'packed' in message);
  const ours = messages.reduce((sum, message) => sum + message.wire_bytes, 0) / 1000;
  const row = { work: 'All that a player receives over `southerly-buster`, in a crew of four', unit: 'kB', ours, as: '× less' } as const;
  report.ratio({ ...row, beside: 'Colyseus, the same state as float32', theirs: colyseusBytes(layout, frames, false) / 1000, target: atLeast(10, '×') });
  report.ratio({ ...row, beside: 'Colyseus, with the state first rounded as ours is', theirs: colyseusBytes(layout, frames, true) / 1000 });
  report.figure('Cloth in the mean frame of `southerly-buster`, sail holding, keyframes included', Number(output(BENCH_PROGRAM, 'cloth-bytes')), ' B', atMost(130, ' B'));
};
