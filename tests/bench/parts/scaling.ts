// Ten times the load, beside ourselves.
import { serveSessions, serveSpectators } from '../live.ts';
import { figure, TEN_TIMES, type Part } from '../report.ts';

export const scaling: Part = async (report, quick) => {
  // The smaller load's sails fill a kernel's lanes, and the larger load fits in a core.
  const [sessions, spectators, seconds] = quick ? [10, 100, 1] : [10, 800, 3];

  const [few, many] = [await serveSessions(sessions, seconds), await serveSessions(10 * sessions, seconds)];
  report.ratio({ ...TEN_TIMES, work: `A tick of one of ${10 * sessions} sessions`, beside: `One of ${sessions}`, ours: many.microseconds, theirs: few.microseconds });
  report.figure('Memory for each further four-player session', (many.memoryBytes - few.memoryBytes) / (9 * sessions) / 1000, ' kB');

  const [small, large] = [await serveSpectators(spectators, seconds), await serveSpectators(10 * spectators, seconds)];
  report.ratio({
    ...TEN_TIMES,
    work: `A frame to one of ${figure(10 * spectators)} spectators`,
    beside: `One of ${figure(spectators)}`,
    ours: large.addedMicroseconds,
    theirs: small.addedMicroseconds,
  });
};
