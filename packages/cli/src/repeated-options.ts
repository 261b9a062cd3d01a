import { type Command, InvalidArgumentError, type Option } from 'commander';

const accumulatingParsers = new WeakSet<object>();

/** Creates the parser of an option that may be repeated, and whose value is the list of what each occurrence gives. */
export function collectOccurrences<Value>(
  parse: (text: string) => Value,
): (text: string, previous?: Value[]) => Value[] {
  const appendOccurrence = (text: string, previous: Value[] = []): Value[] => [...previous, parse(text)];
  accumulatingParsers.add(appendOccurrence);
  return appendOccurrence;
}

/**
 * Applies one rule to every option that takes a value, in `command` and its subcommands. An option whose placeholder
 * has `,...`, as in `<shock,...>`, is a list: its parser gets all the occurrences joined by commas.
 * Any other option is rejected at its second occurrence, unless its parser is from `collectOccurrences`.
 */
export function applyRepeatRule(command: Command): void {
  for (const option of command.options.filter(({ required, optional }) => required || optional)) {
    if (option.parseArg && accumulatingParsers.has(option.parseArg)) continue;
    const parse = option.parseArg?.bind(option) ?? ((text: string) => text);
    const occurrences: string[] = [];
    option.argParser((text) => {
      occurrences.push(text);
      return parse(joinOccurrences(option, occurrences), undefined);
    });
  }
  command.commands.forEach(applyRepeatRule);
}

function joinOccurrences({ flags, long }: Option, occurrences: readonly string[]): string {
  const isList = flags.includes(',...');
  const hasKeys = isList && flags.includes('=');
  // A keyed list may have another form, such as a file name, which cannot be joined.
  const isJoinable = isList && (!hasKeys || occurrences.every((text) => text.includes('=')));
  if (occurrences.length > 1 && !isJoinable) {
    throw new InvalidArgumentError(`${long} is repeated: it was already given as '${occurrences[0]}'.`);
  }
  return occurrences.join(',');
}
