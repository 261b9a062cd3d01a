// Assigns a function's values to as few WebAssembly locals as their live ranges allow. With one local for each value, a
// kernel has thousands: its indices take two bytes, it compresses badly, and V8 is slow to compile it.

/** The first and last line of a loop or of a live range. */
export type LineRange = [first: number, last: number];

export type LocalType = 'i32' | 'v128';

/** `$i32_7` or `$v128_7`. */
const VALUE_NAME = /\$(i32|v128)_\d+/g;

/**
 * Replaces each value's name in `lines` by a local's index, from `firstIndex`. Every value must be set before it is
 * read, and one that passes between iterations must be set before its loop. Inner loops come first in `loops`.
 */
export function allocateLocals(
  lines: readonly string[],
  loops: readonly LineRange[],
  firstIndex: number,
): { types: LocalType[]; lines: string[] } {
  const ranges = new Map<string, LineRange>();
  for (const [line, text] of lines.entries()) {
    for (const name of text.match(VALUE_NAME) ?? []) ranges.getOrInsert(name, [line, line])[1] = line;
  }
  const locals: { type: LocalType; lastLine: number }[] = [];
  const indices = new Map<string, number>();
  for (const [name, [first, lastUse]] of ranges) {
    let lastLine = lastUse;
    for (const [start, end] of loops) if (first < start && lastLine >= start) lastLine = Math.max(lastLine, end);
    const type = name.startsWith('$i32') ? 'i32' : 'v128';
    // A line reads its operands before it sets its one result.
    let index = locals.findIndex((local) => local.type === type && local.lastLine <= first);
    if (index < 0) index = locals.length;
    locals[index] = { type, lastLine };
    indices.set(name, firstIndex + index);
  }
  return {
    types: locals.map(({ type }) => type),
    lines: lines.map((text) => text.replace(VALUE_NAME, (name) => String(indices.get(name)))),
  };
}
