// Options that derive from a library's data. They are added only to the command that runs, so no other imports it.
import type { Command } from 'commander';

type OptionLoader = (args: readonly string[]) => Promise<void>;

const loaders: [Command, OptionLoader][] = [];

/** `addOptions` gets the unparsed arguments, and runs before `command` parses them or prints its help. */
export function deferOptions(command: Command, addOptions: OptionLoader): void {
  loaders.push([command, addOptions]);
}

/** A commander hook is not enough, since `surr help COMMAND` runs no hooks. */
export async function addDeferredOptions(args: readonly string[]): Promise<void> {
  const commandName = args.find((arg) => arg !== 'help' && !arg.startsWith('-'));
  for (const [command, addOptions] of loaders) if (command.name() === commandName) await addOptions(args);
}
