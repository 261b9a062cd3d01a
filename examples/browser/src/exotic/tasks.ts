// In the worker: prices a product under a fit.
import type { FitProductPrice } from '@surr/calibrate';
import type { Product, ProductGreeks } from '@surr/pricing';
import { type Figure, formatNumber, productFigures, tableFigure } from '@surr/report';
import { getFit } from '../worker/store.ts';
import type { TaskContext } from '../worker/worker.ts';

export interface PricingOptions {
  readonly tolerance?: number;
  /** Whether to add the Greeks, the outcomes and the value against the spot. */
  readonly hasRisk: boolean;
}

export interface ProductReport {
  readonly result: FitProductPrice;
  readonly figures: readonly Figure[];
}

const PROFILE_MONEYNESS = [0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.2, 1.3];
/** The library's Greeks are per unit and per year. */
const GREEK_UNITS = {
  delta: { unit: 'per point', factor: 1 },
  gamma: { unit: 'per point²', factor: 1 },
  vega: { unit: 'per vol point', factor: 1e-2 },
  theta: { unit: 'per day', factor: 1 / 365 },
  rho: { unit: 'per bp', factor: 1e-4 },
};

export async function priceProduct(
  { id, product, options: { tolerance, hasRisk } }: { id: number; product: Product; options: PricingOptions },
  { signal, reportProgress }: TaskContext,
): Promise<ProductReport> {
  const fit = getFit(id);
  const result = (await fit.priceProduct(product, {
    ...{ tolerance, signal, greeks: hasRisk, outcomes: hasRisk },
    spots: hasRisk ? PROFILE_MONEYNESS.map((ratio) => ratio * fit.spot) : undefined,
    onProgress: ({ fraction }) => reportProgress({ text: 'Pricing…', fraction }),
  })) as FitProductPrice;
  const { greeks, greekStdErrors } = result;
  const charts = productFigures({ results: [{ ...result, id: product.kind }], spot: fit.spot }).filter(
    ({ kind }) => kind === 'chart',
  );
  return { result, figures: [...(greeks ? [createGreekTable(greeks, greekStdErrors)] : []), ...charts] };
}

function createGreekTable(greeks: ProductGreeks, stdErrors?: ProductGreeks): Figure {
  const createRow = (name: string, unit: string, value: number, stdError = 0): Record<string, string> => ({
    Greek: name,
    Value: formatNumber(value),
    Error: formatNumber(stdError, 2),
    Unit: unit,
  });
  const rows = Object.entries(GREEK_UNITS).flatMap(([key, { unit, factor }]) => {
    const name = key as keyof typeof GREEK_UNITS;
    const value = greeks[name];
    return value === undefined ? [] : [createRow(name, unit, factor * value, factor * (stdErrors?.[name] ?? 0))];
  });
  const slopeRows = Object.entries(greeks.slopes).map(([name, slope]) =>
    createRow(`∂ / ∂ ${name}`, 'per unit', slope, stdErrors?.slopes[name]),
  );
  return tableFigure({
    title: 'Greeks',
    caption: "For the whole notional, with standard errors. A point is one of the spot's.",
    rows: [...rows, ...slopeRows],
  });
}
