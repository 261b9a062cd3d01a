// The directions in which a product's slopes move a model's parameters.
import { isInputError } from '@surr/kernel';
import { checkParams, listParameters, type ParameterDefinition, type Parameterized } from './parameters.ts';
import type { Steps } from './steps.ts';

export interface ParameterMove {
  /** The parameter's name, with an index for an element of an array. A curve moves in parallel. */
  readonly name: string;
  /** The size against which a bump is measured. */
  readonly scale: number;
  /** The parameters after the move, or undefined if the model refuses them. */
  getParams(shift: number): object | undefined;
}

/** The value's own size, unless it is near 0 on the scale of the parameter's starting region. */
function getTypicalSize({ start }: ParameterDefinition, value: number): number {
  return Math.max(Math.abs(value), typeof start === 'function' ? 0 : (start[1] - start[0]) / 10) || 0.01;
}

export function listParameterMoves(model: Parameterized<unknown>, params: unknown): ParameterMove[] {
  return listParameters(model).flatMap(([field, definition]) => {
    const createMove = (name: string, size: number, shiftValue: (shift: number) => unknown): ParameterMove => ({
      name,
      scale: getTypicalSize(definition, size),
      getParams(shift) {
        try {
          return checkParams(model, { ...(params as object), [field]: shiftValue(shift) }) as object;
        } catch (error) {
          if (isInputError(error)) return undefined;
          throw error;
        }
      },
    });
    const value = (params as Record<string, number | Steps | ArrayLike<number>>)[field] ?? definition.default;
    if (typeof value === 'number') return createMove(field, value, (shift) => value + shift);
    if (!('times' in value)) {
      const elements = Array.from(value);
      return elements.map((element, i) =>
        createMove(`${field}[${i}]`, element, (shift) => elements.with(i, element + shift)),
      );
    }
    const values = typeof value.values === 'number' ? [value.values] : Array.from(value.values);
    const shiftCurve = (shift: number): Steps => ({ times: value.times, values: values.map((level) => level + shift) });
    return createMove(field, Math.min(...values.map(Math.abs)), shiftCurve);
  });
}
