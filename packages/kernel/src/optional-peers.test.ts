import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { requirePeer } from './optional-peers.ts';

const directory = realpathSync(mkdtempSync(join(tmpdir(), 'surr-peers-')));
afterAll(() => rmSync(directory, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

for (const [path, text] of Object.entries({
  'project/package.json': '{}',
  'project/node_modules/installed-peer/index.js': 'exports.answer = 42;',
  'project/node_modules/unbuilt-peer/index.js': "require('./binding.node');",
  'prefix/lib/node_modules/unbuilt-peer/index.js': "require('./binding.node');",
})) {
  mkdirSync(dirname(join(directory, path)), { recursive: true });
  writeFileSync(join(directory, path), text);
}

const [project, prefix] = [join(directory, 'project'), join(directory, 'prefix')];
const localImporter = pathToFileURL(join(project, 'node_modules/@surr/kernel/dist/index.js')).href;
const globalImporter = pathToFileURL(
  join(prefix, 'lib/node_modules/@surr/cli/node_modules/@surr/kernel/index.js'),
).href;

test('loads a peer from beside the importer', () => {
  expect(requirePeer('A test', 'installed-peer', localImporter).answer).toBe(42);
});

test.each([undefined, 'file:///build/machine/index.js'])(
  'with the importer %s, looks beside the program',
  (importer) => {
    vi.spyOn(process, 'argv', 'get').mockReturnValue([process.execPath, join(project, 'dist/main.cjs')]);
    expect(requirePeer('A test', 'installed-peer', importer).answer).toBe(42);
  },
);

test.each([
  ['absent-peer', localImporter, `is not installed. Run in ${project}: npm install absent-peer`],
  ['absent-peer', globalImporter, `is not installed. Run: npm install absent-peer --global --prefix "${prefix}"`],
  ['unbuilt-peer', localImporter, `run in ${project}: npm approve-scripts unbuilt-peer && npm rebuild unbuilt-peer`],
  [
    'unbuilt-peer',
    globalImporter,
    `npm rebuild unbuilt-peer --global --prefix "${prefix}" --allow-scripts=unbuilt-peer`,
  ],
])('the error for %s has the command for its installation, case %#', (name, importer, advice) => {
  expect(() => requirePeer('A test', name, importer)).toThrow(advice);
});
