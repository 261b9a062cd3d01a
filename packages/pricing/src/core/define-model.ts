import { createBox, type Domain } from '@surr/data';
import {
  acceptAny,
  checkAndBroadcast,
  checkChoice,
  checkFields,
  createInputError,
  createPacer,
  type FieldSchemas,
  finite,
  formatValue,
  getBroadcastLength,
  type Numbers,
  nonNegative,
  optional,
  requireFunction,
  requireMatch,
  requireNumber,
  requireString,
} from '@surr/kernel';
import { mapContracts } from './contracts.ts';
import type { Differentiable } from './differentiable.ts';
import type { Engine, Evaluation, PreparedEngine } from './engine.ts';
import { createNamedLayout } from './layout.ts';
import type { Batch } from './option-fields.ts';
import { checkPrepareOptions } from './prepare-options.ts';
import { Status } from './status.ts';

type NamedNumbers<Name extends string> = Readonly<Record<Name, number>>;

interface ModelFields<Name extends string> {
  /** The model's name. */
  readonly name: string;
  /** The inputs to be fitted. Each range is both their bounds and the region in which starts are drawn. */
  readonly parameters: Domain<Name>;
}

export interface FunctionModel<Name extends string, Inputs> extends ModelFields<Name> {
  /** The value of one contract, from its fields and the parameters together. NaN means that it has none. */
  pricer(inputs: Inputs): number | PromiseLike<number>;
  /**
   * The relative noise in the values, whose square root is the finite-difference step. By default, that of double
   * precision.
   */
  readonly noise?: number;
}

export interface SurrogateModel<Name extends string, Input extends string> extends ModelFields<Name> {
  /** The surrogate, which must have one output. Its inputs that are not parameters are the contracts' fields. */
  readonly pricer: Differentiable<Input>;
  /** The function that it approximates, which becomes the engine's `reference`. */
  reference?(inputs: NamedNumbers<Input>): number | PromiseLike<number>;
}

function describeModel(): FieldSchemas<FunctionModel<string, never> & OptionalFields> {
  return {
    name: requireString(),
    parameters: acceptAny(),
    pricer: requireMatch(
      'a function or a surrogate',
      (pricer) => typeof pricer === 'function' || typeof (pricer as Differentiable)?.linearize === 'function',
    ),
    noise: optional(requireNumber(nonNegative)),
    reference: optional(requireFunction()),
  };
}

/** Makes an engine, which `calibrate` can fit, of a pricing function or of a surrogate of one. */
export function defineModel<Name extends string, Input extends string>(
  definition: SurrogateModel<Name, Input>,
): Engine<NamedNumbers<Name>, Readonly<Record<Exclude<Input, Name>, Numbers>>>;
export function defineModel<Name extends string, Inputs = NamedNumbers<string>>(
  definition: FunctionModel<Name, Inputs>,
): Engine<NamedNumbers<Name>, Batch<Omit<Inputs, Name>>>;
export function defineModel(
  definition: SurrogateModel<string, string> | FunctionModel<string, NamedNumbers<string>>,
): Engine<NamedNumbers<string>, Columns> {
  const { name, parameters, pricer, reference, noise } = checkFields(
    'definition',
    definition as typeof definition & OptionalFields,
    describeModel,
  );
  const { names, ranges } = createBox(parameters);
  const layout = createNamedLayout(
    ranges.map(([low, high, scale], j) => ({ name: names[j], bounds: [low, high], start: [low, high], scale })),
  );
  if (typeof pricer !== 'function') {
    for (const key of names) checkChoice('each key of parameters', key, Object.keys(pricer.domain));
  }
  return {
    name,
    model: { name, layout: () => layout },
    ...(typeof pricer !== 'function' && { error: pricer.error }),
    ...(reference && { reference: defineModel({ name, parameters, pricer: reference }) }),
    prepare(contracts, options) {
      const { signal } = checkPrepareOptions(options);
      const conflictingName = names.find((parameter) => parameter in contracts);
      if (conflictingName)
        throw createInputError(
          RangeError,
          conflictingName,
          `is a parameter of ${name}, so it cannot also be a field of the contracts`,
        );
      if (typeof pricer !== 'function')
        return { noise: noise ?? pricer.noise, ...prepareSurrogate(pricer, names, contracts) };
      return { noise: noise ?? 0, evaluate: createFunctionEvaluator(pricer, layout.toParams, contracts, signal) };
    },
  };
}

type Columns = Readonly<Record<string, Numbers>>;
type OptionalFields = Pick<SurrogateModel<string, string>, 'reference'> & { readonly noise?: number };

function createEvaluation(values: Float64Array, jacobian?: Float64Array): Evaluation {
  const status = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (Number.isFinite(values[i])) continue;
    values[i] = NaN;
    status[i] = Status.outsideDomain;
  }
  return { values, status, jacobian };
}

function createFunctionEvaluator(
  pricer: FunctionModel<string, NamedNumbers<string>>['pricer'],
  toParams: (vector: Float64Array) => NamedNumbers<string>,
  contracts: Columns,
  signal?: AbortSignal,
): PreparedEngine['evaluate'] {
  const rows = mapContracts(contracts, (contract: NamedNumbers<string>) => ({ ...contract }));
  return async (vector) => {
    const params = toParams(vector);
    const pace = createPacer(signal);
    const values = new Float64Array(rows.length);
    for (const [i, row] of rows.entries()) {
      const result = pricer({ ...row, ...params });
      const value = typeof result === 'number' ? result : await result;
      if (typeof value !== 'number') throw new TypeError(`pricer must return a number, got ${formatValue(value)}`);
      values[i] = value;
      const pause = pace();
      if (pause) await pause;
    }
    return createEvaluation(values);
  };
}

function prepareSurrogate(pricer: Differentiable, parameters: readonly string[], contracts: Columns): PreparedEngine {
  const box = createBox(pricer.domain);
  const inputCount = box.names.length;
  const contractCount = getBroadcastLength(contracts);
  const inputIndices = parameters.map((name) => box.names.indexOf(name));
  const points = new Float64Array(contractCount * inputCount);
  box.names.forEach((name, inputIndex) => {
    if (inputIndices.includes(inputIndex)) return;
    for (const [i, value] of checkAndBroadcast(name, contracts[name], contractCount, finite).entries())
      points[i * inputCount + inputIndex] = value;
  });

  function evaluateVector(vector: Float64Array): Evaluation {
    inputIndices.forEach((inputIndex, j) => {
      for (let i = 0; i < contractCount; i++) points[i * inputCount + inputIndex] = vector[j];
    });
    const result = pricer.linearize(points);
    if (result.values.length !== contractCount) {
      throw new RangeError(`pricer must have one output, got ${result.values.length / contractCount}`);
    }
    const jacobian = new Float64Array(inputIndices.length * contractCount);
    inputIndices.forEach((inputIndex, j) => {
      for (let i = 0; i < contractCount; i++)
        jacobian[j * contractCount + i] = result.jacobian[i * inputCount + inputIndex];
    });
    return createEvaluation(
      result.values.map((value, i) => (box.contains(points, i) ? value : NaN)),
      jacobian,
    );
  }

  function explainFailure(vector: Float64Array): string | undefined {
    const failedIndex = evaluateVector(vector).status.findIndex((code) => code !== Status.ok);
    if (failedIndex < 0) return undefined;
    const point = points.subarray(failedIndex * inputCount);
    const inputIndex = box.ranges.findIndex(([low, high], j) => !(point[j] >= low && point[j] <= high));
    if (inputIndex < 0) return `The surrogate has no value for contract ${failedIndex}.`;
    const [low, high] = box.ranges[inputIndex];
    return `Contract ${failedIndex} has ${box.names[inputIndex]} ${point[inputIndex]}, outside the surrogate's ${low} to ${high}.`;
  }

  return { evaluate: evaluateVector, explain: explainFailure };
}
