import type { WarningList } from '@surr/kernel';
import { acceptAny, checkFields, createInputError, type FieldSchemas, requireRecord } from '@surr/kernel';
import type { SurfaceQuotes, SurfaceScore } from '@surr/models';
import { IMPLIED_VOL } from '../charts/axis.ts';
import { type Column, createRowIndices, selectRows } from '../charts/columns.ts';
import type { Figure } from '../report.ts';
import { bucketFigure, errorsByDateFigure } from './errors.ts';
import { skewFigure } from './slices.ts';
import { surfaceFigures } from './surfaces.ts';
import { tableFigure } from './table.ts';

type ModelErrors = Omit<SurfaceScore, 'outsideDomain' | 'flagged' | 'arbitrages' | keyof WarningList>;

export interface PanelFigureOptions {
  /** The quotes that the models were scored on. */
  readonly quotes: SurfaceQuotes;
  /** The result of `panelErrors` or `scoreSurface` for those quotes. The last model's surface is drawn. */
  readonly models: Readonly<Record<string, ModelErrors>>;
}

function describePanelFigureOptions(): FieldSchemas<PanelFigureOptions> {
  return { quotes: requireRecord(acceptAny()), models: requireRecord(requireRecord(acceptAny())) };
}

const MAE = { label: 'Mean absolute error', unit: 'points' } as const;
const formatDay = (day: number): string => new Date(day * 86_400_000).toISOString().slice(0, 10);

/** Models of a market compared on a panel: in all, by date and by moneyness, and on the last day scored. */
export function panelFigures(options: PanelFigureOptions): Figure[] {
  const { quotes, models } = checkFields('options', options, describePanelFigureOptions);
  const modelEntries = Object.entries(models);
  if (modelEntries.length === 0) throw createInputError(RangeError, 'models', 'must have at least one entry, got none');
  const mapModels = (getColumn: (errors: ModelErrors) => Column): Record<string, Column> =>
    Object.fromEntries(modelEntries.map(([name, errors]) => [name, getColumn(errors)]));
  const [lastName, lastModel] = modelEntries[modelEntries.length - 1];
  const dates = lastModel.byDate.map(({ key }) => key);
  const lastDay = dates[dates.length - 1];
  const rows = createRowIndices(quotes.date.length).filter((row) => quotes.date[row] === lastDay);
  const [smile] = [...Map.groupBy(rows, (row) => quotes.expiry[row]).values()].sort((a, b) => b.length - a.length);

  return [
    tableFigure({
      title: 'Errors, in vol points',
      rows: modelEntries.map(([Model, { count, mae, rmse, r2 }]) => ({
        Model,
        Quotes: count,
        MAE: 100 * mae,
        RMSE: 100 * rmse,
        'R²': r2,
      })),
    }),
    errorsByDateFigure({
      title: 'Error by date',
      dates: dates.map(formatDay),
      error: MAE,
      models: mapModels(({ byDate }) => dates.map((date) => byDate.find(({ key }) => key === date)?.mae ?? Number.NaN)),
    }),
    bucketFigure({
      title: 'Error by moneyness',
      by: 'ln(moneyness)',
      buckets: lastModel.byMoneyness,
      error: MAE,
      models: mapModels(({ byMoneyness }) =>
        lastModel.byMoneyness.map(({ from }) => byMoneyness.find((bucket) => bucket.from === from)?.mae ?? Number.NaN),
      ),
    }),
    skewFigure({
      title: `The ${Math.round(365 * quotes.expiry[smile[0]])}-day skew on ${formatDay(lastDay)}`,
      x: selectRows(quotes.moneyness, smile),
      observed: selectRows(quotes.vol, smile),
      models: mapModels(({ predicted }) => selectRows(predicted, smile)),
      quantity: { ...IMPLIED_VOL, errorUnit: 'points' },
    }),
    ...surfaceFigures({
      title: `${lastName} on ${formatDay(lastDay)}`,
      moneyness: selectRows(quotes.moneyness, rows),
      expiry: selectRows(quotes.expiry, rows),
      observed: selectRows(quotes.vol, rows),
      predicted: selectRows(lastModel.predicted, rows),
    }),
  ];
}
