// Cores, child processes, and what Linux says that they have used.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILD, ROOT } from '../support/server.ts';

const PATIENCE_MS = 20_000;
const POLL_MS = 200;

export const SERVER_PROGRAM = path.join(BUILD, 'hardyards');
export const CLIENT_PROGRAM = path.join(BUILD, 'hardyards-client');
export const BENCH_PROGRAM = path.join(BUILD, 'hardyards-bench');
const THREE_SAILS_FILE = path.join(ROOT, 'tests/bench/three-sails.json');
/** For that program: a rules 2 match of four, with as many sails as there can be. */
export const THREE_SAILS = ['--request', THREE_SAILS_FILE];
/** The same, for a server. */
export const THREE_SAILS_REQUEST = JSON.parse(readFileSync(THREE_SAILS_FILE, 'utf8')) as { rules: number; rig: object };

const statusField = (pid: number, name: string) => new RegExp(`^${name}:\\s*(\\S+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? '';

const allowedCores = statusField(process.pid, 'Cpus_allowed_list').split(/[,-]/);
/** Whatever is measured has one core, and its clients and this script have another. */
export const SERVER_CORE = allowedCores[allowedCores.length - 1];
export const CLIENT_CORE = allowedCores[0];

export function pin(pid: number, cores: string) {
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores, String(pid)]);
}

/** Starts a program that cannot outlive this one. `ended` gives its exit status. */
export function launch(core: string, command: string[]) {
  const child = spawn('taskset', ['--cpu-list', core, ...command], { stdio: ['pipe', 'pipe', 'inherit'] });
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  // A program that has died is reported by its status.
  child.stdin.on('error', () => undefined);
  const ended = new Promise<number | null>((resolve) => child.once('close', resolve)).finally(() => process.off('exit', kill));
  return { child, ended };
}

export const output = (...command: string[]) =>
  execFileSync('taskset', ['--cpu-list', SERVER_CORE, ...command], { encoding: 'utf8', maxBuffer: 1 << 28 });

/** User and system time, of every thread that is not named `except`. */
export function cpuSeconds(pid: number, except?: string) {
  const read = (thread: string, file: string) => readFileSync(`/proc/${pid}/task/${thread}/${file}`, 'utf8').trim();
  const threads = readdirSync(`/proc/${pid}/task`).filter((thread) => read(thread, 'comm') !== except);
  return threads.reduce((sum, thread) => sum + parseInt(read(thread, 'schedstat')), 0) / 1e9;
}

/** That of the child processes that have ended, in the hundredths that /proc counts in. */
export function childrenCpuSeconds() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  const [user, system] = fields.slice(13, 15).map(Number);
  return (user + system) / 100;
}

export const residentBytes = (pid: number) => Number(statusField(pid, 'VmRSS')) * 1024;
export const openFiles = (pid: number) => readdirSync(`/proc/${pid}/fd`).length;
export const nowSeconds = () => performance.now() / 1000;
export const sleepSeconds = (seconds: number) => sleep(seconds * 1000);

export class Timeout extends Error {}

export async function waitUntil(what: string, condition: () => boolean | Promise<boolean>) {
  for (const started = Date.now(); !(await condition()); await sleep(POLL_MS)) {
    if (Date.now() - started > PATIENCE_MS) {
      throw new Timeout(`Gave up waiting until ${what}`);
    }
  }
}

const scratch = mkdtempSync(path.join(os.tmpdir(), 'hardyards-bench-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
let scratchCount = 0;

/** A new path, which is removed at exit. */
export const scratchPath = () => path.join(scratch, String(scratchCount++));

export function describeMachine() {
  const kernel = output(BENCH_PROGRAM, 'kernel').trim();
  const compiler = /^CMAKE_C_COMPILER:\w+=(.*)/m.exec(readFileSync(path.join(BUILD, 'CMakeCache.txt'), 'utf8'))?.[1] ?? 'cc';
  const compilerVersion = output(compiler, '--version').split('\n')[0];
  const linux = /^\d+\.\d+/.exec(os.release())?.[0];
  return `Measured on ${os.cpus().length} cores of ${os.cpus()[0].model.trim()} with the \`${kernel}\` cloth kernel, under Linux ${linux}, ${compilerVersion} and Node ${process.versions.node}.`;
}
