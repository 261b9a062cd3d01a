import { calibrate } from '@surr/calibrate';
import {
  hullWhiteBermudanPrice,
  hullWhiteBondOptionPrices,
  hullWhiteSwaptionEngine,
  hullWhiteSwaptionPrices,
  zeroRateCurve,
} from '@surr/pricing';
import { type BenchmarkRow, measureTime, runPeer, type Suite } from '../suite.ts';

// The model, the contracts and the quotes of the `hull-white` peer.
const START = { kappa: 0.1, sigma: 0.01 };
const expiry = Array.from({ length: 100 }, (_, i) => 1 + Math.floor(i / 10));
const tenor = expiry.map((_, i) => 1 + (i % 10));
const maturity = expiry.map((expiryValue, i) => expiryValue + tenor[i]);
const vol = expiry.map((expiryValue, i) => 0.012 - 0.0002 * expiryValue - 0.0001 * tenor[i]);

function formatSumDifference(prices: Float64Array, peerSum: number): string {
  return `their sum is within ${Math.abs(prices.reduce((a, b) => a + b) - peerSum).toExponential(0)} of QuantLib's`;
}

export const runSuite: Suite = async () => {
  const curve = zeroRateCurve(0.04);
  const model = { ...START, curve };
  const swaptions = await measureTime(20, () => hullWhiteSwaptionPrices(model, { type: 'payer', expiry, tenor }));
  const options = await measureTime(20, () =>
    hullWhiteBondOptionPrices(model, { type: 'call', expiry, maturity, strike: 0.8 }),
  );
  const engine = hullWhiteSwaptionEngine({ curve, volType: 'normal' });
  const fit = await measureTime(3, () => calibrate({ engine, quotes: { expiry, tenor, vol }, start: START }));
  const bermudan = await measureTime(50, () =>
    hullWhiteBermudanPrice(model, { type: 'receiver', expiry: 1, tenor: 9 }),
  );
  const peer = runPeer('hull-white');
  const createPeerFields = (seconds: number): Pick<BenchmarkRow, 'peer' | 'target'> => ({
    peer: { name: 'QuantLib', seconds },
    target: 2,
  });
  return [
    {
      name: 'Hull-White, 100 swaptions',
      ...swaptions,
      ...createPeerFields(1e-6 * peer.swaptionsUs),
      note: formatSumDifference(swaptions.result, peer.swaptionSum),
    },
    {
      name: 'Hull-White, 100 bond options',
      ...options,
      ...createPeerFields(1e-6 * peer.bondOptionsUs),
      note: formatSumDifference(options.result, peer.bondOptionSum),
    },
    {
      name: 'Hull-White fit to 100 swaption vols',
      ...fit,
      ...createPeerFields(1e-3 * peer.fitMs),
      note: `kappa ${fit.result.params.kappa.toFixed(5)}; QuantLib, on relative price errors, ${peer.fitKappa}`,
    },
    {
      name: 'Hull-White, a Bermudan with 9 dates',
      ...bermudan,
      ...createPeerFields(1e-3 * peer.bermudanMs),
      note: `${bermudan.result.toFixed(8)}; the faster of QuantLib's two engines, at its defaults, ${peer.bermudanPrice.toFixed(8)}`,
    },
  ];
};
