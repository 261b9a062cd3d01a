import { type ReadChainsOptions, readChains, type Snapshot } from '@surr/market';
import { getModelVols, priceVixOptions } from '@surr/pricing';
import { expect, test } from 'vitest';
import { getRms } from '../chain/chain.test-support.ts';
import { loadFit } from '../chain/saved/load-fit.ts';
import { calibrateJoint, type JointFit } from './calibrate-joint.ts';
import type { JointMarkets } from './joint-options.ts';

async function readMarkets(
  locateFile: (name: string) => string | URL,
  options?: ReadChainsOptions,
): Promise<JointMarkets> {
  const readMarket = async (name: string): Promise<Snapshot> =>
    (await readChains(locateFile(name), { ...options, underlying: name.toUpperCase() }).next()).value;
  return { spx: await readMarket('spx'), vix: await readMarket('vix') };
}

const markets = await readMarkets(
  (name) => new URL(`../../../../examples/data/synthetic-joint-${name}.csv`, import.meta.url),
);
const SMALL = { expiries: [1, 2], vixExpiries: [1], starts: 1 };

/** The residuals from the public pricers, on paths that the fit did not use. */
async function measureFit({ params, expiries, vix }: JointFit<never>): Promise<Record<string, number>> {
  const [spxErrors, futureErrors, isInside]: number[][] = [[], [], []];
  for (const { years, forward, smile } of expiries) {
    const contracts = { expiry: years, moneyness: smile.strike.map((strike) => strike / forward) };
    const { vols } = await getModelVols('quintic', params, contracts, { seed: 99, tolerance: 5e-4 });
    spxErrors.push(...smile.vol.map((vol, i) => vols[i] - vol));
  }
  for (const { years, forward, smile } of vix.expiries) {
    const { futures, vols } = await priceVixOptions(
      { model: 'quintic', params },
      { expiry: years, strike: smile.strike },
    );
    futureErrors.push(futures[0] - forward);
    isInside.push(...vols.map((vol, i) => Number(vol >= (smile.bidVol?.[i] ?? 0) && vol <= (smile.askVol?.[i] ?? 0))));
  }
  return { spxBp: 1e4 * getRms(spxErrors), insideSpread: getRms(isInside) ** 2, futuresRmse: getRms(futureErrors) };
}

function getLargestStepRatio({ params }: JointFit): number {
  const curves = Object.values(params as object).flatMap((value) => (value.times ? [value.values as number[]] : []));
  return Math.max(
    ...curves.flatMap((values) => values.slice(1).map((value, i) => Math.max(value / values[i], values[i] / value))),
  );
}

test('quotes of a quintic model are recovered, and the fit reloads and values', async () => {
  const fit = await calibrateJoint(markets, { model: 'quintic' });
  const measured = await measureFit(fit as JointFit<never>);
  expect(measured.spxBp).toBeLessThan(15);
  expect(measured.insideSpread).toBeGreaterThan(0.95);
  expect(measured.futuresRmse).toBeLessThan(0.03);
  expect(Math.abs(fit.rmseBp - measured.spxBp)).toBeLessThan(5);
  expect(fit.vix.insideSpread).toBeCloseTo(measured.insideSpread, 12);
  expect(fit.vix.futuresRmse).toBeCloseTo(measured.futuresRmse, 12);
  expect(fit.vix.futures.map(({ fitted }) => fitted)).toEqual([true, true, true, false]);
  expect(fit.identifiability.stdErrors.rho).toBeLessThan(0.1);
  expect(fit.identifiability.stdErrors['alpha[3]']).toBeGreaterThan(0);

  const loaded = await loadFit(JSON.stringify(fit), { model: 'quintic' });
  expect(loaded.vix).toEqual(fit.vix);
  const { date, smile } = fit.expiries[0];
  const { vol } = await loaded.value({ type: 'put', strike: smile.strike[10], expiry: date });
  expect(Math.abs(vol[0] - smile.vol[10])).toBeLessThan(0.003);
  const futures = await loaded.value({
    underlying: 'VIX',
    type: 'future',
    expiry: fit.vix.futures.map(({ date }) => date),
  });
  expect([...futures.price]).toEqual(fit.vix.futures.map(({ model }) => expect.closeTo(model, 8)));
  expect(futures.extrapolated).toEqual([false, false, false, true]);
  expect(futures.warnings).toEqual(fit.warnings);
  await expect(loadFit({ ...fit, vix: { ...fit.vix, futures: [] } })).rejects.toThrow('vix.futures');
}, 120_000);

test("Bergomi's flat VIX smile is reported as misfit", async () => {
  const fit = await calibrateJoint(markets, { model: 'bergomi' });
  expect(fit.vix.insideSpread).toBeLessThan(0.75);
  expect(fit.warningDetails.map(({ code }) => code)).toContain('quotesOutsideSpread');
  expect(fit.message).toContain('does not fit the VIX smiles');
}, 60_000);

test('weights trade one market against the other, and fixed parameters are held', async () => {
  const fitWeighted = (vix: number): Promise<JointFit> =>
    calibrateJoint(markets, { model: 'heston', ...SMALL, fixed: { kappa: 4 }, weights: { vix, futures: vix } });
  const [light, heavy] = [await fitWeighted(1e-4), await fitWeighted(100)];
  expect(light.rmseBp).toBeLessThan(heavy.rmseBp);
  expect(light.vix.futuresRmse).toBeGreaterThan(heavy.vix.futuresRmse);
  expect(heavy.params).toMatchObject({ kappa: 4 });
}, 60_000);

test('stopSignal ends the search with a repriced fit, at the given start', async () => {
  const start = { kappa1: 20, alpha: [1, 5, 5, 30, 0, 150] };
  const options = { model: 'quintic', ...SMALL, start, stopSignal: AbortSignal.abort() } as const;
  const { stopReason, params } = await calibrateJoint(markets, options);
  expect(stopReason).toBe('cancelled');
  expect(params.kappa1).toBeCloseTo(20, 9);
  for (const [i, coefficient] of start.alpha.entries())
    expect(params.alpha[i] / params.alpha[0]).toBeCloseTo(coefficient, 6);
  await expect(calibrateJoint(markets, { model: 'quintic', signal: AbortSignal.abort() })).rejects.toThrow('aborted');
}, 60_000);

test('stopSignal interrupts a repricing that would take hours, and a prior holds its parameters', async () => {
  const controller = new AbortController();
  let reportCount = 0;
  const fit = await calibrateJoint(markets, {
    ...{ model: 'quintic', ...SMALL, tolerance: 1e-6, stopSignal: controller.signal },
    prior: { params: { kappa1: 45 }, penalty: 1 },
    onProgress: ({ stage }) => stage === 'reprice' && ++reportCount === 60 && controller.abort(),
  });
  expect(fit.stopReason).toBe('cancelled');
  expect(fit.params.kappa1).toBeCloseTo(45, 0);
}, 60_000);

test('invalid markets and options are refused', async () => {
  const { spx, vix } = markets;
  const later = { ...vix, valuation: { ...vix.valuation, instant: '2025-01-17T17:00:00-05:00' } };
  const misnamed = { spx: { ...vix, kind: spx.kind }, vix: { ...spx, kind: vix.kind } };
  const cases: [JointMarkets, object, string][] = [
    [{ spx: vix, vix: spx }, {}, 'swapped'],
    [misnamed, {}, 'may be swapped'],
    [{ spx, vix: spx }, {}, 'vix must be options on a volatility index'],
    [{ spx, vix: later }, {}, 'vix must be quoted within 15 minutes'],
    [markets, { model: 'black-scholes' }, 'createVarianceLaw'],
    [markets, { weights: { vix: -1 } }, 'weights.vix'],
    [markets, { vixExpiries: [24] }, 'vixExpiries'],
    [markets, { fixed: { omega: 1 } }, 'omega'],
  ];
  for (const [given, options, message] of cases)
    await expect(calibrateJoint(given, { model: 'quintic', ...options })).rejects.toThrow(message);
});

test.skipIf(!process.env.SURR_TEST_DATA).each(['2017-05-19', '2023-02-15'])(
  'both real markets of %s are fitted with smooth curves',
  async (asOf) => {
    const locateFile = (name: string): string => `${process.env.SURR_TEST_DATA}/market/spx-vix/${name}-${asOf}.csv.gz`;
    const real = await readMarkets(locateFile, { asOf, columns: { bidVol: 'Bid', askVol: 'Ask' } });
    const fit = await calibrateJoint(real, { model: 'quintic' });
    const { spxBp, insideSpread, futuresRmse } = await measureFit(fit as JointFit<never>);
    expect(spxBp).toBeLessThan(35);
    expect(insideSpread).toBeGreaterThan(0.8);
    expect(futuresRmse).toBeLessThan(0.1);
    expect(getLargestStepRatio(fit)).toBeLessThan(1.7);
  },
  120_000,
);
