export interface QuadratureRule {
  readonly nodes: readonly number[];
  readonly weights: readonly number[];
}

/** The Legendre polynomial of this degree and its derivative, which needs an `x` strictly between -1 and 1. */
export function evaluateLegendre(degree: number, x: number): { value: number; slope: number } {
  let [previous, value] = [0, 1];
  for (let n = 1; n <= degree; n++) {
    const next = ((2 * n - 1) * x * value - (n - 1) * previous) / n;
    previous = value;
    value = next;
  }
  return { value, slope: (degree * (previous - x * value)) / (1 - x * x) };
}

/** The Gauss-Legendre rule on [0, 1], with ascending nodes. It is exact below degree `2 * nodeCount`. */
export function createGaussLegendreRule(nodeCount: number): QuadratureRule {
  const nodes: number[] = [];
  const weights: number[] = [];
  for (let index = 0; index < nodeCount; index++) {
    let root = -Math.cos((Math.PI * (index + 0.75)) / (nodeCount + 0.5));
    for (let iteration = 0; iteration < 5; iteration++) {
      const { value, slope } = evaluateLegendre(nodeCount, root);
      root -= value / slope;
    }
    nodes.push(0.5 * (1 + root));
    weights.push(1 / ((1 - root * root) * evaluateLegendre(nodeCount, root).slope ** 2));
  }
  return { nodes, weights };
}
