// Seasons whose storms take seconds. They are dealt from the files beside the program, so this copies it.
import assert from 'node:assert/strict';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readProjectFile, scratchFolder } from './cli.ts';
import { call } from './http.ts';
import { BUILD, ROOT, type Server } from './server.ts';

/** Harmless to the beds, but gusty enough to wear the hardware. */
export const SQUALL = { seconds: 4, speed: 10, bearing: 180, turbulence: 0.3 };
/** More than an open garden can take. */
export const DELUGE = { seconds: 25, speed: 10, bearing: 180, heat: 1, rain: 1, hail: [{ time: 4, seconds: 20, strength: 1 }] };

/** The path of a program whose shipped storms all have this weather. */
export function programWith(weather: object): string {
  const folder = scratchFolder();
  cpSync(path.join(ROOT, 'storms'), path.join(folder, 'storms'), { recursive: true });
  cpSync(path.join(BUILD, 'hardyards'), path.join(folder, 'hardyards'));
  for (const file of readdirSync(path.join(ROOT, 'storms/2')).filter((name) => name.endsWith('.json'))) {
    const { format, version, name, title, description, difficulty } = JSON.parse(readProjectFile(`storms/2/${file}`));
    writeFileSync(path.join(folder, 'storms/2', file), JSON.stringify({ format, version, name, title, description, difficulty, ...weather }));
  }
  return path.join(folder, 'hardyards');
}

export async function beginSeason(server: Server, options: object = {}): Promise<{ id: string; code: string; session: string }> {
  const { status, text, json } = await call(server.url, 'POST /v1/seasons', options);
  assert.equal(status, 201, text);
  return json;
}

export const seasonOf = async (server: Server, id: string) => (await call(server.url, `GET /v1/seasons/${id}`)).json;
