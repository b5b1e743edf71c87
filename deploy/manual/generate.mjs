// Writes a program's man page and bash completion from its --help: generate.mjs PROGRAM OUTDIR
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

const [program, outdir] = process.argv.slice(2);
const name = path.basename(program);
const ask = (...words) => execFileSync(program, words, { encoding: 'utf8' });

function readOption(text) {
  const [, flag, value, help] = /^(--\S+)(?: (\S+))?\s+(.*)$/s.exec(text);
  const oneLine = help.trim().replace(/\s+/g, ' ');
  const choices = /\(((?:[\w/-]+, )+[\w/-]+)(?:; default [^)]*)?\)$/.exec(oneLine)?.[1].split(', ');
  return { flag, value, help: oneLine, choices };
}

/** The command that `words` name, and then all those under it. */
function readCommands(words) {
  const [, usage, about, heading, list] = /^Usage: (.*?)\n\n(.*?)\n\n(Commands|Options):\n(.*?)(?:\n\n|$)/s.exec(ask(...words, '--help'));
  const items = `\n${list}`.split(/\n {2}(?! )/).slice(1);
  const children = heading === 'Commands' ? items.map((item) => item.split(' ')[0]) : [];
  const options = items.filter((item) => item.startsWith('--')).map(readOption);
  return [{ words, usage, about, children, options }, ...children.flatMap((child) => readCommands([...words, child]))];
}

const roff = (text) => `\\&${text.replaceAll('\\', '\\e').replaceAll('-', '\\-').replace(/\s+/g, ' ').replace(/[^ -~]/gu, (letter) => `\\[u${letter.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}]`)}`;

// A line of help that ends a sentence keeps its break.
const paragraphs = (text) => text.split(/(?<=[.:])\n+/).map(roff).join('\n.br\n');

function manPage([top, ...commands]) {
  const leaves = commands.filter(({ children }) => children.length === 0);
  const [summary, ...closing] = readFileSync(new URL(`${name}.roff`, import.meta.url), 'utf8').split('\n');
  return [
    `.TH ${name.toUpperCase()} 1 "" "${ask('--version').trim()}"`,
    '.nh\n.ad l',
    `.SH NAME\n${name} \\- ${summary}`,
    '.SH SYNOPSIS',
    leaves.map(({ usage }) => roff(usage)).join('\n.br\n'),
    `.SH DESCRIPTION\n${roff(top.about)}`,
    '.SH COMMANDS',
    ...leaves.flatMap(({ usage, about, options }) => [
      `.SS ${roff(usage)}\n${paragraphs(about)}`,
      ...options.map(({ flag, value = '', help }) => `.TP\n\\fB${roff(flag)}\\fR \\fI${roff(value)}\\fR\n${roff(help)}`),
    ]),
    ...closing,
  ].join('\n');
}

function completion(commands) {
  const cases = commands.reverse().map(({ words, children, options }) => {
    const valued = options.filter(({ value }) => value);
    return `    "${words.map((word) => `${word} `).join('')}"*)
        case $3 in
${valued.map(({ flag, choices = [] }) => `        ${flag}) words="${choices.join(' ')}" ;;\n`).join('')}        *) ${children.length ? '' : '[[ $2 == -* ]] && '}words="${[...children, ...options.map(({ flag }) => flag), '--help'].join(' ')}" ;;
        esac
        ;;`;
  });
  const complete = `_${name.replace('-', '_')}`;
  return `# shellcheck shell=bash
${complete}() {
    local words=
    case "\${COMP_WORDS[*]:1:COMP_CWORD-1} " in
${cases.join('\n')}
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F ${complete} ${name}
`;
}

const commands = readCommands([]);
mkdirSync(outdir, { recursive: true });
writeFileSync(path.join(outdir, `${name}.1.gz`), gzipSync(manPage(commands)));
writeFileSync(path.join(outdir, name), completion(commands));
