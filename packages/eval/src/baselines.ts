import {
  buildNormalEquations,
  checkAndBroadcast,
  checkFields,
  checkValue,
  computeEigensystem,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  positive,
  requireNumberArray,
} from '@surr/kernel';
import { checkColumnLength } from './noise-floor.ts';

/** An eigenvalue below this fraction of the largest is rounding error, and its eigenvector gets no weight. */
const RANK_TOLERANCE = 1e-13;

/**
 * The least-squares weights of `columns` for `targets`. Collinear columns, such as a constant VIX and the intercept,
 * share their weight.
 */
export function fitLinear(columns: readonly ArrayLike<number>[], targets: ArrayLike<number>): number[] {
  const [rowCount, columnCount] = [targets.length, columns.length];
  const design = new Float64Array(rowCount * columnCount);
  const norms = columns.map((values, j) => {
    const column = checkColumnLength(`columns[${j}]`, values, rowCount);
    const norm = Math.sqrt(column.reduce((sum, value) => sum + value * value, 0)) || 1;
    design.set(
      column.map((value) => value / norm),
      j * rowCount,
    );
    return norm;
  });
  const [normal, moments] = [new Float64Array(columnCount * columnCount), new Float64Array(columnCount)];
  buildNormalEquations(design, checkAndBroadcast('targets', targets, rowCount, finite), normal, moments);
  const { values, vectors } = computeEigensystem(normal, columnCount);
  const eigenCoefficients = values.map((value, i) =>
    value > RANK_TOLERANCE * values[0]
      ? moments.reduce((sum, m, j) => sum + m * vectors[i * columnCount + j], 0) / value
      : 0,
  );
  return norms.map(
    (norm, j) => eigenCoefficients.reduce((sum, step, i) => sum + step * vectors[i * columnCount + j], 0) / norm,
  );
}

export interface VolInputs {
  /** The strikes over the forward. */
  readonly moneyness: ArrayLike<number>;
  /** The times to expiry, in years. */
  readonly expiry: ArrayLike<number>;
  /** The VIX on each quote's date, as a decimal: 0.2 for 20 points. */
  readonly vix: ArrayLike<number>;
}

function describeVolInputs(): FieldSchemas<VolInputs> {
  return {
    moneyness: requireNumberArray(positive),
    expiry: requireNumberArray(positive),
    vix: requireNumberArray(finite),
  };
}

/** Quotes may have other columns. */
function buildRegressors(quotes: VolInputs): Float64Array[] {
  const { moneyness, expiry, vix } = checkFields('quotes', quotes, describeVolInputs, {});
  getBroadcastLength({ moneyness, expiry, vix });
  const [x, t, v] = [Float64Array.from(moneyness, Math.log), Float64Array.from(expiry), Float64Array.from(vix)];
  const multiplyByX = (column: Float64Array): Float64Array => column.map((value, i) => value * x[i]);
  return [x.map(() => 1), x, multiplyByX(x), t, t.map(Math.sqrt), multiplyByX(t), v, multiplyByX(v)];
}

/** A baseline for a model of the market: vol regressed on 1, x, x², T, √T, xT, v and xv, for x = ln(moneyness). */
export function fitVolRegression(
  quotes: VolInputs & { readonly vol: ArrayLike<number> },
): (inputs: VolInputs) => Float64Array {
  const weights = fitLinear(buildRegressors(quotes), checkValue('vol', quotes.vol, requireNumberArray(finite)));
  return (inputs) => {
    const columns = buildRegressors(inputs);
    return columns[0].map((_, row) => weights.reduce((sum, weight, j) => sum + weight * columns[j][row], 0));
  };
}
