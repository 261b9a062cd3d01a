// `npm run release [-- OPTIONS]`: builds, commits the versions and the changelog, publishes, and tags. The options go to
// `changeset publish`. After a failure, a second run publishes the packages that the registry lacks.
import { execFileSync } from 'node:child_process';
import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatRelease } from './changelog.ts';
import { publicPackages, root } from './packages.ts';

const CHANGELOG_TITLE = '# Changelog\n';

const readText = (path: string): string => readFileSync(path, 'utf8');
const readVersion = (): string => JSON.parse(readText(join(publicPackages[0].directory, 'package.json'))).version;
const runGit = (...args: string[]): string => execFileSync('git', args, { encoding: 'utf8' });

function runNpm(...args: string[]): void {
  execFileSync('npm', ['--silent', ...args], { stdio: 'inherit' });
}

/** Changesets publishes with the `pnpm` on PATH, and the script of that name puts one there. */
function runChangeset(...args: string[]): void {
  runNpm('run', 'pnpm', '--', 'exec', 'changeset', ...args);
}

function commitVersion(changesets: readonly string[]): void {
  runChangeset('version');
  const version = readVersion();
  runNpm('pkg', 'set', `version=${version}`);
  const earlierReleases = existsSync('CHANGELOG.md') ? readText('CHANGELOG.md').replace(CHANGELOG_TITLE, '') : '';
  writeFileSync('CHANGELOG.md', `${CHANGELOG_TITLE}\n${formatRelease(version, changesets)}${earlierReleases}`);
  runGit('add', '--all');
  runGit('commit', '--message', `Release ${version}`);
}

process.chdir(root);
const changes = runGit('status', '--porcelain');
if (changes) {
  console.error(`error: a release needs a clean working tree. Commit or remove these changes:\n${changes}`);
  process.exit(1);
}
runNpm('run', 'pnpm', '--', 'install', '--frozen-lockfile');
runNpm('run', 'build');
const changesets = globSync('.changeset/*.md').sort().map(readText);
if (changesets.length > 0) commitVersion(changesets);
runChangeset('publish', '--no-git-tag', ...process.argv.slice(2));
const tag = `v${readVersion()}`;
if (!runGit('tag', '--list', tag)) runGit('tag', '--annotate', tag, '--message', tag);
console.log(`${tag} is published. Push it with: git push --follow-tags`);
