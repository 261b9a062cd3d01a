// Releases a clone of the last commit to a registry on loopback, and installs from it with the latest npm.
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { publicPackages, root } from '../packages.ts';
import {
  captureCommand,
  createProject,
  getToolPath,
  INSTALL_ARGS,
  runCommand,
  withLatestNpm,
} from './commands.test-support.ts';
import { expectToCalibrate } from './programs.test-support.ts';
import { type Registry, startRegistry } from './registry.test-support.ts';

const directory = join(inject('scratchDirectory'), 'release');
const clone = join(directory, 'clone');
const installDirectory = inject('installDirectory');
const readText = (...path) => readFileSync(join(...path), 'utf8');
const listChangesets = () => globSync(join(clone, '.changeset/*.md'));

let registry: Registry;
let version: string;
let summaries: string[];

const runInClone = async (...command) =>
  (await captureCommand(clone, command, withLatestNpm(installDirectory, registry.publishEnv))).stdout;
const installFromRegistry = (cwd, ...args) =>
  captureCommand(
    cwd,
    ['npm', ...INSTALL_ARGS, `--@surr:registry=${registry.url}`, ...args],
    withLatestNpm(installDirectory),
  );

beforeAll(async () => {
  registry = await startRegistry(directory, installDirectory);
  await runCommand(directory, 'git', 'clone', '--quiet', root, clone);
  await runInClone('git', 'remote', 'remove', 'origin');
  // The repository has no changeset just after a release.
  writeFileSync(join(clone, '.changeset/test.md'), "---\n'@surr/eval': patch\n---\n\nA change with no heading.\n");
  await runInClone('git', 'add', '--all');
  await runInClone('git', 'commit', '--message', 'Add a changeset');
  summaries = listChangesets().map((path) => readText(path).trim().split('\n').at(-1));
  await runInClone('npm', 'run', 'release');
  version = JSON.parse(readText(clone, 'package.json')).version;
}, 600_000);

afterAll(() => registry?.[Symbol.asyncDispose]());

test('publishes every package at one new version, and contacts no other host', async () => {
  expect(version).not.toBe(publicPackages[0].version);
  for (const { name } of publicPackages) {
    const { versions } = await (await fetch(`${registry.url}/${name}`)).json();
    expect(Object.keys(versions)).toEqual([version]);
    for (const [dependency, range] of Object.entries(versions[version].dependencies))
      if (dependency.startsWith('@surr/')) expect(range).toBe(`^${version}`);
  }
  expect(registry.refusedTargets).toEqual([]);
});

test('commits and tags a changelog that has each changeset', async () => {
  const changelog = readText(clone, 'CHANGELOG.md');
  expect(changelog).toMatch(new RegExp(`^# Changelog\n\n## ${version}\n\n### `));
  for (const summary of summaries) expect(changelog).toContain(summary);
  expect(changelog.split('A change with no heading.')).toHaveLength(2);
  expect(listChangesets()).toEqual([]);
  expect(await runInClone('git', 'describe', '--dirty')).toBe(`v${version}\n`);
});

test('refuses a working tree with uncommitted changes', async () => {
  writeFileSync(join(clone, 'draft.txt'), '');
  await expect(runInClone('npm', 'run', 'release')).rejects.toThrow(/clean working tree.*draft\.txt/s);
  rmSync(join(clone, 'draft.txt'));
});

test('the published command calibrates in an empty project', async () => {
  const project = createProject(join(directory, 'project'));
  await installFromRegistry(project, '@surr/cli');
  expect(await runCommand(project, getToolPath('surr', project), '--version')).toBe(`${version}\n`);
  await expectToCalibrate(project);
});

test('a global command finds optional packages where its errors say to install them', async () => {
  const [prefix, cwd] = [join(directory, 'global prefix'), createProject(join(directory, 'elsewhere'))];
  mkdirSync(prefix);
  await installFromRegistry(cwd, '--global', '--prefix', prefix, '@surr/cli');
  const describeWebGpu = async () =>
    (await runCommand(cwd, join(prefix, 'bin/surr'), 'devices')).match(/^webgpu.*/m)[0];
  const [, advice] = (await describeWebGpu()).match(/Run: (npm install webgpu .*)/);
  expect(advice).toContain(prefix);
  await captureCommand(cwd, ['sh', '-c', advice], withLatestNpm(installDirectory));
  // Whether a driver is installed is a separate matter.
  expect(await describeWebGpu()).toMatch(/^webgpu +[CG]PU|found no adapter/);
});
