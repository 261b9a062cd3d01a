import { withArena } from '@surr/kernel';
import { createGaussLegendreRule } from '../quadrature/gauss-legendre.ts';
import { kernels } from './lewis.wasm.ts';
import type { Transform } from './transform.ts';

const RULE = /* @__PURE__ */ createGaussLegendreRule(12);
/** The phase, in radians, that one panel of the rule integrates to about 1e-12. */
const MAX_PANEL_PHASE = 10;
/** Between two samples. Beyond it the quadrature errs, which shows as a difference between resolutions. */
const MAX_PANEL_COUNT = 128;
/** Barycentric weights of ten evenly spaced samples. */
const STENCIL_WEIGHTS = [1, -9, 36, -84, 126, -126, 84, -36, 9, -1];

/** Out-of-the-money prices on a forward of 1. Their error is absolute, so a tiny one may be negative. */
export function invertTransform(transform: Transform, logStrikes: Float64Array): Float64Array {
  const { scale, spacing, realParts, imaginaryParts } = transform;
  const maxLogStrike = logStrikes.reduce((largest, logStrike) => Math.max(largest, Math.abs(logStrike)), 0);
  const getFrequency = (position: number): number => scale * Math.sinh((position + 0.5) * spacing);
  const getPhase = (sample: number): number => 0.5 * getFrequency(sample) ** 2 * (imaginaryParts[sample] ?? 0);
  const [frequencies, weights, re, im]: number[][] = [[], [], [], []];
  // The position counts samples, and is -1/2 at frequency 0.
  for (let sample = 0, start = -0.5; sample < realParts.length; start = sample++) {
    const phase =
      maxLogStrike * (getFrequency(sample) - getFrequency(start)) + Math.abs(getPhase(sample) - getPhase(sample - 1));
    const panelCount = Math.min(Math.ceil(phase / MAX_PANEL_PHASE) || 1, MAX_PANEL_COUNT);
    const width = (sample - start) / panelCount;
    const firstSample = Math.min(sample - STENCIL_WEIGHTS.length / 2, realParts.length - STENCIL_WEIGHTS.length);
    for (let panel = 0; panel < panelCount; panel++) {
      for (let node = 0; node < RULE.nodes.length; node++) {
        const position = start + (panel + RULE.nodes[node]) * width;
        const frequency = getFrequency(position);
        let [realSum, imaginarySum, weightSum] = [0, 0, 0];
        for (let i = 0; i < STENCIL_WEIGHTS.length; i++) {
          const index = firstSample + i;
          const weight = STENCIL_WEIGHTS[i] / (position - index);
          // w(-u) is the conjugate of w(u).
          realSum += weight * realParts[index < 0 ? -1 - index : index];
          imaginarySum += weight * (index < 0 ? -imaginaryParts[-1 - index] : imaginaryParts[index]);
          weightSum += weight;
        }
        frequencies.push(frequency);
        weights.push(RULE.weights[node] * width * spacing * Math.sqrt(scale * scale + frequency * frequency));
        re.push(realSum / weightSum);
        im.push(imaginarySum / weightSum);
      }
    }
  }
  return withArena((arena) => {
    const points = arena.f64(frequencies.concat(weights, re, im));
    const [strikes, prices] = [arena.f64(logStrikes), arena.f64(logStrikes.length)];
    kernels().computePrices(points, frequencies.length, realParts[0], strikes, logStrikes.length, prices);
    return prices.array.slice();
  });
}
