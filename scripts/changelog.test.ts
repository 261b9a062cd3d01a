import { expect, test } from 'vitest';
import { formatRelease } from './changelog.ts';

test('groups entries by heading, in order, and lists those with no heading last', () => {
  const summaries = ['No heading.', '### Risk\n\nFirst.\n\n---\n\nRuled.', '### Books\nOnly.', '### Risk\n\nSecond.'];
  const changesets = summaries.map((summary) => `---\n\n'@surr/cli': minor\n---\n\n${summary}\n`);
  expect(formatRelease('1.2.0', changesets).split('\n\n')).toEqual([
    '## 1.2.0',
    ...['### Books', 'Only.'],
    ...['### Risk', 'First.', '---', 'Ruled.', 'Second.'],
    ...['### Other changes', 'No heading.\n'],
  ]);
});
