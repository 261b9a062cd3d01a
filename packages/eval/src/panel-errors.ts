import { checkFields, type FieldSchemas, getBroadcastLength, requireAnyArray } from '@surr/kernel';
import { type Bucket, computeErrorsByGroup, errorsByBucket, type GroupErrors } from './breakdown.ts';
import { checkPairedArrays, type ErrorSummary, summarizeErrors } from './errors.ts';

export interface PanelErrors extends ErrorSummary {
  /** The predicted implied vol of each quote, as a decimal. */
  readonly predicted: ArrayLike<number>;
  /** Each `key` is a date. */
  readonly byDate: readonly GroupErrors[];
  /** The errors in ranges of ln(moneyness). */
  readonly byMoneyness: readonly Bucket<ErrorSummary>[];
}

/** For an equity index, whose quotes reach further below the spot than above. */
const LOG_MONEYNESS_BOUNDARIES = [-0.23, -0.15, -0.08, -0.02, 0.02, 0.19];

type PanelColumns = Readonly<Record<'date' | 'moneyness' | 'vol', ArrayLike<number>>>;

function describePanelColumns(): FieldSchemas<PanelColumns> {
  return { date: requireAnyArray(), moneyness: requireAnyArray(), vol: requireAnyArray() };
}

/** A model's errors in vol on quotes of many days. A prediction of NaN excludes its quote, also from `count`. */
export function panelErrors(
  quotes: PanelColumns,
  predicted: ArrayLike<number>,
  edges: readonly number[] = LOG_MONEYNESS_BOUNDARIES,
): PanelErrors {
  const { date, moneyness, vol } = checkFields('quotes', quotes, describePanelColumns, {});
  getBroadcastLength({ vol, date, moneyness });
  checkPairedArrays(predicted, vol);
  const rows = Array.from(predicted, (_, row) => row).filter((row) => !Number.isNaN(predicted[row]));
  const selectRows = (column: ArrayLike<number>): number[] => rows.map((row) => column[row]);
  const data = { predicted: selectRows(predicted), actual: selectRows(vol) };
  return {
    ...summarizeErrors(data.predicted, data.actual),
    predicted,
    byDate: computeErrorsByGroup(data, selectRows(date)),
    byMoneyness: errorsByBucket(data, selectRows(moneyness).map(Math.log), edges),
  };
}
