// `surr price --product`, under a saved fit or under a model with its parameters.
import type { FitProductPrice } from '@surr/calibrate';
import type {
  Market,
  ModelDefinition,
  ParameterDefinition,
  Product,
  ProductOptions,
  ProductPrice,
} from '@surr/pricing';
import type { Command } from 'commander';
import { parseNumberList } from '../arguments.ts';
import type { ContractFlags } from '../contract-input.ts';
import { checkDevice, createDeviceOption } from '../device-option.ts';
import { describeFitTime, type FitFlags, openFit } from '../fit-input.ts';
import { formatMessage } from '../flag-names.ts';
import { formatJsonLine, printDiagnostic, printLines } from '../output.ts';
import type { OutputFile } from '../outputs/targets.ts';
import { formatFlags, hasVolColumn } from '../parameter-options.ts';
import { REPORT_OPTION, saveReport } from '../report-output.ts';
import { locateProductError, readProductFile } from './product-file.ts';
import { formatProduct, formatProducts, type PricedProduct } from './product-output.ts';

export interface ProductFlags extends FitFlags, ContractFlags, Omit<ProductOptions, 'signal' | 'onProgress'> {
  readonly product?: string;
  readonly fit?: string;
  readonly report?: OutputFile;
}

/** A fit, or a model in a market. */
interface Pricer {
  readonly description: string;
  readonly market: Pick<Market, 'spot'> & Partial<Pick<Market, 'cashDividends'>>;
  priceProduct(products: readonly Product[], options: ProductOptions): Promise<(ProductPrice | FitProductPrice)[]>;
}

/** The options that apply to products alone. */
export const PRODUCT_OPTIONS: readonly string[] = ['method', 'spots', 'outcomes', 'device', 'report'];
const COMMON_OPTIONS = [...PRODUCT_OPTIONS, 'product', 'json', 'model', 'greeks', 'tolerance', 'seed'];
const FIT_OPTIONS = ['fit', 'at', 'underlying', 'surrogate', 'exact'];
const MARKET_OPTIONS = ['spot', 'rate', 'dividend', 'cashDividends'];

/** A report has this many spots on each side of today's, out to this relative move. They are denser near today's. */
const [REPORT_SPOT_COUNT, REPORT_RANGE] = [20, 0.45];

export function addProductOptions(command: Command, methods: readonly string[]): Command {
  return command
    .optionsGroup('Products, under --fit or under a model:')
    .option(
      '--product <file>',
      'JSON for one product or a list, such as barriers and autocallables; - is standard input',
    )
    .addOption(command.createOption('--method <method>', 'force a method (default: the best)').choices(methods))
    .option('--spots <spot,...>', 'add the price after a move to each spot', parseNumberList)
    .option('--outcomes', 'add the probability of each way in which a product can end')
    .addOption(createDeviceOption('where to simulate'))
    .option(...REPORT_OPTION);
}

async function openFitPricer(file: string, flags: ProductFlags): Promise<Pricer> {
  const fit = await openFit(file, flags);
  const accuracy = `a spot of ${fit.spot.toFixed(2)} and a residual of ${fit.rmseBp.toFixed(1)} bp of vol (RMS)`;
  const description = `Under ${fit.model} fitted to ${fit.underlying}${describeFitTime(fit)}, with ${accuracy}.`;
  return { description, market: fit.market, priceProduct: fit.priceProduct };
}

async function createModelPricer(model: ModelDefinition, flags: ProductFlags): Promise<Pricer> {
  const required = Object.entries<ParameterDefinition>(model.parameters).filter(
    ([, definition]) => definition.default === undefined,
  );
  const missing = ['spot', ...required.map(([name]) => name)].filter((name) => !(name in flags));
  if (missing.length > 0) throw new Error(`--product needs --fit, or under ${model.name} ${formatFlags(missing)}`);
  const [{ parseContract }, { priceProduct }] = await Promise.all([import('@surr/market'), import('@surr/pricing')]);
  // The market's options are read as they are for a contract, so that a rate may be a percentage.
  const quantity = hasVolColumn(model) ? 'vol' : undefined;
  const given = { spot: flags.spot, rate: flags.rate, dividend: flags.dividend, vol: quantity && flags.vol };
  const { spot, rate, dividend, vol } = parseContract({
    quantity,
    given: { type: 'call', strike: '1', expiry: '1', ...given },
  });
  const market = { spot: spot[0], rate: rate[0], dividend: dividend[0], cashDividends: flags.cashDividends };
  const entries = Object.keys(model.parameters).map((name) => [name, Reflect.get(flags, name)]);
  const params = quantity ? { vol: vol[0] } : Object.fromEntries(entries);
  return {
    description: `Under ${model.name}, with a spot of ${market.spot}.`,
    market,
    priceProduct: (products, options) => priceProduct({ model, params, market }, products, options),
  };
}

function listReportSpots({ spot, cashDividends = [] }: Pricer['market']): number[] {
  const dividendSum = cashDividends.reduce((sum, { amount }) => sum + amount, 0);
  return Array.from({ length: 2 * REPORT_SPOT_COUNT + 1 }, (_, i) => i / REPORT_SPOT_COUNT - 1)
    .map((position) => spot * (1 + (REPORT_RANGE * Math.sinh(1.5 * position)) / Math.sinh(1.5)))
    .filter((level) => level > 1.5 * dividendSum);
}

function listWarnings(results: readonly (ProductPrice | FitProductPrice)[]): string[] {
  const describeProblem = (
    predicate: (result: ProductPrice | FitProductPrice) => boolean,
    problem: string,
  ): string[] => {
    const labels = results.flatMap((result, i) => (predicate(result) ? (result.id ?? `product ${i + 1}`) : []));
    const more = labels.length > 5 ? ` and ${labels.length - 5} more` : '';
    return labels.length > 0 ? [`${problem} for ${labels.slice(0, 5).join(', ')}${more}.`] : [];
  };
  const [first] = results;
  return [
    ...('warningDetails' in first ? first.warningDetails.map(formatMessage) : []),
    ...describeProblem(({ converged }) => !converged, 'The estimated error is above the tolerance'),
    ...describeProblem(
      (result) => 'extrapolated' in result && result.extrapolated,
      'The maturity is outside the fitted expiries',
    ),
  ];
}

export async function printProducts(productFile: string, flags: ProductFlags, model: ModelDefinition): Promise<void> {
  const { fit, greeks, tolerance, seed, method, device, report, json } = flags;
  const allowed = [
    ...COMMON_OPTIONS,
    ...(fit === undefined ? [...MARKET_OPTIONS, ...Object.keys(model.parameters)] : FIT_OPTIONS),
  ];
  const refused = Object.keys(flags).filter((name) => !allowed.includes(name));
  if (refused.length > 0) {
    throw new Error(
      `${formatFlags(refused)} cannot be used with --product ${fit === undefined ? `under ${model.name}` : 'and --fit'}`,
    );
  }
  const file = await readProductFile(productFile);
  const pricer = fit === undefined ? await createModelPricer(model, flags) : await openFitPricer(fit, flags);
  await checkDevice(device);
  const { isInputError } = await import('@surr/kernel');
  const spots = flags.spots ?? (report && listReportSpots(pricer.market));
  const options = { greeks, tolerance, seed, method, device, spots, outcomes: flags.outcomes || report !== undefined };
  const results = await pricer.priceProduct(file.products, options).catch((error: unknown) => {
    throw isInputError(error) ? locateProductError(file, error) : error;
  });
  const warnings = listWarnings(results);
  await saveReport(report, ({ productFigures }) => ({
    title: file.name,
    notes: [pricer.description, ...warnings],
    figures: productFigures({ results, spot: pricer.market.spot }),
  }));

  // What only the report asked for is not printed.
  const rows = results.map(
    ({ profile, outcomes, ...result }, i): PricedProduct => ({
      kind: file.products[i].kind,
      ...result,
      ...(flags.spots && { profile }),
      ...(flags.outcomes && { outcomes }),
    }),
  );
  await printLines(
    json ? rows.map(formatJsonLine).join('\n') : file.isList ? formatProducts(rows) : formatProduct(rows[0]),
  );
  if (fit !== undefined) printDiagnostic(pricer.description);
  for (const warning of warnings) printDiagnostic(`warning: ${warning}`);
}
