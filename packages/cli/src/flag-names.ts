// Translates the option names in a library's errors and warnings to command-line flags.
import type { InputError, Message } from '@surr/kernel';
import type { Command, Option } from 'commander';

/** The options whose flag is not their name in kebab case, by the attribute that Commander gives that flag. */
const FLAG_ATTRIBUTES = new Map([
  ['fixed', 'fix'],
  ['weights', 'weight'],
  ['pins', 'pin'],
  ['events', 'event'],
  ['open', 'hours'],
  ['close', 'hours'],
  ['spotShocks', 'spotShock'],
  ['volShocks', 'volShock'],
  ['grid.spot', 'newSpot'],
  ['grid.volShocksByExpiry', 'expiryVolShock'],
  ['vegaBuckets.expiries', 'vegaExpiries'],
  ['vegaBuckets.moneyness', 'vegaMoneyness'],
  ['vegaBuckets.strikes', 'vegaStrikes'],
  ['strikeOverSpot', 'strikes'],
]);

let runningCommand: Command | undefined;

/** Only this command's flags are shown. */
export function setRunningCommand(command: Command): void {
  runningCommand = command;
}

/** For a command that passes one of several flags as the library's option `name`. */
export function setFlagAlias(name: string, attribute: string): void {
  FLAG_ATTRIBUTES.set(name, attribute);
}

function findFlag(name: string): Option | undefined {
  return runningCommand?.options.find((option) => option.attributeName() === (FLAG_ATTRIBUTES.get(name) ?? name));
}

/** The text of an error or warning, with a flag in place of each option that the running command has. */
export function formatMessage(source: Message & Partial<InputError>): string {
  const { message, advisedOptions = [], field, reason } = source;
  const flag = field !== undefined && reason !== undefined && formatField(field, source.index);
  if (flag) return `${flag} ${reason}`;
  return advisedOptions.reduceRight(
    (text, { name, offset }) => text.slice(0, offset) + formatOption(name) + text.slice(offset + name.length),
    message,
  );
}

export function formatOption(name: string): string {
  // Each field of `conventions` has its own flag.
  if (name === 'conventions') return `${formatOption('exercise')} and the other conventions`;
  return findFlag(name)?.long ?? name;
}

/** An invalid field is shown as a flag only if that flag was passed. Otherwise its value came from a file or a default. */
function formatField(field: string, index: number | undefined): string | undefined {
  const path = FLAG_ATTRIBUTES.has(field) ? [field] : field.split('.');
  const [name, ...keys] = path.filter((key) => key !== 'conventions' && key !== 'grid');
  const flag = findFlag(name);
  if (!flag || runningCommand?.getOptionValueSource(flag.attributeName()) !== 'cli') return undefined;
  if (index === undefined) return keys.length > 0 ? `${flag.long} ${keys.join('.')}` : flag.long;
  return keys.length === 0 && flag.flags.includes(',...') ? `entry ${index + 1} of ${flag.long}` : undefined;
}
