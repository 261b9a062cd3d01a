// Installs the tarballs as a user would, in empty directories outside the checkout.
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, inject, test } from 'vitest';
import { publicPackages } from '../packages.ts';
import { createProject, getToolPath, INSTALL_ARGS, runCommand } from './commands.test-support.ts';
import { expectToLoad, libraries, runTypeCheck, writeReadmeProgram } from './programs.test-support.ts';

const scratchDirectory = inject('scratchDirectory');
const installDirectory = inject('installDirectory');
const tarballs = inject('tarballs');

function listWithDependencies(name) {
  const packageManifest = publicPackages.find((manifest) => manifest.name === name);
  return packageManifest
    ? [...new Set([name, ...Object.keys(packageManifest.dependencies ?? {}).flatMap(listWithDependencies)])]
    : [];
}

test.concurrent.each(publicPackages)('$name passes publint, and ships all that it points to', async ({ name }) => {
  await runCommand(scratchDirectory, getToolPath('publint'), '--strict', tarballs[name]);
  const installed = join(installDirectory, 'node_modules', name);
  expect(readFileSync(join(installed, 'package.json'), 'utf8')).not.toMatch(/surr-source|workspace:/);
  expect(globSync(['README.md', 'LICENSE'], { cwd: installed })).toHaveLength(2);
});

// The profile leaves out resolvers that cannot require an ES module. Node and TypeScript's `nodenext` can.
test.concurrent.each(publicPackages)('$name passes attw', async ({ name }) => {
  await runCommand(
    scratchDirectory,
    getToolPath('attw'),
    '--profile',
    'esm-only',
    '--no-definitely-typed',
    tarballs[name],
  );
});

test.concurrent.each(libraries)('$name works with only its dependencies', async (library) => {
  const needed = listWithDependencies(library.name).map((name) => tarballs[name]);
  const directory = createProject(join(scratchDirectory, basename(library.name)));
  await runCommand(directory, 'npm', ...INSTALL_ARGS, ...needed);
  await expectToLoad(directory, [library]);
  const program = await writeReadmeProgram(directory, library);
  expect(await runCommand(directory, process.execPath, `${program}.js`)).not.toMatch(/undefined|NaN/);
  // Its declarations hold a copy of the types of @surr/market, which is not here.
  if (library.name === '@surr/calibrate') await runTypeCheck(directory, `${program}.ts`);
});

test('the declarations compile when required from CommonJS', async () => {
  const lines = libraries.map(({ name }, i) => `export import library${i} = require('${name}');`);
  writeFileSync(join(installDirectory, 'required.cts'), lines.join('\n'));
  await runTypeCheck(installDirectory, 'required.cts');
});

test('an app that imports only blackScholesPrice bundles to under 4.7 kB gzipped', async () => {
  const contents = `import { blackScholesPrice } from '@surr/pricing';
      console.log(blackScholesPrice({ type: 'call', spot: 100, strike: 100, expiry: 1, vol: 0.2 }));`;
  const outfile = join(scratchDirectory, 'app.mjs');
  await build({
    stdin: { contents, resolveDir: installDirectory },
    bundle: true,
    minify: true,
    format: 'esm',
    outfile,
  });
  expect(gzipSync(readFileSync(outfile)).length).toBeLessThan(4700);
  // At the money with no rates, the price is 100 (2 N(0.1) - 1).
  expect(Number(await runCommand(scratchDirectory, process.execPath, outfile))).toBeCloseTo(7.965567455405804, 12);
});
