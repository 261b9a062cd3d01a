// The fields of an American option as users give them, and their checks.
import {
  checkFields,
  createInputError,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  type Numbers,
  nonNegative,
  optional,
  positive,
  type Rule,
  requireArray,
  requireChoice,
  requireColumn,
  requireFields,
  requireNumber,
  requireNumbers,
  type Schema,
} from '@surr/kernel';
import type { CashDividend } from '../../../core/cash-dividends.ts';
import { OPTION_FIELD_RULES } from '../../../core/extra-fields.ts';
import { type Batch, getOptionSigns, type SpotOption } from '../../../core/option-fields.ts';
import type { BlackScholesOption, BlackScholesQuote } from '../black-scholes.ts';
import { MAX_TOTAL_VOL, type OptionColumns, subtractDividends } from './columns.ts';

/** What an American option has beyond a European one. A batch has one of each for all its rows. */
export interface AmericanTerms {
  /**
   * The cash dividends. `vol` is then that of the spot less the present value of those up to expiry, and so of the
   * forward. None by default.
   */
  readonly cashDividends?: readonly CashDividend[];
  /** The exercise style, for records that carry one. It is `american` by default, and any other value is rejected. */
  readonly exercise?: 'american';
}

export interface AmericanOption extends BlackScholesOption, AmericanTerms {}

export interface AmericanQuote extends BlackScholesQuote, AmericanTerms {}

type QuoteName = 'vol' | 'price';
type Input = Batch<SpotOption & Partial<Record<QuoteName, number>>> & AmericanTerms;

/** Of the rate or the yield times the expiry. It keeps every exponential far from overflow. */
const MAX_TOTAL_RATE = 100;

const STYLE_FIELDS = ['exercise', 'style', 'exerciseStyle', 'exerciseType', 'optionStyle'];

function describeFields(quoteName: QuoteName, isBatch: boolean): FieldSchemas<Input> {
  const requireValues = (rule: Rule): Schema => (isBatch ? requireNumbers(rule) : requireNumber(rule));
  const type = requireChoice(['call', 'put']);
  const cashDividend = requireFields<CashDividend>(
    { time: requireNumber(positive), amount: requireNumber(nonNegative) },
    {},
  );
  return {
    type: isBatch ? requireColumn(type) : type,
    spot: requireValues(positive),
    strike: requireValues(nonNegative),
    expiry: requireValues(nonNegative),
    [quoteName]: requireValues(nonNegative),
    rate: optional(requireValues(finite)),
    dividend: optional(requireValues(finite)),
    cashDividends: optional(requireArray(cashDividend)),
    // The rules for extra fields take "european" as harmless, and here it is not.
    ...Object.fromEntries(STYLE_FIELDS.map((name) => [name, optional(requireChoice(['american']))])),
  } as FieldSchemas<Input>;
}

const DESCRIPTIONS = {
  vol: { single: () => describeFields('vol', false), batch: () => describeFields('vol', true) },
  price: { single: () => describeFields('price', false), batch: () => describeFields('price', true) },
};

/** The rules between fields. */
function checkRows({ escrowedSpot, spot, expiry, vol, rate, dividendYield }: OptionColumns, isBatch: boolean): void {
  const throwRowError = (field: string, reason: string, row: number): never => {
    throw createInputError(RangeError, field, reason, isBatch ? row : undefined);
  };
  for (let row = 0; row < spot.length; row++) {
    if (!(escrowedSpot[row] > 0)) {
      const presentValue = spot[row] - escrowedSpot[row];
      throwRowError(
        'spot',
        `must exceed the present value of the cash dividends, ${presentValue}, got ${spot[row]}`,
        row,
      );
    }
    if (vol[row] * Math.sqrt(expiry[row]) > MAX_TOTAL_VOL) {
      throwRowError(
        'vol',
        `times √expiry must be at most ${MAX_TOTAL_VOL}, got ${vol[row]} at expiry ${expiry[row]}`,
        row,
      );
    }
    if (Math.max(Math.abs(rate[row]), Math.abs(dividendYield[row])) * expiry[row] > MAX_TOTAL_RATE) {
      throwRowError(
        'expiry',
        `times rate or dividend must be at most ${MAX_TOTAL_RATE} in size, got ${expiry[row]}`,
        row,
      );
    }
  }
}

/** Checks `input`, and copies it into columns. `quotes` holds its vols or prices; with prices, each `vol` is 0. */
export function readOptions(
  input: Input,
  quoteName: QuoteName,
  shape: 'single' | 'batch',
): { options: OptionColumns; quotes: Float64Array } {
  checkFields(shape === 'batch' ? 'options' : 'option', input, DESCRIPTIONS[quoteName][shape], OPTION_FIELD_RULES);
  const { type, spot, strike, expiry, [quoteName]: quote, rate = 0, dividend = 0, cashDividends = [] } = input;
  const count = getBroadcastLength({ type, spot, strike, expiry, [quoteName]: quote, rate, dividend });
  const toColumn = (values: Numbers): Float64Array =>
    typeof values === 'number' ? new Float64Array(count).fill(values) : new Float64Array(values);
  const quotes = toColumn(quote as Numbers);
  const options = subtractDividends({
    sign: toColumn(getOptionSigns(type)),
    spot: toColumn(spot),
    strike: toColumn(strike),
    expiry: toColumn(expiry),
    vol: quoteName === 'vol' ? quotes : toColumn(0),
    rate: toColumn(rate),
    dividendYield: toColumn(dividend),
    cashDividends: cashDividends.filter(({ amount }) => amount > 0).sort((a, b) => a.time - b.time),
  });
  checkRows(options, shape === 'batch');
  return { options, quotes };
}
