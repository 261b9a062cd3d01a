import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject, test } from 'vitest';
import { publicPackages, root } from '../packages.ts';
import { captureCommand, createProject, INSTALL_ARGS, withLatestNpm } from './commands.test-support.ts';
import {
  expectToCalibrate,
  expectToLoad,
  libraries,
  runTypeCheck,
  writeReadmeProgram,
} from './programs.test-support.ts';

test('the root manifest declares the libraries and all that they depend on', () => {
  const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const links = libraries.map(({ name }) => [name, `file:dist/${basename(name)}`]);
  const needed = publicPackages.flatMap((manifest) => Object.entries(manifest.dependencies ?? {}));
  expect(dependencies).toEqual(Object.fromEntries([...needed, ...links]));
});

// npm clones the last commit, so uncommitted changes are not tested.
test('the latest npm installs the command, and the libraries under their own names', { timeout: 600_000 }, async () => {
  const directory = createProject(join(inject('scratchDirectory'), 'git'));
  const command = ['npm', ...INSTALL_ARGS, '--allow-git=root', `git+${pathToFileURL(root)}`];
  await captureCommand(directory, command, withLatestNpm(inject('installDirectory')));
  await expectToCalibrate(directory);
  await expectToLoad(directory, libraries);
  const models = libraries.find(({ name }) => name === '@surr/models');
  await runTypeCheck(directory, `${await writeReadmeProgram(directory, models)}.ts`);
});
