import { type Command, Option } from 'commander';
import { parseExpiries, parseKeyedNumbers, parseNumberArgument, parseNumberList } from '../arguments.ts';
import { addChainOptions } from '../chain-input.ts';
import { createDeviceOption } from '../device-option.ts';
import { addEngineOptions } from '../engines.ts';
import { addJointOptions, CHAIN_ONLY_OPTIONS, JOINT_GROUP } from '../joint-calibration.ts';
import { addLeverageOptions, LEVERAGE_GROUP } from '../leverage-calibration.ts';
import { addModelOption, SURFACE_MODEL } from '../model-input.ts';
import { HistoryOutput, OutputFile } from '../outputs/targets.ts';
import { REPORT_OPTION } from '../report-output.ts';
import { calibrateFiles } from '../series-calibration.ts';
import type { CalibrateFlags } from '../series-fitters.ts';
import { addSurfaceOptions, SURFACE_GROUP } from '../surface-options.ts';
import {
  addSwaptionOptions,
  calibrateSwaptionFile,
  RATES_MODEL,
  SHARED_SWAPTION_OPTIONS,
  SWAPTION_GROUP,
} from '../swaption-calibration.ts';

const MODEL_QUOTES_GROUP = 'Quotes to fit a model to:';
const MODEL_FIT_GROUP = "A model's fit:";

export function addCalibrateCommand(program: Command): void {
  const command = program.command('calibrate');
  addModelOption(command, async () => (await import('@surr/models')).DEFAULT_MODEL, [SURFACE_MODEL, RATES_MODEL]);
  addChainOptions(command);
  command
    .description('fit a model or a surface to quote files')
    .argument('<files...>', 'quote files; - is standard input')
    .optionsGroup(MODEL_QUOTES_GROUP)
    .option(
      '--expiries <expiry,...>',
      'months such as 1,3,6, dates such as 2024-03-15, or all (default: 1,2,3,6,9,12)',
      parseExpiries,
    )
    .option('--deviations <low,high>', 'the range of ln(K/F) / (ATM vol x √T) (default: -3,1.5)', parseNumberList)
    .addOption(
      new Option('--weighting <how>', 'of the squared errors in vol (default: equal)').choices([
        'equal',
        'spread',
        'vega',
      ]),
    )
    .optionsGroup(MODEL_FIT_GROUP);
  addEngineOptions(command)
    .option('--fix <name=value,...>', 'hold parameters, as kappa=4,rho=-0.7', parseKeyedNumbers)
    .option(
      '--starts <count>',
      "the number of optimizer starts (default: 8, or the model's own on Monte Carlo)",
      parseNumberArgument,
    )
    .option('--seed <integer>', 'for the starts and the paths (default: 0)', parseNumberArgument)
    .option(
      '--tolerance <vol>',
      'the RMS error allowed in the repricing (default: 0.0001, or 1% of the RMSE)',
      parseNumberArgument,
    )
    .option(
      '--max-work <seconds>',
      'the limit on a fit, in nominal core-seconds (default: 1.7, or 5.4 for over 6 expiries; none with --tolerance or --starts)',
      parseNumberArgument,
    )
    .option(
      '--move-penalty <vol>',
      'in a series, the RMSE that a large move from the last fit must save, such as 0.002',
      parseNumberArgument,
    )
    .option('--no-correct', 'reprice once, and do not refit until the engine agrees')
    .addOption(createDeviceOption('where the reference engine simulates'));
  addJointOptions(command);
  addSurfaceOptions(command);
  addLeverageOptions(command);
  addSwaptionOptions(command)
    .optionsGroup('Several snapshots:')
    .option(
      '--at <when>',
      `fit only each day's open, close, or last snapshot by a time such as 15:45; or one date, as 2024-01-05 or "2024-01-05 15:45"`,
    )
    .option('--warm-start', 'start each fit from the one before')
    .optionsGroup('Output:')
    .option('--json', 'print one line of JSON for each snapshot')
    .option(
      '--out <file>',
      'save the fit as JSON, for `surr price --fit`',
      (path) => new OutputFile(path, 'a saved fit'),
    )
    .option(
      '--history <file>',
      'merge in a row for each snapshot, as CSV or, for a .jsonl name, JSON Lines',
      (path) => new HistoryOutput(path),
    )
    .option(...REPORT_OPTION)
    .action((files: string[], flags: CalibrateFlags) => {
      checkOptionGroups(command, flags);
      return flags.model === RATES_MODEL ? calibrateSwaptionFile(files, flags) : calibrateFiles(files, flags);
    });
}

/** Refuses the options that only another kind of fit takes. */
function checkOptionGroups(command: Command, { model, vix, leverage }: CalibrateFlags): void {
  const modelGroups = leverage ? [] : [SURFACE_GROUP];
  const otherGroups = [
    SWAPTION_GROUP,
    ...(model === SURFACE_MODEL ? [MODEL_QUOTES_GROUP, MODEL_FIT_GROUP, JOINT_GROUP, LEVERAGE_GROUP] : modelGroups),
  ];
  const isSupported = (name: string, group = ''): boolean =>
    model === RATES_MODEL
      ? group === SWAPTION_GROUP || SHARED_SWAPTION_OPTIONS.includes(name)
      : !otherGroups.includes(group);
  const refuseOptions = (subject: string, isRefused: (name: string, group?: string) => boolean): void => {
    const refused = command.options.filter((option) => {
      const name = option.attributeName();
      return command.getOptionValueSource(name) === 'cli' && isRefused(name, option.helpGroupHeading);
    });
    if (refused.length > 0) throw new Error(`${subject} does not take ${refused.map(({ long }) => long).join(', ')}`);
  };
  refuseOptions(
    model === undefined ? 'the default --model' : `--model ${model}`,
    (...option) => !isSupported(...option),
  );
  if (leverage) refuseOptions('--leverage', (_, group) => group === JOINT_GROUP);
  else refuseOptions('a fit without --leverage', (_, group) => group === LEVERAGE_GROUP);
  if (vix) refuseOptions('a fit with --vix', (name) => CHAIN_ONLY_OPTIONS.includes(name));
  else refuseOptions('a fit without --vix', (_, group) => group === JOINT_GROUP);
}
