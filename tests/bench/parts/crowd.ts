// Four players in front of a crowd, a tenth of which has stopped reading.
import { pidOf, startMatch, underLoad, withServer } from '../live.ts';
import { residentBytes, sleepSeconds } from '../machine.ts';
import { atMost, figure, type Part } from '../report.ts';

export const crowd: Part = (report, quick) =>
  withServer(async (server) => {
    const [count, seconds] = quick ? [500, 2] : [5000, 60];
    const pid = pidOf(server);
    const link = await startMatch(server);
    await sleepSeconds(1);
    const before = residentBytes(pid);
    const { measured, load } = await underLoad(pid, link, { players: 4, spectators: count * 0.9, stalled: count * 0.1 }, async () => {
      await sleepSeconds(seconds);
      return residentBytes(pid);
    });
    const readers = [load.players, load.spectators];
    const lostEvents = load.players.lost_events + load.spectators.lost_events;
    // A reader that was cut off, or sent nothing, would have nothing to count as lost.
    if (readers.some((role) => role.joined < role.wanted || role.reconnects > 0 || role.events === 0) || (!load.passed && lostEvents === 0)) {
      throw new Error(`The crowd was not served: ${JSON.stringify(load)}`);
    }
    const scene = `${figure(count)} spectators for ${seconds} s, ${figure(count * 0.1)} of them stalled`;
    const none = { text: '0', isMet: (value: number) => value === 0 };
    report.figure(`${scene}: frames that the players lose`, load.players.missed_frames, '', none);
    report.figure(`${scene}: events that readers lose`, lostEvents, '', none);
    report.figure(`${scene}: server memory for each`, (measured - before) / count / 1000, ' kB', atMost(8, ' kB'));
  });
