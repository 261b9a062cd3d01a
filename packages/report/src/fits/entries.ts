import type { ChainReport, SurfaceFit } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import { formatNumber, joinSentences } from '../text.ts';

export type ModelSummary = ChainReport<unknown>;
export type FitSummary = ModelSummary | SurfaceFit;

export function isSurface(fit: FitSummary): fit is SurfaceFit {
  return 'surface' in fit;
}

/** The fields of a `SeriesEntry` that a report reads. The snapshot's quotes need not be retained. */
export interface FitEntry {
  /** The snapshot that was fitted. */
  readonly snapshot: Pick<Snapshot, 'underlying' | 'valuation' | 'spot'> &
    Partial<Pick<Snapshot, 'remarks' | 'warnings'>>;
  /** The fit. Required unless `error` is given. */
  readonly fit?: FitSummary;
  /** Whether the market was closed on that day. False by default. */
  readonly stale?: boolean;
  /** Whether the fitted expiries differ from those of the previous fit. False by default. */
  readonly rolled?: boolean;
  /** Why the fit failed. Required if there is no `fit`. */
  readonly error?: { readonly message: string };
}

const SYMBOLS: Readonly<Record<string, string>> = {
  omega: 'ω',
  kappa: 'κ',
  rho: 'ρ',
  nu: 'ν',
  theta: 'θ',
  sigma: 'σ',
  eta: 'η',
  hurst: 'H',
};

/** `kappa1` is κ₁. A name that has no symbol stays as it is. */
export function getParameterSymbol(name: string): string {
  const [, stem, digits] = name.match(/^(.*?)(\d*)$/s) as string[];
  const subscript = digits.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
  return (Object.hasOwn(SYMBOLS, stem) ? SYMBOLS[stem] : stem) + subscript;
}

/** The parameters that are numbers, the elements of those that are arrays, and what is derived from them. */
export function getScalarParameters(fit: FitSummary): Record<string, number> {
  if (isSurface(fit)) return {};
  const entries = Object.entries({ ...(fit.params as object), ...fit.derived }).flatMap(([name, value]) =>
    Array.isArray(value) ? value.map((element, i) => [`${name}${i}`, element]) : [[name, value]],
  );
  return Object.fromEntries(entries.filter(([, value]) => typeof value === 'number'));
}

/** The root of the forward variance up to each fitted expiry, in the models whose curve steps there. */
export function computeForwardVols(fit: FitSummary): number[] | undefined {
  if (isSurface(fit)) return undefined;
  const values = (fit.params as { forwardVariance?: { values?: ArrayLike<number> } }).forwardVariance?.values;
  return values?.length === fit.expiries.length ? Array.from(values, Math.sqrt) : undefined;
}

/** As `2024-01-05 16:00:00`, on the exchange's clock. */
export function formatTime({ snapshot }: FitEntry): string {
  return snapshot.valuation.instant.slice(0, 19).replace('T', ' ');
}

/** The date and root of an expiry. The dates of an undated fit are placeholders, so it is named by its years. */
export function formatExpiry(
  fit: Pick<FitSummary, 'valuation'> & { expiries: readonly { date: string; years: number }[] },
  { date, root }: { date: string; root?: string },
): string {
  const years = fit.valuation.basis === 'nominal' && fit.expiries.find((expiry) => expiry.date === date)?.years;
  return joinSentences(years ? `${formatNumber(years, 3)} years` : date, root);
}

export const TIME_AXIS = { label: "Time, on the exchange's clock" };

export const BUDGET_FIELDS = {
  'Model misfit': 'modelMisfitBp',
  'Half spread': 'halfSpreadBp',
  'Surrogate minus engine': 'surrogateDisagreementBp',
  'Engine noise': 'engineNoiseBp',
} as const;
