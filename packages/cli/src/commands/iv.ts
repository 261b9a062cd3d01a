import type { Contracts, Results } from '@surr/market';
import type { Command } from 'commander';
import {
  addContractOptions,
  type ContractFlags,
  getFirstRow,
  isAmbiguousExpiry,
  printContractFile,
  printOneContract,
} from '../contract-input.ts';

export function addIvCommand(program: Command): void {
  addContractOptions(program.command('iv'))
    .description('find the Black-Scholes implied vol of one European or American price, or of a file of them')
    .option('--price <price>', "the option's price")
    .action(runIv);
}

async function runIv(file: string | undefined, flags: ContractFlags): Promise<void> {
  const { cashDividends, expiry } = flags;
  if (isAmbiguousExpiry(flags))
    throw new Error(`--expiry ${expiry} may be days or years: write ${expiry}d or ${expiry}y`);
  if (file === undefined) {
    return printOneContract(flags, { quantity: 'price', computeResults: (columns) => invertOnePrice(columns, flags) });
  }
  const { invertContracts } = await import('@surr/market');
  return printContractFile(file, flags, {
    quantity: 'price',
    computeResults: (contracts) => invertContracts(contracts, { cashDividends }),
  });
}

/** The scalar functions throw, naming the bound that the price violates. */
async function invertOnePrice(columns: Contracts<'price'>, { cashDividends }: ContractFlags): Promise<Results> {
  const [{ americanImpliedVol, impliedVol }, { invertContracts }] = await Promise.all([
    import('@surr/pricing'),
    import('@surr/market'),
  ]);
  const { exercise, ...quote } = getFirstRow(columns);
  if (exercise === 'american') return { impliedVol: [americanImpliedVol({ ...quote, cashDividends })] };
  if (!cashDividends) return { impliedVol: [impliedVol(quote)] };
  const { status, ...results } = invertContracts(columns, { cashDividends });
  if (status[0] === 'ok') return results;
  throw new Error(`price ${quote.price} has no implied vol under these cash dividends: its status is ${status[0]}`);
}
