import type { Expiry, ExpiryQuotes, Snapshot } from '@surr/market';
import { black76ImpliedVols, black76Prices, hestonVols } from '@surr/pricing';
import { getRms } from '../chain.test-support.ts';
import { calibrateSurface } from './calibrate-surface.ts';
import type { SurfaceOptions } from './options.ts';
import type { SurfaceFit } from './surface-fit.ts';
import { filterRows } from './weigh-quotes.ts';

export { filterRows };

/**
 * Solves Dupire's equation for calls on a forward of 1 by Crank-Nicolson, in ln(K / F), with the local vol at the middle
 * of each step. It shares no code with the surface. Returns the calls at each of `expiries`.
 */
function solveDupire(
  getLocalVols: (time: number, logStrikes: Float64Array) => Float64Array,
  expiries: readonly number[],
  { scale, halfNodeCount, stepCount }: { scale: number; halfNodeCount: number; stepCount: number },
): { logStrikes: Float64Array; calls: Float64Array[] } {
  const nodeCount = 2 * halfNodeCount + 1;
  const logStrikes = new Float64Array(nodeCount).map(
    (_, i) => scale * Math.sinh((i / halfNodeCount - 1) * Math.asinh(8 / scale)),
  );
  const strikes = logStrikes.map(Math.exp);
  const call = strikes.map((strike) => Math.max(1 - strike, 0));
  const [multipliers, offsets] = [new Float64Array(nodeCount), call.slice()];
  let time = 0;
  const calls = expiries.map((expiry, index) => {
    const start = time;
    const count = index === 0 ? 4 * stepCount : stepCount;
    for (let step = 1; step <= count; step++) {
      // Short steps after each expiry resolve the payoff's kink, and the changes of local vol.
      const end = start + (expiry - start) * (step / count) ** 2;
      const vols = getLocalVols((time + end) / 2, logStrikes);
      const implicitWeight = index === 0 && step <= 4 ? 1 : 0.5;
      for (let i = 1; i < nodeCount - 1; i++) {
        const weight = ((vols[i] * strikes[i]) ** 2 * (end - time)) / (strikes[i + 1] - strikes[i - 1]);
        const [lower, upper] = [weight / (strikes[i] - strikes[i - 1]), weight / (strikes[i + 1] - strikes[i])];
        const explicit = lower * (call[i - 1] - call[i]) + upper * (call[i + 1] - call[i]);
        const pivot = 1 + implicitWeight * (lower + upper - lower * multipliers[i - 1]);
        multipliers[i] = (implicitWeight * upper) / pivot;
        offsets[i] = (call[i] + (1 - implicitWeight) * explicit + implicitWeight * lower * offsets[i - 1]) / pivot;
      }
      for (let i = nodeCount - 2; i > 0; i--) call[i] = offsets[i] + multipliers[i] * call[i + 1];
      time = end;
    }
    return call.slice();
  });
  return { logStrikes, calls };
}

function getAtmTotalVol(fit: SurfaceFit, expiry: number): number {
  return fit.getVols({ expiry, moneyness: 1 })[0] * Math.sqrt(expiry);
}

/** The expiries, half of the first, the times midway between them, and 20% past the last. */
export function listTimes({ expiries }: SurfaceFit): number[] {
  const times = expiries.flatMap(({ years }, i) => [((expiries[i - 1]?.years ?? 0) + years) / 2, years]);
  return [...times, 1.2 * times[times.length - 1]];
}

/** The RMS gap in bp of vol between the surface and `solveDupire` on its local vol, from -3 to 1.5 deviations. */
export function measureRepricingBp(
  fit: SurfaceFit,
  halfNodeCount = 300,
  stepCount = 32,
): { rms: number; worstTime: number } {
  const times = listTimes(fit);
  const { logStrikes, calls } = solveDupire(
    (expiry, positions) => fit.getLocalVols({ expiry, moneyness: positions.map(Math.exp) }),
    times,
    { scale: getAtmTotalVol(fit, times[0]), halfNodeCount, stepCount },
  );
  const errors = times.map((expiry, index) => {
    const totalVol = getAtmTotalVol(fit, expiry);
    const nodes = [...logStrikes.keys()].filter(
      (i) => logStrikes[i] >= -3 * totalVol && logStrikes[i] <= 1.5 * totalVol,
    );
    const strike = nodes.map((i) => Math.exp(logStrikes[i]));
    const { vols } = black76ImpliedVols({
      type: 'call',
      forward: 1,
      strike,
      expiry,
      price: nodes.map((i) => calls[index][i]),
    });
    return 1e4 * getRms([...fit.getVols({ expiry, moneyness: strike })].map((vol, i) => vol - vols[i]));
  });
  return { rms: getRms(errors), worstTime: Math.max(...errors) };
}

/** The largest violation, on a forward of 1, by a call spread, a butterfly or a calendar spread. NaN if a vol is. */
export function measureArbitrage(fit: SurfaceFit, strikeCount = 1500): number {
  const expiries = [1e-3 * fit.expiries[0].years, ...listTimes(fit).flatMap((time) => [time * (1 - 1e-6), time]), 100];
  const scale = getAtmTotalVol(fit, fit.expiries[0].years);
  const range = Math.asinh(Math.log(20) / scale);
  const strike = new Float64Array(strikeCount).map((_, i) =>
    Math.exp(scale * Math.sinh(range * ((2 * i) / strikeCount - 1))),
  );
  let previous: Float64Array = strike.map((value) => Math.max(1 - value, 0));
  let violation = 0;
  for (const expiry of expiries.sort((a, b) => a - b)) {
    const vol = fit.getVols({ expiry, moneyness: strike });
    const calls = black76Prices({ type: 'call', forward: 1, strike, expiry, vol });
    for (let i = 1; i < strikeCount - 1; i++) {
      const fraction = (strike[i] - strike[i - 1]) / (strike[i + 1] - strike[i - 1]);
      const butterfly = (1 - fraction) * calls[i - 1] + fraction * calls[i + 1] - calls[i];
      const spread = calls[i - 1] - calls[i];
      violation = Math.max(violation, -butterfly, -spread, spread - strike[i] + strike[i - 1], previous[i] - calls[i]);
    }
    previous = calls;
  }
  return violation;
}

/** The mean over `listTimes` of local vol's turning points from -3 to 1.5 deviations. */
export function countTurningPoints(fit: SurfaceFit): number {
  const counts = listTimes(fit).map((expiry) => {
    const totalVol = getAtmTotalVol(fit, expiry);
    const moneyness = Array.from({ length: 181 }, (_, i) => Math.exp((i / 40 - 3) * totalVol));
    const vols = fit.getLocalVols({ expiry, moneyness });
    return vols.filter((vol, i) => (vol - vols[i - 1]) * (vols[i + 1] - vol) < 0).length;
  });
  return counts.reduce((sum, count) => sum + count) / counts.length;
}

export function mapQuotes(snapshot: Snapshot, replace: (expiry: Expiry, index: number) => ExpiryQuotes): Snapshot {
  return { ...snapshot, expiries: snapshot.expiries.map((expiry, i) => ({ ...expiry, quotes: replace(expiry, i) })) };
}

/** The fraction of the quotes in odd rows that `fit` prices inside their spread. */
export function measureOddRowsInside(fit: SurfaceFit, snapshot: Snapshot): number {
  const outcomes = snapshot.expiries.flatMap(({ years, quotes }) => {
    const { moneyness, bidVol = [], askVol = [] } = filterRows(quotes, (row) => row % 2 === 1);
    return [...fit.getVols({ expiry: years, moneyness })].map((vol, i) => vol >= bidVol[i] && vol <= askVol[i]);
  });
  return outcomes.filter(Boolean).length / outcomes.length;
}

export function getHestonVols(expiry: number, moneyness: number[]): Float64Array {
  return hestonVols({ v0: 0.03, kappa: 2, theta: 0.05, sigma: 0.7, rho: -0.7 }, { expiry, moneyness }).vols;
}

/** The expiries of `chain`, quoted at `getVols(expiry, moneyness)` with a half spread of `halfSpread`. */
export function createSnapshot(
  chain: Snapshot,
  getVols: (expiry: number, moneyness: number[]) => ArrayLike<number>,
  halfSpread?: number,
): Snapshot {
  return mapQuotes(chain, ({ years, forward }) => {
    const moneyness = Array.from({ length: 41 }, (_, i) => Math.exp((i / 8 - 3.5) * 0.18 * Math.sqrt(years)));
    const vol = Array.from(getVols(years, moneyness));
    const sides = halfSpread && {
      bidVol: vol.map((mid) => mid - halfSpread),
      askVol: vol.map((mid) => mid + halfSpread),
    };
    return { strike: moneyness.map((ratio) => ratio * forward), moneyness, vol, ...sides };
  });
}

export function scaleVols(
  snapshot: Snapshot,
  factor: number,
  isSelected: (index: number, row: number) => boolean,
): Snapshot {
  return mapQuotes(snapshot, ({ quotes }, index) => {
    const scale = (column: readonly number[]): number[] =>
      column.map((vol, row) => (isSelected(index, row) ? factor * vol : vol));
    const { vol, bidVol, askVol } = quotes;
    return { ...quotes, vol: scale(vol), bidVol: bidVol && scale(bidVol), askVol: askVol && scale(askVol) };
  });
}

/** Fits without the expiries on `date`, and returns the RMS error in bp at their quotes within a deviation of the forward. */
export async function measureOmittedExpiry(
  snapshot: Snapshot,
  date: string,
  options?: SurfaceOptions,
): Promise<number> {
  const fit = await calibrateSurface(snapshot, { ...options, exclude: [{ expiry: date }] });
  const { years, atmVol, quotes } = snapshot.expiries.findLast((expiry) => expiry.date === date) as Expiry;
  const { moneyness, vol } = filterRows(
    quotes,
    (row) => Math.abs(Math.log(quotes.moneyness[row])) < atmVol * Math.sqrt(years),
  );
  return 1e4 * getRms([...fit.getVols({ expiry: years, moneyness })].map((fitted, row) => fitted - vol[row]));
}
