import { randomStream } from '@surr/data';
import { createEngine, defineModel, evaluateEngine, Status } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrate, levenbergMarquardt } from './index.ts';

const expiry = Array.from({ length: 40 }, (_, i) => 0.05 * 1.13 ** i);
const truth = { fast: 8, slow: 0.5, level: [0.1, 0.2] };
const evaluateDecay = ([fast, slow, a, b], t) => a * Math.exp(-fast * t) + b * Math.exp(-slow * t);
const quotes = { expiry, vol: expiry.map((t) => evaluateDecay([8, 0.5, 0.1, 0.2], t)) };

/** Two exponentials with ordered speeds, whose engine reuses its arrays. */
function createDecayEngine({
  covers: isInDomain = () => true,
  slopes = true,
  round = (x) => x,
  noise = undefined,
  wait: isAsync = false,
} = {}) {
  const createLevel = (i) => ({ name: `level[${i}]`, bounds: [0, 1], start: [0.05, 0.5] });
  const parameters = [
    { name: 'fast', bounds: [0.1, 100], start: [1, 20], scale: 'log' },
    { name: 'slow', bounds: [0.01, 100], start: [0.05, 10], scale: 'log', within: ([fast]) => [0.01, fast] },
    createLevel(0),
    createLevel(1),
  ];
  const layout = {
    parameters,
    toParams: ([fast, slow, ...level]) => ({ fast, slow, level }),
    toVector: ({ fast, slow, level }) => Float64Array.of(fast, slow, ...level),
  };
  const [values, status, jacobian] = [new Float64Array(40), new Uint8Array(40), new Float64Array(160)];
  function evaluateVector(vector) {
    const [fast, slow, a, b] = vector;
    expect(slow).toBeLessThanOrEqual(fast * (1 + 1e-12));
    status.fill(isInDomain(vector) ? Status.ok : Status.outsideDomain);
    expiry.forEach((t, i) => {
      values[i] = status[i] ? NaN : round(evaluateDecay(vector, t));
      const [fastDecay, slowDecay] = [Math.exp(-fast * t), Math.exp(-slow * t)];
      for (const [j, slope] of [-a * t * fastDecay, -b * t * slowDecay, fastDecay, slowDecay].entries())
        jacobian[j * 40 + i] = slope;
    });
    return slopes ? { values, status, jacobian } : { values, status };
  }
  return {
    name: 'decay',
    model: { name: 'decay', layout: () => layout },
    prepare: () => ({
      evaluate: isAsync ? async (vector) => evaluateVector(vector) : evaluateVector,
      noise,
      explain: () => 'Too fast.',
    }),
  };
}

function expectTruth({ params, stopReason }, digits = 7) {
  expect(stopReason).toBe('converged');
  expect(params.fast / 8).toBeCloseTo(1, digits);
  expect(params.slow).toBeCloseTo(0.5, digits);
  expect(params.level[1]).toBeCloseTo(0.2, digits);
}

test.each([
  ['with a Jacobian', {}, 7],
  ['by differences', { slopes: false }, 7],
  ['that returns a promise', { wait: true }, 7],
  ['in single precision, by differences', { slopes: false, round: Math.fround, noise: 1e-7 }, 4],
])('an engine %s recovers its own parameters', async (_, options, digits) => {
  const fit = await calibrate({ engine: createDecayEngine(options), quotes });
  expectTruth(fit, digits);
  expect(fit.minima[0].starts).toBeGreaterThan(4);
  expect(fit.identifiability.notIdentified).toEqual([]);
});

test('a prior gives the ridge solution, and its penalty is no part of the RMSE', async () => {
  const engine = defineModel({ name: 'line', parameters: { slope: [0, 4] }, pricer: ({ x, slope }) => slope * x });
  const quotes = { x: [1, 1], value: [3, 3] };
  // The mean square is (slope - 3)² + (8 (slope - 1) / 4)².
  const fit = await calibrate({ engine, quotes, prior: { params: { slope: 1 }, penalty: 8 } });
  expect(fit).toMatchObject({ params: { slope: expect.closeTo(1.4, 6) }, rmse: expect.closeTo(1.6, 6) });
  await expect(calibrate({ engine, quotes, prior: { params: { slop: 1 }, penalty: 8 } })).rejects.toThrow(
    'prior.params',
  );
});

test('standard errors match the spread of fits to noisy quotes, through log scales and within', async () => {
  const random = randomStream(1);
  const fits = [];
  for (let draw = 0; draw < 300; draw++) {
    const value = quotes.vol.map((vol) => vol + 5e-4 * random.normal());
    fits.push(await calibrate({ engine: createDecayEngine(), quotes: { expiry, value }, start: truth }));
  }
  const getMean = (getValue) => fits.reduce((sum, fit) => sum + getValue(fit), 0) / fits.length;
  const spreads = ['fast', 'slow'].map((name) => Math.sqrt(getMean(({ params }) => (params[name] - truth[name]) ** 2)));
  expect(getMean((fit) => fit.identifiability.stdErrors.fast) / spreads[0]).toBeCloseTo(1, 0.6);
  expect(getMean((fit) => fit.identifiability.stdErrors.slow) / spreads[1]).toBeCloseTo(1, 0.6);
  const correlation = getMean(({ params }) => (params.fast - 8) * (params.slow - 0.5)) / spreads[0] / spreads[1];
  expect(getMean((fit) => fit.identifiability.correlations[0][1])).toBeCloseTo(correlation, 0.8);
});

test("an exact fit claims no more than its engine's measured error allows", async () => {
  const fitWithError = (rmse) => calibrate({ engine: { ...createDecayEngine(), error: { rmse } }, quotes });
  const [fine, coarse] = [(await fitWithError(1e-4)).identifiability, (await fitWithError(5e-2)).identifiability];
  expect([fine.quoteError, fine.notIdentified]).toEqual([1e-4, []]);
  expect(coarse.notIdentified).toContain('fast');
});

test('fixed values are held exactly, by field or by entry', async () => {
  const engine = createDecayEngine();
  const byField = await calibrate({ engine, quotes, fixed: { level: [0.1, 0.2] } });
  expectTruth(byField);
  expect(byField.identifiability.names).toEqual(['fast', 'slow']);
  const byEntry = await calibrate({ engine, quotes, fixed: { fast: 7, 'level[1]': 0.21 } });
  expect([byEntry.params.fast, byEntry.params.level[1]]).toEqual([7, 0.21]);
  const fullyFixed = await calibrate({ engine, quotes, fixed: truth });
  expect([fullyFixed.stopReason, fullyFixed.rmse, fullyFixed.evaluations]).toEqual(['converged', 0, 1]);
});

test("the caller's start and bounds are respected", async () => {
  const engine = createDecayEngine();
  const warm = await calibrate({ engine, quotes, start: truth });
  expect([warm.iterations, warm.evaluations]).toEqual([0, 1]);
  const boxed = await calibrate({ engine, quotes, bounds: { fast: [30, 50], slow: [0, 0.4] } });
  expect([boxed.params.fast, boxed.params.slow]).toEqual([30, 0.4]);
  expect(boxed.identifiability.onBound).toEqual(['fast', 'slow']);
});

test('a weight of 0 ignores a quote, and a weight of 2 counts it twice', async () => {
  const vol = quotes.vol.with(3, 0.9);
  const createWeightedQuotes = (weight) => ({ expiry, vol, weight: expiry.map((_, i) => (i === 3 ? weight : 1)) });
  expectTruth(await calibrate({ engine: createDecayEngine(), quotes: createWeightedQuotes(0) }));
  const fixed = { fast: 8, slow: 0.5, 'level[0]': 0.1 };
  const { params } = await calibrate({ engine: createDecayEngine(), quotes: createWeightedQuotes(2), fixed });
  const shape = expiry.map((t) => Math.exp(-0.5 * t));
  const shift = (2 * shape[3] * (0.9 - quotes.vol[3])) / shape.reduce((sum, x) => sum + x * x, shape[3] ** 2);
  expect(params.level[1]).toBeCloseTo(0.2 + shift, 9);
});

test('insideSpread treats a missing side as unbounded', async () => {
  const bidVol = quotes.vol.map((vol, i) => (i < 10 ? vol + 0.01 : NaN));
  const fit = await calibrate({ engine: createDecayEngine(), quotes: { ...quotes, bidVol, askVol: 1 } });
  expect(fit.insideSpread).toBe(0.75);
});

test('infeasible starts are replaced, a domain boundary is reported, and no feasible start is explained', async () => {
  const fitInDomain = (isInDomain) => calibrate({ engine: createDecayEngine({ covers: isInDomain }), quotes });
  expectTruth(await fitInDomain(([fast]) => fast > 7));
  const boundaryFit = await fitInDomain(([fast]) => fast < 4);
  expect(boundaryFit.stopReason).toBe('domainEdge');
  expect(boundaryFit.params.fast).toBeCloseTo(4, 1);
  const infeasibleFit = await fitInDomain(() => false);
  expect([infeasibleFit.stopReason, infeasibleFit.rmse, infeasibleFit.minima]).toEqual(['infeasible', NaN, []]);
  expect(infeasibleFit.message).toContain('Too fast.');
});

test('fits that interleave on one engine match sequential fits', async () => {
  const engine = createDecayEngine({ slopes: false });
  const fitWithSeed = (seed) => calibrate({ engine, quotes, seed, starts: 3, trace: true });
  const sequentialFits = [await fitWithSeed(1), await fitWithSeed(2)];
  expect(await Promise.all([fitWithSeed(1), fitWithSeed(2)])).toEqual(sequentialFits);
  expect(sequentialFits[0].evaluations).not.toBe(sequentialFits[1].evaluations);
});

test('progress is reported, and a signal stops the fit', async () => {
  const controller = new AbortController();
  const onProgress = ({ start }) => start === 2 && controller.abort(new Error('enough'));
  await expect(
    calibrate({ engine: createDecayEngine(), quotes, signal: controller.signal, onProgress }),
  ).rejects.toThrow('enough');
});

test('input errors name the argument', async () => {
  const expectRejection = (options) => expect(calibrate({ engine: createDecayEngine(), quotes, ...options })).rejects;
  await expectRejection({ quotes: { expiry } }).toThrow('quotes must have either vol or value');
  await expectRejection({ quotes: { expiry, vol: [0.2] } }).toThrow('vol has 1 elements but expiry has 40');
  await expectRejection({ quotes: { expiry, vol: quotes.vol.with(7, NaN) } }).toThrow('quotes.vol[7] must be positive');
  await expectRejection({ quotes: { expiry: [], vol: [] } }).toThrow('at least one quote');
  await expectRejection({ quotes: { ...quotes, weight: 0 } }).toThrow('quotes.weight must not be 0');
  await expectRejection({ fixed: { quick: 1 } }).toThrow(
    'fixed.quick is not a known field: the fields are fast, slow, level',
  );
  await expectRejection({ fix: { fast: 1 } }).toThrow('fix is not a known field: did you mean fixed?');
  await expectRejection({ quotes: { value: [1], weights: [2] } }).toThrow('quotes.weights is not a known field');
  await expectRejection({ start: { fast: 500 } }).toThrow('start.fast must be between 0.1 and 100, got 500');
  await expectRejection({ starts: 0 }).toThrow('starts must be an integer');
});

test('starts that are screened on a few quotes end where unscreened ones do, for less work', async () => {
  const engine = createEngine('bates');
  const expiry = [0.1, 0.3, 0.6, 1].flatMap((years) => new Array(120).fill(years));
  const moneyness = expiry.map((years, i) => Math.exp(0.2 * Math.sqrt(years) * (((i * 7) % 120) / 30 - 2.8)));
  const params = {
    v0: 0.03,
    kappa: 2,
    theta: 0.05,
    sigma: 0.7,
    rho: -0.7,
    jumpIntensity: 0.1,
    jumpMean: -0.3,
    jumpStdDev: 0.2,
  };
  const { values } = await evaluateEngine(engine, params, { expiry, moneyness });
  const quotes = { expiry, moneyness, vol: values.map((vol, i) => vol + 1e-3 * Math.sin(i * i)) };
  const screened = await calibrate({ engine, quotes });
  const unscreened = await calibrate({ engine, quotes, method: levenbergMarquardt({ maxIterations: 200 }) });
  expect(screened.stopReason).toBe('converged');
  expect(screened.cost / unscreened.cost).toBeCloseTo(1, 6);
  expect(screened.minima.reduce((sum, { starts }) => sum + starts, 0)).toBe(8);
  expect(screened.work).toBeLessThan(unscreened.work);
});
