// The discretizations of the boundary's integral equation, and the selection of one for each option.
import { createGaussLegendreRule } from '../../../methods/quadrature/gauss-legendre.ts';
import { createLagrangeBasis } from '../../../methods/quadrature/lagrange.ts';
import { getPutRate, getPutYield, getRelativeStrike, hasCashDividend, type OptionColumns } from './columns.ts';

export interface BoundaryScheme {
  readonly nodeCount: 6 | 16;
  /** Quadrature points of the equation at each node. */
  readonly pointCount: number;
  readonly premiumPointCount: number;
  /** A power above 1 concentrates the premium's points near today, where its integrands are steep beside the boundary. */
  readonly premiumGrading: number;
  /** The relative Newton step that ends the iteration. The error that is left is near its square. */
  readonly tolerance: number;
}

/** The fast scheme, then the accurate one. */
export const PRICE_SCHEMES: readonly BoundaryScheme[] = [
  { nodeCount: 6, pointCount: 6, premiumPointCount: 22, premiumGrading: 1.3, tolerance: 5e-3 },
  { nodeCount: 16, pointCount: 24, premiumPointCount: 96, premiumGrading: 1.3, tolerance: 1e-3 },
];

/** The same for Greeks. Finite differences amplify the Newton residual, and gamma's integrand is sharply peaked. */
export const GREEK_SCHEMES: readonly BoundaryScheme[] = [
  { nodeCount: 6, pointCount: 8, premiumPointCount: 48, premiumGrading: 3, tolerance: 1e-5 },
  { nodeCount: 16, pointCount: 24, premiumPointCount: 192, premiumGrading: 2, tolerance: 1e-5 },
];

/** For one product at a time, whose Greeks are differences of prices. */
export const PRECISE_SCHEME: BoundaryScheme = {
  nodeCount: 16,
  pointCount: 32,
  premiumPointCount: 192,
  premiumGrading: 2,
  tolerance: 1e-7,
};

/**
 * The index of the first scheme that is accurate to 1e-6 of the spot, or the count of schemes if the lattice is needed.
 * The limits are measured. The error grows with the interest and the drift over the option's life.
 */
export function selectSchemeIndex(options: OptionColumns, row: number): number {
  const [rate, dividendYield, expiry] = [getPutRate(options, row), getPutYield(options, row), options.expiry[row]];
  const totalVol = options.vol[row] * Math.sqrt(expiry);
  const drift = (Math.abs(rate - dividendYield) * expiry) / totalVol + 0.5 * totalVol;
  // A negative rate gives two boundaries, and at a rate of 0 the one boundary falls without limit.
  if (hasCashDividend(options, row) || rate < 0 || drift > 20 || (rate < 1e-6 && totalVol > 3)) return 2;
  const relativeStrike = Math.max(getRelativeStrike(options, row), 1);
  const interest = Math.max(rate, Math.abs(dividendYield)) * expiry * relativeStrike;
  return interest * relativeStrike * drift <= 0.1 && interest <= 0.3 && drift <= 3 ? 0 : 1;
}

// The depth is z^DEPTH_POWER times a polynomial in z^ABSCISSA_POWER, for z = √(τ / expiry). The nodes are Chebyshev's,
// less those nearest expiry. These three numbers minimized the fast scheme's worst error over random options.
const DEPTH_POWER = 0.85;
const ABSCISSA_POWER = 0.7;
const NODE_OFFSET = 2.75;

/** The table that boundary.kernel.ts reads. Each integral is over the angle θ with s = τ sin² θ, smooth at both ends. */
export function createTable(scheme: BoundaryScheme): Float64Array {
  const { nodeCount, pointCount, premiumPointCount, premiumGrading, tolerance } = scheme;
  const abscissas = Array.from(
    { length: nodeCount },
    (_, k) => Math.sin(((Math.PI / 2) * (k + NODE_OFFSET)) / (nodeCount - 1 + NODE_OFFSET)) ** 2,
  );
  const rootTimes = abscissas.map((x) => x ** (1 / ABSCISSA_POWER));
  const evaluateBasis = createLagrangeBasis(abscissas);
  const listPoints = (count: number, grading: number, endTimes: readonly number[]): number[] => {
    const { nodes, weights } = createGaussLegendreRule(count);
    return endTimes.flatMap((rootTime) =>
      nodes.flatMap((node, index) => {
        const angle = (Math.PI / 2) * node ** grading;
        const weight = (Math.PI / 2) * grading * node ** (grading - 1) * weights[index] * Math.sin(2 * angle);
        const z = rootTime * Math.cos(angle);
        const basis = evaluateBasis(z ** ABSCISSA_POWER).map((value, k) => value * (z / rootTimes[k]) ** DEPTH_POWER);
        return [Math.sin(angle), 1 / Math.sin(angle), weight, ...basis];
      }),
    );
  };
  const points = [...listPoints(pointCount, 1, rootTimes), ...listPoints(premiumPointCount, premiumGrading, [1])];
  return Float64Array.from([tolerance, ...rootTimes, ...points]);
}
