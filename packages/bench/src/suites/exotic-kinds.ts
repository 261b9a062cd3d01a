// Every kind of product under every model, by Monte Carlo at the default tolerance of 1 bp.
import { type Product, priceProduct } from '@surr/pricing';
import { CONTEXTS, type Context, PRODUCTS } from '../exotic-cases.ts';
import type { BenchmarkRow, Suite } from '../suite.ts';

export const runSuite: Suite = async () => {
  const rows: BenchmarkRow[] = [];
  for (const [modelName, context] of Object.entries<Context>(CONTEXTS)) {
    // Compiles the model's kernels, and starts the workers.
    await priceProduct(context, PRODUCTS['monthly barrier'], { method: 'monteCarlo', tolerance: 2e-4 });
    for (const [productName, product] of Object.entries<Product>(PRODUCTS)) {
      const start = performance.now();
      const { stdError, bias, converged } = await priceProduct(context, product, { method: 'monteCarlo' });
      const note = `standard error ${stdError.toPrecision(2)}, bias ${bias.toPrecision(2)}${converged ? '' : ', not converged'}`;
      rows.push({ name: `${productName}, ${modelName}`, seconds: (performance.now() - start) / 1e3, note });
    }
  }
  return rows;
};
