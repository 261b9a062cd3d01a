import { basename } from 'node:path';
import type { CorrectedError } from '@surr/eval';
import type { DeviceName } from '@surr/kernel';
import type { ScalingLaw, SmileBuildOptions, SmileError, SmileLabels, TaskOptions, TestPoints } from '@surr/models';
import type { TrainResult } from '@surr/nn';
import type { Command } from 'commander';
import { parseNumberArgument, parseNumberList } from '../arguments.ts';
import { checkDevice, createDeviceOption } from '../device-option.ts';
import { openSurrogate } from '../engines.ts';
import { formatFourDigits } from '../fit-output.ts';
import { addModelOption, loadOptionalModel, type ModelFlags } from '../model-input.ts';
import { printJson, printLines } from '../output.ts';
import { OutputFile, ShardOutput } from '../outputs/targets.ts';
import {
  addLabellingOptions,
  checkPathOptions,
  isRecipe,
  RECIPE_HELP,
  type RecipeChanges,
  readRecipe,
  selectSource,
} from '../recipe-input.ts';
import { REPORT_OPTION, saveReport } from '../report-output.ts';
import { formatTable } from '../table.ts';

type Flags = RecipeChanges &
  ModelFlags & {
    readonly out: OutputFile;
    readonly labels?: ShardOutput;
    readonly device?: DeviceName;
    readonly json?: boolean;
    readonly report?: OutputFile;
    readonly scaling?: boolean;
  };

export function addSurrogateCommands(program: Command): void {
  const addTrainingOptions = (command: Command): Command =>
    command
      .option('--hidden <widths>', 'of the hidden layers, as 80,80,80', parseNumberList)
      .option('--steps <count>', 'training steps', parseNumberArgument);
  const addTestOptions = (command: Command): Command =>
    command
      .option('--test-rows <count>', 'fresh smiles to measure the error on', parseNumberArgument)
      .option('--test-paths <count>', 'Monte Carlo paths for each', parseNumberArgument)
      .option('--json', 'print the measurement as JSON')
      .option(...REPORT_OPTION);
  const addSeededCommand = (name: string): Command =>
    addModelOption(program.command(name), () => "the argument's").option(
      '--seed <integer>',
      'the seed',
      parseNumberArgument,
    );

  addTestOptions(addTrainingOptions(addLabellingOptions(addSeededCommand('train'))))
    .description('train a surrogate, and measure its error')
    .argument('[source]', `a directory that \`surr generate\` wrote; or, to label first, ${RECIPE_HELP}`)
    .requiredOption('--out <file>', 'where to save the surrogate', (path) => new OutputFile(path, 'a smile surrogate'))
    .option(
      '--labels <directory>',
      "keep a recipe's labels here, and use those that are here already",
      (path) => new ShardOutput(path),
    )
    .addOption(createDeviceOption('where to train; webgpu also simulates', 'tensorflow'))
    .action(trainSurrogate);
  addTestOptions(addTrainingOptions(addSeededCommand('evaluate')))
    .description("measure a surrogate's error on fresh smiles, with the engine's noise removed")
    .argument('<surrogate>', "a model's name for its shipped surrogate, or a file that `surr train` wrote")
    .option(
      '--scaling',
      'take a directory of labels instead, train on growing subsets of them, and fit error against rows',
    )
    .action(evaluateSurrogate);
}

async function loadLabels(source: string, flags: Flags, work: TaskOptions): Promise<SmileLabels> {
  const [{ generateLabels, selectLabellingDevice, resolveRecipe }, { openSmileShards }] = await Promise.all([
    import('@surr/models'),
    import('@surr/models/node'),
  ]);
  const { model: _, out, labels: shardOutput, device, json, report, scaling, ...changes } = flags;
  const model = await loadOptionalModel(flags);
  if (await isRecipe(source)) {
    const recipe = resolveRecipe(await readRecipe(source, changes, model));
    const labelling = { ...work, device: selectLabellingDevice(recipe, device) };
    if (shardOutput === undefined) return generateLabels(recipe, labelling);
    await shardOutput.writeShards(recipe, labelling);
    return { ...(await openSmileShards(shardOutput.path, { ...work, model: recipe.model })), recipe };
  }
  if (shardOutput !== undefined) throw new Error(`--labels requires ${RECIPE_HELP}`);
  if ((changes.domain ?? changes.rows ?? changes.paths) !== undefined)
    throw new Error(`--domain, --rows and --paths were fixed when ${source} was generated`);
  const { recipe, dataset } = await openSmileShards(source, { ...work, model });
  await checkPathOptions(recipe.model, changes);
  return { recipe: resolveRecipe({ ...recipe, ...changes }), dataset };
}

async function trainSurrogate(operand: string | undefined, flags: Flags): Promise<void> {
  const source = selectSource(operand, flags);
  const [{ trainSmileSurrogate }, { runWithProgress }] = await Promise.all([
    import('@surr/models'),
    import('../progress.ts'),
  ]);
  await checkDevice(flags.device);
  const { observers, reportError } = createMeasurement(flags.out.path, flags);
  const surrogate = await runWithProgress(async (work) =>
    trainSmileSurrogate(await loadLabels(source, flags, work), { ...work, ...observers, device: flags.device }),
  );
  await flags.out.saveContent(surrogate.encode());
  await reportError(surrogate.error as SmileError);
}

async function evaluateSurrogate(source: string, flags: Flags): Promise<void> {
  const [{ measureScaling, measureSmileSurrogate }, { runWithProgress }] = await Promise.all([
    import('@surr/models'),
    import('../progress.ts'),
  ]);
  if (flags.scaling) {
    const law = await runWithProgress(async (work) => measureScaling(await loadLabels(source, flags, work), work));
    await (flags.json ? printJson(law) : printLines(describeScaling(law)));
    return saveReport(flags.report, ({ scalingFigure }) => ({
      title: `Scaling of ${basename(source)}`,
      figures: [scalingFigure(law)],
    }));
  }
  if ((flags.hidden ?? flags.steps) !== undefined) throw new Error('--hidden and --steps require --scaling');
  const surrogate = await openSurrogate(source, await loadOptionalModel(flags));
  await checkPathOptions(surrogate.recipe.model, flags);
  const { observers, reportError } = createMeasurement(source, flags);
  const { testRows, testPaths, seed } = flags;
  const options = { testRows, testPaths, seed, onTested: observers.onTested };
  await reportError(await runWithProgress((work) => measureSmileSurrogate(surrogate, { ...options, ...work })));
}

/** `observers` collect the data for a report, and `reportError` prints the measured error and saves the report. */
function createMeasurement(
  name: string,
  flags: Flags,
): { observers: SmileBuildOptions; reportError(error: SmileError): Promise<void> } {
  const trainings: TrainResult[] = [];
  let points: TestPoints;
  return {
    observers: {
      onTrained: (result) => trainings.push(result),
      onTested: (tested) => {
        points = tested;
      },
    },
    async reportError(error) {
      await (flags.json ? printJson(error) : printLines(describeError(error)));
      await saveReport(flags.report, ({ smileTestFigures, trainingFigure }) => ({
        title: `Accuracy of ${basename(name)}`,
        notes: [
          `RMS error in bp of vol on ${error.smiles} fresh smiles, with the engine's noise removed: ${formatCorrectedError(error)}.`,
          `The figures compare with the engine's raw vols, which have ${formatBp(error.noise)} bp of noise.`,
        ],
        figures: [...trainings.map((result) => trainingFigure(result)), ...smileTestFigures(error, points)],
      }));
    },
  };
}

const formatBp = (vol: number): string => (1e4 * vol).toFixed(2);

function formatCorrectedError({ rmse, interval: [low, high], resolved }: CorrectedError): string {
  return resolved
    ? `${formatBp(rmse)} (${formatBp(low)} to ${formatBp(high)})`
    : `under ${formatBp(high)}: below the noise level`;
}

const ERROR_COLUMNS = [
  { title: 'Raw', getCell: ({ rawRmse }: CorrectedError) => formatBp(rawRmse) },
  { title: 'Noise', getCell: ({ noise }: CorrectedError) => formatBp(noise) },
  { title: 'Noise removed (95% interval)', getCell: formatCorrectedError, align: 'left' as const },
];

function describeError(error: SmileError): string {
  const regions = Object.entries(error.by).flatMap(([name, buckets]) =>
    buckets.map((bucket) => ({
      ...bucket,
      region: `${name} ${formatFourDigits(bucket.from)} to ${formatFourDigits(bucket.to)}`,
    })),
  );
  const rows = [{ ...error, region: 'Whole domain' }, ...regions];
  return [
    `RMS error in bp of vol, on ${error.smiles} fresh smiles${error.unresolved > 0 ? `, leaving out ${error.unresolved} that the engine could not price` : ''}:`,
    formatTable<(typeof rows)[number]>(
      [{ title: 'Region', getCell: ({ region }) => region, align: 'left' }, ...ERROR_COLUMNS],
      rows,
    ),
    `Including noise: median ${formatBp(error.median)}, 99th percentile ${formatBp(error.percentile99)}, worst ${formatBp(error.worst)}.`,
    ...(error.skewRmse === undefined || error.curvatureRmse === undefined
      ? []
      : [
          `RMS error of the derivatives in the deviation: first ${formatBp(error.skewRmse)}, second ${formatBp(error.curvatureRmse)}.`,
        ]),
  ].join('\n');
}

function describeScaling({ points, raw, corrected }: ScalingLaw): string {
  const withoutNoise = corrected ? `rows^${corrected.exponent.toFixed(2)}` : 'too few points exceed the noise level';
  return [
    'RMS error in bp of vol:',
    formatTable<(typeof points)[number]>([{ title: 'Rows', getCell: ({ rows }) => rows }, ...ERROR_COLUMNS], points),
    `The raw error scales as rows^${raw.exponent.toFixed(2)}. With the noise removed: ${withoutNoise}.`,
  ].join('\n');
}
