import { createDataset } from '@surr/data';
import { meanAbsoluteError } from '@surr/eval';
import {
  acceptAny,
  checkFields,
  checkNumber,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireNumber,
} from '@surr/kernel';
import { createNetwork, train } from '@surr/nn';
import { describeTaskOptions, type TaskOptions } from '../smile/labels.ts';
import { computeCoordinates } from './coordinates.ts';
import type { SurfaceDomain } from './price-spline.ts';
import { type CheckedQuotes, checkQuotes, type SurfaceQuotes } from './quotes.ts';
import { computeResponse, fitResponse, summarizeInput, type VolModelInputs } from './response.ts';
import { MarketSurface, type SurfaceSettings } from './surface.ts';
import { buildNetworkInputs, COORDINATE_COUNT, predictLogVols, type VolModel } from './vol-model.ts';

export interface SurfaceOptions extends Partial<SurfaceSettings>, TaskOptions {
  /** Later days, used only to select the settings that are not given. None by default. */
  readonly validation?: SurfaceQuotes;
  /** Seeds the initial weights and the batches. 0 by default. */
  readonly seed?: number;
}

function describeSurfaceOptions(): FieldSchemas<SurfaceOptions> {
  return {
    ...describeTaskOptions(),
    halfLife: optional(requireNumber(createIntervalRule(1, 36_500))),
    dailyInputs: optional(requireBoolean()),
    validation: acceptAny(),
    seed: optional(requireNumber(createIntegerRule(0))),
  };
}

/** The first of each list is the default without validation. A half-life of a century disables the decay. */
const HALF_LIVES = [60, 30, 120, 365, 36_500];
const DAILY_INPUTS = [false, true];
const HIDDEN_WIDTHS = [32, 32];
const STEP_COUNT = 1000;
const MIN_QUOTE_COUNT = 100;
const MAX_FEATURE_COUNT = 32;

/** The quotes' own range, widened so that the next days' strikes and expiries are likely to fall inside. */
function computeDomain({ moneyness, expiry }: CheckedQuotes): SurfaceDomain {
  const widenRange = (values: Float64Array, factor: number): [number, number] => {
    const { low, high } = summarizeInput('', values);
    return [Number((low / factor).toPrecision(3)), Number((high * factor).toPrecision(3))];
  };
  return { moneyness: widenRange(moneyness, 1.02), expiry: widenRange(expiry, 1.1) };
}

function buildInputs(quotes: CheckedQuotes): VolModelInputs {
  return { ...computeCoordinates(quotes, quotes.daily[0]), daily: quotes.daily };
}

function listCandidateSettings({ halfLife, dailyInputs, validation }: SurfaceOptions): SurfaceSettings[] {
  const halfLives = halfLife === undefined ? HALF_LIVES : [halfLife];
  return (dailyInputs === undefined ? DAILY_INPUTS : [dailyInputs])
    .flatMap((dailyInputs) => halfLives.map((halfLife) => ({ halfLife, dailyInputs })))
    .slice(0, validation ? undefined : 1);
}

/** Learns a market's surface from a panel of its quotes, minimizing the absolute error in vol. */
export async function trainSurface(training: SurfaceQuotes, options: SurfaceOptions = {}): Promise<MarketSurface> {
  const { seed, signal, onProgress } = checkFields('options', options, describeSurfaceOptions);
  const features = Object.keys(training?.features ?? {});
  checkNumber('the number of features', features.length, createIntegerRule(0, MAX_FEATURE_COUNT));
  const quotes = checkQuotes('training', training, features);
  checkNumber('the number of training quotes', quotes.vol.length, createIntegerRule(MIN_QUOTE_COUNT));
  const validation = options.validation && checkQuotes('validation', options.validation, features);
  const candidates = listCandidateSettings(options);

  const dailyInputStats = ['vix', ...features].map((name, j) => summarizeInput(name, quotes.daily[j]));
  const dates = summarizeInput('date', quotes.date);
  const inputs = buildInputs(quotes);
  const observed = quotes.vol.map(Math.log);
  const response = fitResponse(dailyInputStats, inputs, observed);
  const outputs = computeResponse(dailyInputStats, response, inputs).map((level, i) => observed[i] - level);

  const fitModel = async ({ halfLife, dailyInputs }: SurfaceSettings): Promise<VolModel> => {
    const inputCount = COORDINATE_COUNT + (dailyInputs ? dailyInputStats.length : 0);
    // An error in log vol, times the vol, is the error in vol.
    const weights = quotes.vol.map((vol, i) => vol * 2 ** ((quotes.date[i] - dates.high) / halfLife));
    const dataset = createDataset({
      inputCount,
      inputs: buildNetworkInputs(dailyInputStats, inputs, inputCount),
      outputs,
      weights,
    });
    const initialNetwork = createNetwork({ sizes: [inputCount, ...HIDDEN_WIDTHS, 1], seed });
    const { network, stopReason, message } = await train(initialNetwork, dataset, {
      steps: STEP_COUNT,
      loss: 'mae',
      seed,
      signal,
    });
    if (stopReason === 'diverged') throw new Error(message);
    return { network, seen: dailyInputStats, response };
  };

  const holdout = validation && { inputs: buildInputs(validation), vol: validation.vol };
  const trials = [];
  for (const settings of candidates) {
    const model = await fitModel(settings);
    const error = holdout ? meanAbsoluteError(predictLogVols(model, holdout.inputs).map(Math.exp), holdout.vol) : 0;
    trials.push({ settings, model, error });
    onProgress?.({ stage: 'training', done: trials.length, total: candidates.length });
  }
  const { settings, model } = trials.reduce((best, trial) => (trial.error < best.error ? trial : best));
  return new MarketSurface(model, computeDomain(quotes), {
    settings,
    quotes: quotes.vol.length,
    dates: [dates.low, dates.high],
    ...(validation && { validatedUntil: summarizeInput('date', validation.date).high }),
  });
}
