// Monte Carlo for products on WebGPU beside the CPU. A software adapter gets a smoke test.
import { threadLimit } from '@surr/kernel';
import { openDevice } from '@surr/nn';
import { type ProductPrice, priceProduct } from '@surr/pricing';
import { CONTEXTS, type Context, PRODUCTS } from '../exotic-cases.ts';
import { type BenchmarkRow, measureTime, type Suite, type Timing } from '../suite.ts';

export const runSuite: Suite = async () => {
  const info = await openDevice('webgpu').catch(({ message }) => console.warn(`Skipped webgpu. ${message}`));
  if (!info) return [];
  const rows: BenchmarkRow[] = [];
  for (const [modelName, context] of Object.entries<Context>(CONTEXTS)) {
    const tolerance = info.isGpu ? (modelName === 'rough Bergomi' ? 1e-4 : 3e-5) : 1e-2;
    const timeDevice = (device: 'cpu' | 'webgpu'): Promise<Timing<ProductPrice>> =>
      measureTime(1, () =>
        priceProduct(context, PRODUCTS['three-year autocallable'], { method: 'monteCarlo', tolerance, device }),
      );
    const [gpu, cpu] = [await timeDevice('webgpu'), await timeDevice('cpu')];
    rows.push({
      name: `Autocallable to ${(1e4 * tolerance).toFixed(1)} bp, ${modelName}, webgpu`,
      seconds: gpu.seconds,
      firstSeconds: gpu.firstSeconds,
      peer: { name: `cpu, ${threadLimit()} threads`, seconds: cpu.seconds },
      note: `the prices differ by ${Math.abs(gpu.result.price - cpu.result.price).toExponential(0)}`,
    });
  }
  return rows;
};
