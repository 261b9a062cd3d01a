// Extracts the programs of the manual, for the test that runs them and the script that updates their outputs.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packages.ts';

export const TUTORIAL_PAGE = 'docs/tutorial.md';

export interface CodeBlock {
  readonly code: string;
  /** The content of a `text` block that directly follows the code. */
  readonly expectedOutput?: string;
}

/** Paths relative to the repository's root. */
export function listPages(): string[] {
  return globSync(['*.md', 'docs/*.md', 'packages/*/README.md'], { cwd: root }).sort();
}

export function readPage(page: string): string {
  return readFileSync(join(root, page), 'utf8');
}

/** Matches a fenced block, with its code and any output as groups. A tag such as `ts fragment` does not match `ts`. */
export function createBlockPattern(language: 'ts' | 'sh'): RegExp {
  const fence = '```';
  const content = `((?:(?!${fence}).*\n)*)`;
  return new RegExp(`^${fence}${language}\n${content}${fence}\n(?:\n${fence}text\n${content}${fence}\n)?`, 'gm');
}

/** A block that imports nothing continues the previous one. The tutorial is one program. */
export function extractPrograms(page: string): CodeBlock[][] {
  const programs: CodeBlock[][] = [];
  for (const [, code, expectedOutput] of readPage(page).matchAll(createBlockPattern('ts'))) {
    if (programs.length === 0 || (page !== TUTORIAL_PAGE && /^import /m.test(code))) programs.push([]);
    programs[programs.length - 1].push({ code, expectedOutput });
  }
  return programs;
}

/** The shell blocks that run as printed: those that start with a `surr` command on the example data. */
export function extractShellScripts(page: string): string[] {
  const scripts = Array.from(readPage(page).matchAll(createBlockPattern('sh')), ([, code]) => code);
  return scripts.filter((code) => /^surr .*examples\/data\//.test(code));
}

const OUTPUT_SEPARATOR = '<end of block>';

/** Joins blocks into a module whose standard output `splitOutput` can attribute to them. */
export function joinBlocks(blocks: readonly CodeBlock[]): string {
  return blocks.map(({ code }) => `${code}console.log('${OUTPUT_SEPARATOR}');\n`).join('');
}

export function splitOutput(stdout: string): string[] {
  return stdout.split(`${OUTPUT_SEPARATOR}\n`);
}
