import type { ColumnOptions, ContractBatch, Contracts, Quantity, Results } from '@surr/market';
import type { CashDividend } from '@surr/pricing';
import { type Command, InvalidArgumentError } from 'commander';
import { parseKeyedNumbers, parseKeyedStrings, resolveFileArgument } from './arguments.ts';
import { printDiagnostic, printJson, printLines } from './output.ts';
import { hasField, printResultRows } from './row-output.ts';

/** They stay strings, since the library parses them like cells. */
type GivenFlags = { readonly [Name in keyof Contracts<Quantity>]?: string };

export interface ContractFlags extends GivenFlags, Pick<ColumnOptions, 'columns' | 'ignoreColumns' | 'sheet'> {
  readonly cashDividends?: CashDividend[];
  readonly json?: boolean;
}

type Row<Columns> = {
  [Name in keyof Columns]: Columns[Name] extends ArrayLike<infer Value> | undefined ? Value : never;
};

export interface ContractJob<Extra extends Quantity> {
  readonly quantity?: Extra;
  readonly oneBatch?: boolean;
  readonly minBatchSize?: number;
  /** Throws for a column that this job cannot leave unused. */
  checkUnusedColumns?(batch: ContractBatch<Extra>): void;
  computeResults(contracts: Contracts<Extra>): Results | Promise<Results>;
}

/** The argument and options of every command that takes one contract or a file of them. */
export function addContractOptions(command: Command): Command {
  command
    .argument('[file]', 'a table with a column for each contract option that is not given; - is standard input')
    .option('--json', 'print one line of JSON for each contract');
  return addColumnOptions(command)
    .optionsGroup('Contract:')
    .option('--type <type>', 'call or put')
    .option('--spot <price>', "the underlying's price")
    .option('--strike <price>', 'the strike')
    .option('--expiry <years>', 'the time to expiry, in years or with a unit, as 30d')
    .option('--exercise <style>', 'european or american (default: european)')
    .option('--rate <rate>', 'the continuous interest rate, as 0.05 or 5% (default: 0)')
    .option('--dividend <rate>', 'the continuous dividend yield (default: 0)')
    .option('--cash-dividends <years=amount,...>', 'by time to the ex-date, as 0.1=0.52,0.35=0.52', parseCashDividends);
}

export function addColumnOptions(command: Command): Command {
  return command
    .option('--columns <field=name,...>', "the file's own column names, as days=Expiry,quantity=Net", parseKeyedStrings)
    .option('--ignore-columns <name,...>', 'columns to pass through unread', (text) => text.split(','))
    .option('--sheet <name>', "a workbook's sheet or an archive's member, by name or by number from 1");
}

/** Whether `--expiry` is as likely to be days as years: a whole number over 5, or any number over 50, with no unit. */
export function isAmbiguousExpiry({ expiry = '' }: ContractFlags): boolean {
  return Number(expiry) > (/^\d+$/.test(expiry) ? 5 : 50);
}

function parseCashDividends(text: string): CashDividend[] {
  return Object.entries(parseKeyedNumbers(text)).map(([time, amount]) => {
    if (!(Number(time) > 0 && Number(time) <= 100))
      throw new InvalidArgumentError(`${time} must be the years to an ex-date, above 0 and at most 100.`);
    return { time: Number(time), amount };
  });
}

function selectGivenFlags({
  type,
  spot,
  strike,
  expiry,
  exercise,
  rate,
  dividend,
  vol,
  price,
}: ContractFlags): GivenFlags {
  return { type, spot, strike, expiry, exercise, rate, dividend, vol, price };
}

export async function printOneContract<Extra extends Quantity>(
  flags: ContractFlags,
  job: ContractJob<Extra>,
): Promise<void> {
  if (flags.columns || flags.ignoreColumns || flags.sheet) {
    throw new Error('--columns, --ignore-columns and --sheet need a file');
  }
  const { isInputError } = await import('@surr/kernel');
  const { parseContract } = await import('@surr/market');
  const contract = parseContract({ quantity: job.quantity, given: selectGivenFlags(flags) });
  const results = await Promise.try(job.computeResults, contract).catch((cause: unknown) => {
    // One contract has no row to name.
    throw isInputError(cause) && cause.index === 0 ? new Error(`${cause.field} ${cause.reason}`, { cause }) : cause;
  });
  if (Number.isNaN(results.price?.[0])) throw new Error('the strike is too far from the money for this model to price');
  if (flags.json)
    return printJson({ ...getFirstRow(contract), cashDividends: flags.cashDividends, ...getFirstRow(results) });
  const entries = Object.entries(getFirstRow(results)).filter(([, value]) => !Number.isNaN(value));
  const width = Math.max(...entries.map(([name]) => name.length));
  return printLines(...entries.map(([name, value]) => `${name.padEnd(width)}  ${value}`));
}

export function getFirstRow<Columns extends Record<string, ArrayLike<unknown>>>(columns: Columns): Row<Columns> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, column[0]])) as Row<Columns>;
}

export async function printContractFile<Extra extends Quantity>(
  file: string,
  flags: ContractFlags,
  { checkUnusedColumns, computeResults, ...readOptions }: ContractJob<Extra>,
): Promise<void> {
  const { readContracts } = await import('@surr/market');
  const { source, name } = resolveFileArgument(file);
  const { columns, ignoreColumns, sheet } = flags;
  const usage = await printResultRows(
    readContracts(source, { ...readOptions, name, columns, ignoreColumns, sheet, given: selectGivenFlags(flags) }),
    async (batch) => {
      checkUnusedColumns?.(batch);
      return addValues(await computeResults(batch.contracts), batch.positions);
    },
    flags,
  );
  // A rate column with an unknown name would otherwise be silently ignored.
  const defaulted = (['rate', 'dividend'] as const).filter((field) => !hasField(usage, field) && !flags[field]);
  if (defaulted.length > 0 && usage.unusedColumns.length > 0) {
    printDiagnostic(`note: ${name} has no ${defaulted.join(' or ')} column, so 0 is used`);
  }
}

function addValues(results: Results, { quantity, multiplier }: ContractBatch['positions']): Results {
  if (!quantity && !multiplier) return results;
  const prices = results.price as ArrayLike<number>;
  const value = Float64Array.from(prices, (price, i) => (quantity?.[i] ?? 1) * (multiplier?.[i] ?? 1) * price);
  return { ...results, value };
}
