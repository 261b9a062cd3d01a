import type { SurfaceFit } from '../index.ts';

const [HALF_NODE_COUNT, DEVIATION_COUNT, IMPLICIT_STEP_COUNT] = [300, 9, 4];

/**
 * A put's price at any spot, by Crank-Nicolson on the backward equation with `getLocalVols` fixed in the spot. It shares
 * no code with the surface's forward solver. The fit must have no cash dividends.
 */
export function solveLocalVolPut(
  fit: SurfaceFit,
  strike: number,
  expiry: number,
  stepCount = 400,
): (spot: number) => number {
  const forward = fit.getForward(expiry);
  const width = DEVIATION_COUNT * fit.getVols({ expiry, moneyness: 0.97 })[0] * Math.sqrt(expiry);
  const [spacing, center] = [width / HALF_NODE_COUNT, Math.log(strike / forward)];
  const levels = Float64Array.from({ length: 2 * HALF_NODE_COUNT + 1 }, (_, i) =>
    Math.exp(center + (i - HALF_NODE_COUNT) * spacing),
  );
  const values = levels.map((level) => Math.max(strike - forward * level, 0));
  // The payoff's mean over the cell of the strike.
  values[HALF_NODE_COUNT] = (strike * spacing) / 8;
  const listed = fit.curve.map(({ years }) => years).filter((time) => time < expiry);
  const uniform = Array.from({ length: stepCount }, (_, i) => expiry * (i / stepCount) ** 1.5);
  const times = [...new Set([...uniform, ...listed, expiry])].sort((a, b) => b - a);
  const [rights, uppers] = [values.slice(), new Float64Array(values.length)];
  for (let step = 1; step < times.length; step++) {
    const vols = fit.getLocalVols({ expiry: (times[step - 1] + times[step]) / 2, moneyness: levels });
    const implicitness = step <= IMPLICIT_STEP_COUNT ? 1 : 0.5;
    for (let i = 1; i < values.length - 1; i++) {
      const diffusion = (vols[i] ** 2 * (times[step - 1] - times[step])) / (2 * spacing ** 2);
      const [lower, upper] = [diffusion * (1 + spacing / 2), diffusion * (1 - spacing / 2)];
      const change = lower * values[i - 1] - 2 * diffusion * values[i] + upper * values[i + 1];
      const pivot = 1 + implicitness * (2 * diffusion + lower * uppers[i - 1]);
      rights[i] = (values[i] + (1 - implicitness) * change + implicitness * lower * rights[i - 1]) / pivot;
      uppers[i] = (-implicitness * upper) / pivot;
    }
    for (let i = values.length - 2; i > 0; i--) values[i] = rights[i] - uppers[i] * values[i + 1];
  }
  return (spot) => {
    const position = (Math.log(spot / fit.spot) - center) / spacing + HALF_NODE_COUNT;
    const nodes = [-1, 0, 1, 2].map((offset) => Math.floor(position) + offset);
    const getWeight = (node: number): number =>
      nodes.reduce((weight, other) => (other === node ? weight : (weight * (position - other)) / (node - other)), 1);
    return fit.getDiscount(expiry) * nodes.reduce((sum, node) => sum + getWeight(node) * values[node], 0);
  };
}
