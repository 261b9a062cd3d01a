// The parameters of the model under a leverage function: the caller's, or a fit to the surface's quotes.
import type { Expiry, Snapshot } from '@surr/market';
import { checkParams, type ModelDefinition } from '@surr/pricing';
import type { SurfaceFit } from '../local-vol/surface-fit.ts';

/** The surface's quotes, without those that it excluded. */
export function restoreSnapshot(surface: SurfaceFit): Snapshot {
  const { underlying, exercise, valuation, spot, dividends } = surface;
  const expiries = surface.expiries.flatMap(({ date, root, settlement, monthly, years, forward, discount, smile }) => {
    const { modelVol: _, ...columns } = smile;
    const quotes = { ...columns, moneyness: smile.strike.map((strike) => strike / forward) };
    const [atmVol] = surface.getVols({ expiry: years, moneyness: 1 });
    const bases = { forwardBasis: 'file', discountBasis: 'rate' } as const;
    return { date, root, settlement, monthly, years, forward, discount, atmVol, quotes, ...bases } satisfies Expiry;
  });
  const blank = { remarks: [], dropped: {}, warnings: [], warningDetails: [] };
  return { underlying, kind: 'index', exercise, valuation, spot, dividends, expiries, ...blank };
}

/** A checked copy that survives JSON. The leverage cancels a forward variance, so a missing one is flat. */
export function completeParams<Params>(
  model: ModelDefinition<Params>,
  params: object,
  surface: SurfaceFit,
  horizon: number,
): Params {
  const [atmVol] = surface.getVols({ expiry: horizon, moneyness: 1 });
  const { forwardVariance = atmVol ** 2 } = params as { forwardVariance?: unknown };
  const complete = { ...params, ...('forwardVariance' in model.parameters && { forwardVariance }) } as Params;
  checkParams(model, complete);
  return JSON.parse(
    JSON.stringify(complete, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value)),
  );
}
