import type { ContractColumns } from '../../core/contract-columns.ts';
import type { VolContracts } from '../../core/engine.ts';
import { statusName } from '../../core/status.ts';
import { computeBatchPrices } from '../black/batch.ts';
import { checkMonteCarloOptions, type MonteCarloOptions, type MonteCarloVols } from './vols.ts';

/** European prices from simulated vols. A `status` of `toleranceMissed` marks a price whose error is above the tolerance. */
export async function getMonteCarloPrices(
  getVols: (contracts: VolContracts) => Promise<MonteCarloVols>,
  { type, spot, strike, expiry, rate, dividend }: ContractColumns,
  options: MonteCarloOptions,
): Promise<Record<'price' | 'impliedVol' | 'volStdError', Float64Array> & { status: string[] }> {
  const { tolerance } = checkMonteCarloOptions(options);
  // With an expiry or a strike of 0, every model gives the same price, and there is no implied vol.
  const rows = [...expiry.keys()].filter((row) => expiry[row] > 0 && strike[row] > 0);
  const contracts = {
    expiry: rows.map((row) => expiry[row]),
    moneyness: rows.map((row) => (strike[row] / spot[row]) * Math.exp((dividend[row] - rate[row]) * expiry[row])),
  };
  const simulated = await getVols(contracts);

  const [impliedVol, volStdError] = [0, 1].map(() => expiry.map(() => Number.NaN));
  const status: string[] = Array.from(expiry, () => 'ok');
  for (const [i, row] of rows.entries()) {
    impliedVol[row] = simulated.vols[i];
    volStdError[row] = simulated.stdErrors[i];
    status[row] = statusName(simulated.status[i]);
    if (status[row] === 'ok' && simulated.error > tolerance) status[row] = 'toleranceMissed';
  }
  const vol = impliedVol.map((value) => value || 0);
  const price = computeBatchPrices('computeOnSpot', type, { spot, strike, expiry, vol, rate, dividend });
  for (const row of rows) if (Number.isNaN(impliedVol[row])) price[row] = Number.NaN;
  return { price, impliedVol, volStdError, status };
}
