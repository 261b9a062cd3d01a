// A density with a singularity, as a pure-jump model has at short expiries, makes the characteristic function decay like
// a power, and a cosine series would need billions of terms. The series' limit for an infinite range is the integral
//   I = (1 / π) ∫₀^∞ Re[exp(ψ(z) - z k) / (z (z - 1))] du,  z = α + iu,  k = ln(K / F),
// whose integrand is smooth in ln u once its linear phase is removed. So Filon's rule on doubling panels needs only
// hundreds of values. K I is the put for α < 0, the call for α > 1, and the call less the forward between.
import type { CumulantFunction } from '../../core/characteristic-function.ts';
import { type Complex, invertComplex, multiplyComplex, scaleComplex, shiftComplex } from '../../core/complex.ts';
import type { ExpiryGroup } from '../../core/expiries.ts';
import { getFilonRule, FILON_NODE_COUNT as NODE_COUNT, writeSphericalBessels } from '../quadrature/filon.ts';
import { kernels } from './cosine.wasm.ts';
import type { Distribution } from './distribution.ts';
import type { Plan } from './plan.ts';
import type { Solver } from './series.ts';
import { SLOPES, VALUE } from './table.ts';

/** At this frequency, times the standard deviation of ln S, a series has about a thousand terms. */
const PROBE_FREQUENCY = 100;
/** A characteristic function whose logarithm is still above this there decays slowly. */
const MAX_PROBE_LOG_MODULUS = -16;
/** Rounding hides a smaller error. */
const MIN_TOLERANCE = 1e-13;
const MAX_PANEL_COUNT = 4096;
/** The tail is integrated by parts once the phase has turned by this many radians. */
const MIN_TAIL_PHASE = 1000;

/** The integrand over `center ± radius`, less its linear phase. */
interface QuadraturePanel {
  readonly center: number;
  readonly radius: number;
  readonly phaseSlope: number;
  /** For each column, the real parts and then the imaginary parts of its Legendre coefficients. */
  readonly coefficients: Float64Array;
  /** Of the characteristic function over its value at u = 0, at the last node. */
  readonly logModulus: number;
  readonly error: number;
}

export function hasSlowDecay({ createCumulantFunction, getTotalVariance }: Distribution, expiry: number): boolean {
  if (!createCumulantFunction) return false;
  const z = { re: 0.5, im: PROBE_FREQUENCY / Math.sqrt(getTotalVariance(expiry)) };
  return createCumulantFunction(expiry)(z, multiplyComplex(z, shiftComplex(-1, z))).value.re > MAX_PROBE_LOG_MODULUS;
}

function createPanel(
  getCumulant: CumulantFunction,
  { power, shift, columnCount }: Record<'power' | 'shift' | 'columnCount', number>,
  start: number,
  radius: number,
): QuadraturePanel {
  const { nodes, projection } = getFilonRule();
  const center = start + radius;
  const points = nodes.map((node) => {
    const z = { re: power, im: center + radius * node };
    const s = multiplyComplex(z, shiftComplex(-1, z));
    return { z, s, psi: getCumulant(z, s) };
  });
  const [first, last] = [points[0], points[NODE_COUNT - 1]];
  const phaseSlope = (last.psi.value.im - first.psi.value.im) / (last.z.im - first.z.im);
  const coefficients = new Float64Array(2 * NODE_COUNT * columnCount);
  for (const [i, { z, s, psi }] of points.entries()) {
    const phase = psi.value.im - phaseSlope * (z.im - center);
    const wave = scaleComplex(Math.exp(psi.value.re - shift) / Math.PI, { re: Math.cos(phase), im: Math.sin(phase) });
    const integrand = multiplyComplex(wave, invertComplex(s));
    // As in a series, a derivative multiplies the characteristic function by a factor.
    const factors: Complex[] = columnCount > SLOPES ? [...psi.getSlopes(), z, s] : [];
    for (let j = 0; j < columnCount; j++) {
      const { re, im } = j === VALUE ? integrand : multiplyComplex(integrand, factors[j - SLOPES]);
      for (let n = 0; n < NODE_COUNT; n++) {
        coefficients[2 * j * NODE_COUNT + n] += projection[n * NODE_COUNT + i] * re;
        coefficients[(2 * j + 1) * NODE_COUNT + n] += projection[n * NODE_COUNT + i] * im;
      }
    }
  }
  const lastCoefficients = [1, 2].flatMap((part) => [1, 2].map((offset) => coefficients[part * NODE_COUNT - offset]));
  const error = radius * Math.hypot(...lastCoefficients);
  return { center, radius, phaseSlope, coefficients, logModulus: last.psi.value.re - shift, error };
}

/** Adds the panel's integral at the strike `logStrike` to `sums`, with the rest of the half-line if `includeTail`. */
function addPanel(
  panel: QuadraturePanel,
  logStrike: number,
  includeTail: boolean,
  bessels: Float64Array,
  sums: Float64Array,
): void {
  const { center, radius, phaseSlope, coefficients: c } = panel;
  const frequency = phaseSlope - logStrike;
  writeSphericalBessels(frequency * radius, bessels);
  const [cos, sin] = [Math.cos(logStrike * center), Math.sin(logStrike * center)];
  for (let j = 0; j < sums.length; j++) {
    let [re, im] = [0, 0];
    const [a, b] = [2 * j * NODE_COUNT, (2 * j + 1) * NODE_COUNT];
    // iⁿ is `sign` at an even n, and `sign` times i at the next.
    for (let n = 0, sign = 2 * radius; n < NODE_COUNT; n += 2, sign = -sign) {
      re += sign * (c[a + n] * bessels[n] - c[b + n + 1] * bessels[n + 1]);
      im += sign * (c[b + n] * bessels[n] + c[a + n + 1] * bessels[n + 1]);
    }
    if (includeTail) {
      // The tail is i / ω times the integrand at the panel's end, where every Legendre polynomial is 1.
      const end = { re: 0, im: 0 };
      for (let n = 0; n < NODE_COUNT; n++) [end.re, end.im] = [end.re + c[a + n], end.im + c[b + n]];
      const tail = multiplyComplex(end, { re: -Math.sin(frequency * radius), im: Math.cos(frequency * radius) });
      [re, im] = [re + tail.re / frequency, im + tail.im / frequency];
    }
    sums[j] += re * cos + im * sin;
  }
}

/** The part of a `Solver` that the integral needs. */
interface IntegralSolver extends Pick<Solver, 'columnCount' | 'logMoneyness' | 'table' | 'errors'> {
  readonly distribution: Pick<Distribution, 'parameterCount' | 'createCumulantFunction'>;
  readonly job: Pick<Solver['job'], 'inVols'>;
}

/** Fills the solver's `table` and `errors`, as `sumSeries` does. */
export function integrateTransform(
  solver: IntegralSolver,
  { expiry, logMoneyness }: Omit<ExpiryGroup, 'rows'>,
  plan: Pick<Plan, 'side' | 'tilt' | 'shift' | 'tolerance'>,
): void {
  const { distribution, columnCount, table, errors } = solver;
  const getCumulant = (distribution as Required<Distribution>).createCumulantFunction(expiry);
  const power = plan.tilt === 0 ? 0.5 : plan.side > 0 ? -plan.tilt : 1 + plan.tilt;
  const contour = { power, shift: plan.shift, columnCount };
  const tolerance = Math.max(plan.tolerance, MIN_TOLERANCE);
  const sums = Array.from(logMoneyness, () => new Float64Array(columnCount));
  const bessels = new Float64Array(NODE_COUNT);

  let pendingRows = [...logMoneyness.keys()];
  for (
    let panelCount = 0, end = 0, radius = 0.125;
    pendingRows.length > 0 && panelCount < MAX_PANEL_COUNT;
    panelCount++
  ) {
    const panel = createPanel(getCumulant, contour, end, radius);
    if (Number.isNaN(panel.error)) break;
    if (panel.error > tolerance / 2) {
      radius /= 2;
      continue;
    }
    end += 2 * radius;
    radius = Math.min(2 * radius, end / 2);
    // The integrand is at most the modulus over u², which bounds the tail. Integrating by parts leaves less.
    const tailBound = Math.exp(panel.logModulus) / (Math.PI * end);
    // Narrow panels mean that the characteristic function has a second frequency, as from jumps of one size.
    const isSmooth = panel.radius >= end / 16;
    pendingRows = pendingRows.filter((row) => {
      const phase = Math.abs(panel.phaseSlope - logMoneyness[row]) * end;
      const canIntegrateByParts = isSmooth && phase > MIN_TAIL_PHASE;
      const remainder = canIntegrateByParts ? (tailBound * 2 * (3 - panel.logModulus)) / phase ** 2 : tailBound;
      const isDone = !(remainder > tolerance / 2);
      addPanel(panel, logMoneyness[row], isDone && canIntegrateByParts, bessels, sums[row]);
      return !isDone;
    });
  }

  const strikeCount = logMoneyness.length;
  const deltaColumn = SLOPES + distribution.parameterCount;
  for (const [row, logStrike] of logMoneyness.entries()) {
    const scale = Math.exp(plan.shift - power * logStrike + Math.max(logStrike, 0));
    for (let j = 0; j < columnCount; j++) {
      const hasResidue = plan.tilt === 0 && (j === VALUE || (j === deltaColumn && logStrike > 0));
      table.array[j * strikeCount + row] = scale * sums[row][j] + (hasResidue ? 1 : 0);
    }
    errors.array[row] = tolerance * scale;
  }
  for (const row of pendingRows) errors.array[row] = Infinity;
  solver.logMoneyness.array.set(logMoneyness);
  if (solver.job.inVols) kernels().convertToVols(expiry, columnCount, strikeCount, solver.logMoneyness, table, errors);
}
