// A match with time to spare: corners blow at once, and then nothing can end it for five minutes.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from './cli.ts';
import { ROOT } from './server';

export const LONG_MATCH = { storm: 'blast', yard: 'safe-bed' };
/** Sun and then hard rain, so that the sail has to be slid from one bed to the next. */
export const SHOWER = 'shower';
/** Five still minutes under rules 2, with one sail on long ropes that leaves money over. */
export const CALM_MATCH = {
  rules: 2,
  storm: 'calm',
  heat_seconds: 0,
  prep_seconds: 600,
  visibility: 'private',
  rig: {
    sails: [
      {
        corners: ['west-eave-high', 'east-eave-high', 'east-post-low', 'west-post-high'].map((anchor) => ({ anchor, hardware: 'carabiner' })),
        cloth: 'membrane',
        area: 12,
        center: [0, 0],
      },
    ],
    spares: 0,
  },
};

/** A new folder with the tests' storms, and the long match's storm and yard. */
export function stormsWithLongMatch() {
  const folder = scratchFolder();
  const derive = (source: string, changes: { name: string }) => {
    const contents = { ...JSON.parse(readFileSync(path.join(ROOT, source), 'utf8')), ...changes };
    writeFileSync(path.join(folder, `${changes.name}.json`), JSON.stringify(contents));
  };
  cpSync(path.join(ROOT, 'tests/storms'), folder, { recursive: true });
  // The garden must outlive any wait, so the rain is harmless and the bed is out of a fallen sail's reach.
  derive('tests/storms/blow-out.json', { name: LONG_MATCH.storm, title: 'Blast', seconds: 300, rain: 0.2 });
  derive('storms/yards/backyard.json', { name: LONG_MATCH.yard, bed: { center: [10, 9.5], size: [1, 1] } });
  derive('tests/storms/puff.json', { name: CALM_MATCH.storm, title: 'Calm', seconds: 300, speed: 2, heat: 0 });
  const turn = { heat: [[4, 0.9], [10, 0]], rain: [[10, 0], [20, 0.8]] };
  derive('tests/storms/puff.json', { name: SHOWER, title: 'Shower', seconds: 60, speed: 3, ...turn });
  return folder;
}
