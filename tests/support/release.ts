// Only shipped storms are ranked, and they take minutes, so tests run a copy of the program that ships short ones.
import { copyFileSync, cpSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { readProjectFile, scratchFolder } from './cli.ts';
import { BUILD, ROOT } from './server.ts';

export const PUFF = JSON.parse(readProjectFile('tests/storms/puff.json'));

/** The path of a program that ships `puff`, under its own name and that of every shipped storm, and `files`. */
export function shortRelease(files: Record<string, unknown> = {}) {
  const names = ['storms', 'storms/2'].flatMap((folder) => readdirSync(path.join(ROOT, folder))).filter((file) => file.endsWith('.json')).map((file) => path.parse(file).name);
  const storms = ['puff', ...names].map((name) => [`storms/${name}.json`, { ...PUFF, name }]);
  const home = scratchFolder({ ...Object.fromEntries(storms), ...files });
  cpSync(path.join(ROOT, 'storms/yards'), path.join(home, 'storms/yards'), { recursive: true });
  cpSync(path.join(ROOT, 'storms/2/yards'), path.join(home, 'storms/2/yards'), { recursive: true });
  cpSync(path.join(ROOT, 'server/api/admin_page'), path.join(home, 'admin'), { recursive: true });
  copyFileSync(path.join(BUILD, 'hardyards'), path.join(home, 'hardyards'));
  return path.join(home, 'hardyards');
}
