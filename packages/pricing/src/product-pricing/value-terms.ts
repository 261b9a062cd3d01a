// Chooses a method for each product by the model's capabilities.
import { createInputError } from '@surr/kernel';
import type { ModelContext } from '../market/bump.ts';
import { createTimeline } from '../market/timeline.ts';
import type { SimulatedTerms } from '../methods/monte-carlo/products/types.ts';
import { type EuropeanTerms, listObservationTimes, type ProductTerms, type Terms } from '../products/terms.ts';
import { isNeverExercisedEarly, valueByRegression } from './american.ts';
import { getMaxError, valueByFormula, valueByMonteCarlo, valueByPde } from './methods.ts';
import type { EuropeanMark, PricingRequest, ProductMethod, ProductSetting, UnitValue } from './types.ts';

/** With more observations than this, a simulation is faster than a grid in the spot alone. */
const MAX_PDE_OBSERVATION_COUNT = 1000;

/** With a factor, a grid beats a simulation only for what is observed continuously, or once. */
function prefersPde({ model, params }: ModelContext, terms: ProductTerms): boolean {
  const observationCount = listObservationTimes(terms).length;
  const hasFactor = model.createSpotDiffusion?.(params).factor !== undefined;
  return !model.dynamics || observationCount <= (hasFactor ? 1 : MAX_PDE_OBSERVATION_COUNT);
}

function isSimulable({ model }: ModelContext, terms: Terms): terms is SimulatedTerms {
  return model.dynamics !== undefined && terms.kind !== 'american';
}

/** By any method but Monte Carlo. Undefined if none applies. */
async function valueDirectly(
  setting: ProductSetting,
  terms: Terms,
  request: PricingRequest,
): Promise<UnitValue | undefined> {
  if (terms.kind === 'custom') return undefined;
  const isAllowed = (method: ProductMethod): boolean => (request.method ?? method) === method;
  for (const method of ['closedForm', 'cos'] as const) {
    const value = isAllowed(method) && (await valueByFormula(method, setting, terms, request));
    if (value) return value;
  }
  if (request.method === 'finiteDifference' || (!request.method && prefersPde(setting, terms))) {
    const value = await valueByPde(setting, terms, request);
    const maxError = getMaxError(terms, setting.market.spot, request.tolerance);
    const hasAlternative = !request.method && isSimulable(setting, terms);
    if (value && (value.bias <= maxError || !hasAlternative)) return value;
  }
  if (terms.kind !== 'american' || !isAllowed('regression') || !setting.model.dynamics) return undefined;
  const european = { ...terms, kind: 'european' } as const;
  return valueByRegression(setting, terms, request, async (context, europeanRequest) => {
    const quietRequest = { ...europeanRequest, method: undefined, onProgress: undefined };
    return (await valueByModel(context, [european], quietRequest))[0];
  });
}

function refuseTerms({ model }: ModelContext, terms: Terms, { method }: PricingRequest): never {
  const description = `this ${terms.kind} product`;
  if (method) throw createInputError(RangeError, 'method', `${method} cannot price ${description} under ${model.name}`);
  throw createInputError(RangeError, 'model', `must have dynamics to price ${description}, and ${model.name} has none`);
}

async function valueByModel(
  setting: ProductSetting,
  book: readonly Terms[],
  request: PricingRequest,
): Promise<UnitValue[]> {
  const values: UnitValue[] = [];
  const simulatedIndices: number[] = [];
  for (const [index, terms] of book.entries()) {
    await request.pause();
    const value = await valueDirectly(setting, terms, request);
    if (value) values[index] = value;
    else if (isSimulable(setting, terms) && (request.method ?? 'monteCarlo') === 'monteCarlo')
      simulatedIndices.push(index);
    else refuseTerms(setting, terms, request);
    request.onProgress?.((index + 1 - simulatedIndices.length) / book.length);
  }
  if (simulatedIndices.length === 0) return values;
  const onProgress = (fraction: number): void =>
    request.onProgress?.(1 - ((1 - fraction) * simulatedIndices.length) / book.length);
  const simulatedBook = simulatedIndices.map((index) => book[index] as SimulatedTerms);
  const simulated = await valueByMonteCarlo(setting, simulatedBook, { ...request, onProgress });
  for (const [i, index] of simulatedIndices.entries()) values[index] = simulated[i];
  return values;
}

/** A mark pays at the expiry. `byModel` has what a mark lacks: the slopes, the profile, and perhaps every Greek. */
function convertMark(
  setting: ProductSetting,
  terms: ProductTerms & EuropeanTerms,
  mark: EuropeanMark,
  byModel?: UnitValue,
): UnitValue {
  const { getDiscount } = createTimeline(setting.market);
  const factor = getDiscount(terms.expiry + terms.paymentLag) / getDiscount(terms.expiry);
  const price = factor * mark.price;
  const greeks = Object.entries(mark.greeks ?? {}).map(([name, value]) => [
    name,
    { value: factor * value - (name === 'rho' ? terms.paymentLag * price : 0), stdError: 0 },
  ]);
  const slopes = Object.entries(byModel?.sensitivities ?? {}).filter(
    ([name]) => !mark.greeks || name.startsWith('slopes.'),
  );
  const sensitivities = Object.fromEntries([...greeks, ...slopes]);
  const spotChanges = byModel?.spotChanges ?? [];
  return { price, stdError: factor * mark.stdError, bias: 0, method: 'impliedVol', sensitivities, spotChanges };
}

/** The value of one unit of each product. */
export async function valueTerms(
  setting: ProductSetting,
  original: readonly Terms[],
  request: PricingRequest,
): Promise<UnitValue[]> {
  const book = original.map((terms): Terms => {
    const isEuropean = terms.kind === 'american' && !request.method && isNeverExercisedEarly(terms, setting.market);
    return isEuropean ? { ...terms, kind: 'european' } : terms;
  });
  const europeans = book.filter((terms) => terms.kind === 'european');
  if (!setting.markEuropeans || request.method || europeans.length === 0) return valueByModel(setting, book, request);
  const marks = await setting.markEuropeans(europeans, request.signal);
  const lacksGreeks = !marks[0].greeks || Object.keys(setting.model.parameters).length > 0;
  const needsModel = request.spots.length > 0 || (request.greeks && lacksGreeks);
  const modelled = needsModel ? book : book.filter(({ kind }) => kind !== 'european');
  const modelValues = await valueByModel(setting, modelled, request);
  const valuesByTerms = new Map(modelled.map((terms, i) => [terms, modelValues[i]]));
  let markIndex = 0;
  return book.map((terms) => {
    const value = valuesByTerms.get(terms);
    return terms.kind === 'european' ? convertMark(setting, terms, marks[markIndex++], value) : (value as UnitValue);
  });
}
