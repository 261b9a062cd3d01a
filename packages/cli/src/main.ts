import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addCalibrateCommand } from './commands/calibrate.ts';
import { addChainCommand } from './commands/chain.ts';
import { addDevicesCommand } from './commands/devices.ts';
import { addExplainCommand } from './commands/explain.ts';
import { addGenerateCommand } from './commands/generate.ts';
import { addIvCommand } from './commands/iv.ts';
import { addPriceCommand } from './commands/price.ts';
import { addSurfaceCommand } from './commands/surface.ts';
import { addSurrogateCommands } from './commands/surrogates.ts';
import { addWorkerCommand } from './commands/worker.ts';
import { addDeferredOptions } from './deferred-options.ts';
import { setRunningCommand } from './flag-names.ts';
import { addModelHint } from './model-input.ts';
import { continueAfterStdoutCloses, handleStdoutError, printDiagnostic, reportFailure } from './output.ts';
import { guardOutputs, listOutputs } from './outputs/guard.ts';
import { applyRepeatRule } from './repeated-options.ts';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

const program = new Command('surr')
  .description('Price options, read quote files and calibrate volatility models.')
  .version(version)
  .hook('preAction', (_, command) => {
    setRunningCommand(command);
    if (listOutputs(command).length > 0) continueAfterStdoutCloses();
    return guardOutputs(command);
  })
  .configureOutput({ outputError: (text) => printDiagnostic(text.trim().replaceAll('\n', ' ')) });

// Each command imports its libraries lazily, so that it does not load those of other commands.
addCalibrateCommand(program);
addChainCommand(program);
addPriceCommand(program);
addIvCommand(program);
addExplainCommand(program);
addGenerateCommand(program);
addWorkerCommand(program);
addSurrogateCommands(program);
addSurfaceCommand(program);
addDevicesCommand(program);

process.stdout.on('error', handleStdoutError);
// Ignore a closed standard error, since the results are still needed.
process.stderr.on('error', () => {});

const args = process.argv.slice(2);
try {
  await addDeferredOptions(args);
  applyRepeatRule(program);
  await program.parseAsync();
} catch (error) {
  reportFailure(addModelHint(error, args));
}
