import { type Engine, evaluateEngine, type PrepareOptions } from '@surr/pricing';
import { getPriceOverVega } from './power-tail.ts';
import {
  countNodes,
  getNodeLogMoneyness,
  MIN_NODE_COUNT,
  type SmileSamples,
  sliceSamples,
  trimArbitrage,
} from './smile.ts';

/** Nodes in asinh(deviation), and the engine's options. */
interface Sampling {
  readonly step: number;
  readonly putCount: number;
  readonly callCount: number;
  readonly options: PrepareOptions;
}

/** From -22 to 10 deviations. All strikes share their paths, so the noise is smooth across them. */
const MONTE_CARLO_SAMPLING: Sampling = {
  step: 0.19,
  putCount: 20,
  callCount: 16,
  options: { tolerance: 0.5e-4, commonRandomNumbers: true, skipUnresolved: true },
};
/** Its nodes lie just inside the shipped surrogates' range, from -3.5 to 1.75 deviations. */
const SURROGATE_SAMPLING: Sampling = { step: 0.12, putCount: 24, callCount: 24, options: {} };
/** To 33 deviations on each side. */
const ANALYTIC_SAMPLING: Sampling = { step: 0.05, putCount: 84, callCount: 84, options: {} };

/** Enough for the vol at the money, which only positions the nodes. */
export const PILOT_OPTIONS: PrepareOptions = { tolerance: 5e-4, commonRandomNumbers: true };
/** A noisier price would give the tail an unreliable slope. */
const MAX_RELATIVE_PRICE_ERROR = 0.1;

/** The engine's vols at one expiry, as far from the money as it resolves them. Undefined if it resolves too few. */
export async function sampleSmile<Params>(
  engine: Engine<Params>,
  params: Params,
  expiry: number,
  signal?: AbortSignal,
): Promise<SmileSamples | undefined> {
  const { capabilities, reference } = engine;
  const sampling = capabilities?.sampling ? MONTE_CARLO_SAMPLING : reference ? SURROGATE_SAMPLING : ANALYTIC_SAMPLING;
  const { step, putCount, callCount, options } = sampling;
  const rootTime = Math.sqrt(expiry);
  const pilotOptions = capabilities?.sampling ? { ...PILOT_OPTIONS, signal } : {};
  const scale = (await evaluateEngine(engine, params, { expiry, moneyness: 1 }, pilotOptions)).values[0] * rootTime;
  if (!(scale > 0)) return undefined;

  const logMoneyness = Array.from({ length: putCount + callCount + 1 }, (_, i) =>
    getNodeLogMoneyness({ scale, step }, i - putCount),
  );
  // At a huge total vol the outer strikes would overflow.
  const moneyness = logMoneyness.map((value) => Math.exp(Math.min(Math.max(value, -100), 100)));
  const { values, stdErrors } = await evaluateEngine(engine, params, { expiry, moneyness }, { ...options, signal });
  const isResolved = (node: number): boolean => {
    const i = node + putCount;
    const distance = Math.abs(logMoneyness[i]);
    if (!(values[i] > 0 && distance < 100)) return false;
    const relativeError = ((stdErrors?.[i] ?? 0) * rootTime) / getPriceOverVega(distance, values[i] * rootTime);
    return relativeError <= MAX_RELATIVE_PRICE_ERROR || Math.abs(node) <= MIN_NODE_COUNT;
  };
  const [resolvedPutCount, resolvedCallCount] = [-1, 1].map((direction) => countNodes(direction, isResolved));
  if (!isResolved(0) || Math.min(resolvedPutCount, resolvedCallCount) < MIN_NODE_COUNT) return undefined;
  const samples = {
    expiry,
    scale,
    step,
    firstNode: -putCount,
    vols: Array.from(values),
    ...(stdErrors && { stdErrors: Array.from(stdErrors) }),
  };
  return trimArbitrage(sliceSamples(samples, resolvedPutCount, resolvedCallCount));
}
