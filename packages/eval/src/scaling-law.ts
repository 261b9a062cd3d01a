import { checkAndBroadcast, positive } from '@surr/kernel';
import { linearRegression, sampleCorrelation } from 'simple-statistics';
import { checkPairedArrays } from './errors.ts';

/** error = coefficient x rows^exponent. */
export interface PowerLaw {
  /** The slope of ln(error) in ln(rows). */
  readonly exponent: number;
  /** The error that the law gives at one row. */
  readonly coefficient: number;
  /** The R² of the straight line through the logarithms. */
  readonly r2: number;
}

/** Fits error = coefficient x rows^exponent, by least squares in the logarithms. */
export function fitPowerLaw(rows: ArrayLike<number>, errors: ArrayLike<number>): PowerLaw {
  checkPairedArrays(rows, errors);
  const [x, y] = Object.entries({ rows, errors }).map(([name, values]) =>
    Array.from(checkAndBroadcast(name, values, 0, positive), Math.log),
  );
  if (new Set(x).size < 2) throw new RangeError(`rows must hold two different sizes or more, got only ${rows[0]}`);
  const { m, b } = linearRegression(x.map((logRows, i) => [logRows, y[i]]));
  return { exponent: m, coefficient: Math.exp(b), r2: sampleCorrelation(x, y) ** 2 };
}
