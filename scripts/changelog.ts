// One changelog for all the packages, which share a version. Changesets would repeat each entry in every package.
const DEFAULT_HEADING = '### Other changes';

/**
 * The changelog's section for `version`, from the texts of changeset files. An entry may open with a `###` heading, and
 * entries with the same heading are listed together.
 */
export function formatRelease(version: string, changesets: readonly string[]): string {
  const entries = changesets.map((text) => {
    const summary = text.replace(/^\s*---.*?^---/ms, '').trim();
    const [, heading = DEFAULT_HEADING, body] = summary.match(/^(### [^\r\n]+)?(.*)$/s) as RegExpMatchArray;
    return { heading, body: body.trim() };
  });
  const sections = [...Map.groupBy(entries, ({ heading }) => heading)]
    .sort(([a], [b]) => Number(a === DEFAULT_HEADING) - Number(b === DEFAULT_HEADING) || a.localeCompare(b, 'en'))
    .flatMap(([heading, group]) => [heading, ...group.map(({ body }) => body)]);
  return `${[`## ${version}`, ...sections].join('\n\n')}\n`;
}
