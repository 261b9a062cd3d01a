import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { listPages, readPage } from './manual.ts';
import { root } from './packages.ts';

const readProse = (page) => readPage(page).replace(/^```.*?^```$/gms, '');

/** As GitHub derives them from headings. */
function listAnchors(page) {
  return Array.from(readProse(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function isResolvable(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(root, target)) && (!anchor || listAnchors(target).includes(anchor));
}

test('every relative link of the manual resolves', () => {
  const brokenLinks = listPages().flatMap((page) =>
    Array.from(readProse(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g), ([, link]) => link)
      .filter((link) => !isResolvable(page, link))
      .map((link) => `${page}: ${link}`),
  );
  expect(brokenLinks).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const readme = readPage('README.md');
  expect(listPages().filter((page) => page.startsWith('docs/') && !readme.includes(`](${page})`))).toEqual([]);
});
