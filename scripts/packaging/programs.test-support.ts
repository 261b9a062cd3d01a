// Programs that must work in a directory where the packages are installed.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { transform } from 'esbuild';
import { expect } from 'vitest';
import { type Package, publicPackages } from '../packages.ts';
import { getToolPath, runCommand } from './commands.test-support.ts';

export const libraries: Package[] = publicPackages.filter(({ exports }) => exports);

/** Writes the program of a package's README as TypeScript and JavaScript, and returns its path without the extension. */
export async function writeReadmeProgram(directory: string, library: Package): Promise<string> {
  const [, code] = readFileSync(join(library.directory, 'README.md'), 'utf8').match(
    /^```ts\n(.*?)^```/ms,
  ) as RegExpMatchArray;
  const path = join(directory, basename(library.name));
  writeFileSync(`${path}.ts`, code);
  writeFileSync(`${path}.js`, (await transform(code, { loader: 'ts' })).code);
  return path;
}

/** `require` and `import` must return the same functions: a second copy of the kernel would have a second memory. */
export async function expectToLoad(directory: string, packages: readonly Package[]): Promise<void> {
  const entries = packages.flatMap(({ name, exports = {} }) =>
    Object.keys(exports).map((path) => name + path.slice(1)),
  );
  const code = `(async () => {
    for (const entry of ${JSON.stringify(entries)}) {
      const [required, imported] = [require(entry), await import(entry)];
      const names = Object.keys(imported);
      if (names.length > 0 && names.every((name) => required[name] === imported[name])) console.log(entry);
    }
  })()`;
  expect(
    (await runCommand(directory, process.execPath, '--input-type=commonjs', '-e', code)).trim().split('\n'),
  ).toEqual(entries);
}

export async function expectToCalibrate(directory: string): Promise<void> {
  const fit = JSON.parse(
    await runCommand(directory, 'node_modules/.bin/surr', 'calibrate', 'examples/data/synthetic-chain.csv', '--json'),
  );
  expect(fit.model).toBe('bergomi');
  expect(fit.quotes).toBeGreaterThan(100);
  expect(fit.rmseBp).toBeLessThan(50);
  expect(Math.abs(fit.rmseBp - fit.surrogateRmseBp)).toBeLessThan(5);
}

export async function runTypeCheck(directory: string, path: string): Promise<void> {
  await runCommand(directory, getToolPath('tsc'), '--noEmit', '--strict', '--module', 'nodenext', path);
}
