import { parseArgs } from 'node:util';
import type { ContractBatch, Contracts } from '@surr/market';
import type { ModelDefinition } from '@surr/pricing';
import type { Command } from 'commander';
import { parseNumberArgument } from '../arguments.ts';
import { addBookOptions, type BookFlags, printBook } from '../book.ts';
import {
  addContractOptions,
  type ContractFlags,
  isAmbiguousExpiry,
  printContractFile,
  printOneContract,
} from '../contract-input.ts';
import { deferOptions } from '../deferred-options.ts';
import { loadModel, MODULE_HELP } from '../model-input.ts';
import { printDiagnostic } from '../output.ts';
import { addParameterOptions, formatFlags, hasVolColumn, listOptionParameters } from '../parameter-options.ts';
import { addProductOptions, PRODUCT_OPTIONS, type ProductFlags, printProducts } from '../products/price-products.ts';

const DEFAULT_MODEL = 'black-scholes';
/** The options that apply with and without `--fit`. */
const SHARED_OPTIONS = ['json', 'columns', 'ignoreColumns', 'sheet', 'model'];
/** The options that depend on the model's pricing method. */
const METHOD_OPTIONS = ['greeks', 'cashDividends', 'tolerance', 'seed'];
/** The COS method shares work between the strikes of an expiry. */
const COS_BATCH_SIZE = 2 ** 15;

type Flags = ContractFlags & BookFlags & ProductFlags & Readonly<Record<string, unknown>>;

export function addPriceCommand(program: Command): void {
  const command = addContractOptions(program.command('price')).description(
    'price one option, a file of them, a book under a fit, or exotic products',
  );
  deferOptions(command, async (args) => {
    const { getPricingMethod, listModels, PRODUCT_METHODS } = await import('@surr/pricing');
    const catalog = listModels().filter(getPricingMethod);
    // The model determines the available options, so it is parsed before the other arguments.
    const { model: source, fit } = parseArgs({ args, options: { model: { type: 'string' } }, strict: false }).values;
    const model = await loadModel(typeof source === 'string' ? source : DEFAULT_MODEL);
    const models = fit || catalog.includes(model) ? catalog : [...catalog, model];
    const names = catalog.map(({ name }) => name).join(', ');
    const bookOptionNames = addBookOptions(command);
    addProductOptions(command, PRODUCT_METHODS)
      .optionsGroup('Model:')
      .option('--model <model>', `${names}, or ${MODULE_HELP} (default: ${DEFAULT_MODEL}, or that of --fit)`)
      .option('--greeks', 'add the Greeks, per unit and per year')
      .option(
        '--tolerance <error>',
        'the RMS error accepted, in vol, or for --product as a share of the spot or notional (default: 0.0001)',
        parseNumberArgument,
      )
      .option('--seed <integer>', 'the Monte Carlo seed', parseNumberArgument)
      .optionsGroup("The model's parameters:");
    addParameterOptions(command, models, model);
    const parameterNames = models.flatMap(({ parameters }) => Object.keys(parameters));
    command.action((file: string | undefined, flags: Flags) =>
      runPrice(file, flags, model, parameterNames, bookOptionNames),
    );
  });
}

async function runPrice(
  file: string | undefined,
  flags: Flags,
  model: ModelDefinition,
  allParameterNames: readonly string[],
  bookOptionNames: readonly string[],
): Promise<void> {
  if (flags.product !== undefined) {
    if (file !== undefined) throw new Error(`--product cannot be used with a file of options, got ${file}`);
    return printProducts(flags.product, flags, model);
  }
  const productOptions = PRODUCT_OPTIONS.filter((name) => name in flags);
  if (productOptions.length > 0) throw new Error(`${formatFlags(productOptions)} needs --product`);
  const passedOptions = Object.keys(flags).filter((name) => !SHARED_OPTIONS.includes(name));
  const incompatibleOptions = passedOptions.filter(
    (name) => bookOptionNames.includes(name) === (flags.fit === undefined),
  );
  if (incompatibleOptions.length > 0)
    throw new Error(
      `${formatFlags(incompatibleOptions)} ${flags.fit === undefined ? 'needs' : 'cannot be used with'} --fit`,
    );
  if (flags.fit !== undefined) {
    if (file === undefined)
      throw new Error('--fit needs a book: a file with symbols and quantities, or with type, strike and expiry');
    return printBook(file, flags.fit, flags);
  }
  if (isAmbiguousExpiry(flags)) {
    printDiagnostic(`note: --expiry ${flags.expiry} is read as years; write ${flags.expiry}d for days`);
  }
  const { getPricingMethod, priceContracts } = await import('@surr/pricing');
  const method = getPricingMethod(model);
  if (!method) throw new Error(`--model ${model.name} has no capability that prices options on a spot`);
  // An option of another model is an error, since ignoring it would give a price that the user did not ask for.
  const accepted = [...Object.keys(model.parameters), ...method.optionNames];
  const unsupportedOptions = passedOptions.filter(
    (name) => [...allParameterNames, ...METHOD_OPTIONS].includes(name) && !accepted.includes(name),
  );
  if (unsupportedOptions.length > 0)
    throw new Error(`--model ${model.name} does not take ${formatFlags(unsupportedOptions)}`);

  const { greeks, cashDividends, tolerance, seed } = flags;
  const pricing = { model, params: selectParameters(model, flags), greeks, cashDividends, tolerance, seed };
  const job = {
    quantity: hasVolColumn(model) ? ('vol' as const) : undefined,
    oneBatch: method.name === 'monteCarlo',
    minBatchSize: method.name === 'cos' ? COS_BATCH_SIZE : undefined,
    checkUnusedColumns: (batch: ContractBatch) => checkParameterColumns(batch, model, flags),
    computeResults: (contracts: Contracts) => priceContracts(contracts, pricing),
  };
  const contractFlags = job.quantity ? flags : { ...flags, vol: undefined };
  return file === undefined ? printOneContract(contractFlags, job) : printContractFile(file, contractFlags, job);
}

/** A parameter applies to the whole file, so a column of its values would be silently ignored. */
function checkParameterColumns(
  { table, unusedColumns }: ContractBatch,
  model: ModelDefinition,
  { ignoreColumns = [] }: Flags,
): void {
  const normalizeName = (name: string): string => name.toLowerCase().replace(/[\W_]/g, '');
  // If there is a delta column, theta and rho are Greeks.
  const greeks = unusedColumns.map(normalizeName).includes('delta') ? ['theta', 'rho'] : [];
  const allowed = [...ignoreColumns, ...greeks].map(normalizeName);
  const parameters = listOptionParameters(model)
    .map(normalizeName)
    .filter((name) => !allowed.includes(name));
  const column = unusedColumns.find((name) => parameters.includes(normalizeName(name)));
  if (column === undefined) return;
  throw new Error(
    `${table.file} has a column "${column}", but --model ${model.name} takes its parameters from options; remove the column, or list it in --ignore-columns`,
  );
}

function selectParameters(model: ModelDefinition, flags: Flags): Record<string, unknown> | undefined {
  if (hasVolColumn(model)) return undefined;
  const names = listOptionParameters(model);
  const missing = names.filter(
    (name) => flags[name] === undefined && Reflect.get(model.parameters, name).default === undefined,
  );
  if (missing.length > 0) throw new Error(`--model ${model.name} needs ${formatFlags(missing)}`);
  return Object.fromEntries(names.map((name) => [name, flags[name]]));
}
