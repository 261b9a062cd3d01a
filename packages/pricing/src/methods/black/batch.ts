import { allocateOutput, type ColumnReader, mapColumns, withArena } from '@surr/kernel';
import {
  type Batch,
  type Columns,
  checkColumns,
  getOptionSign,
  measureBatch,
  readSigns,
  type SpotOption,
} from '../../core/option-fields.ts';
import { GREEK_NAMES, type Greeks } from './greeks.ts';
import { kernels as greekKernels } from './greeks.wasm.ts';
import { kernels as priceKernels } from './prices.wasm.ts';
import { kernels as volKernels } from './vols.wasm.ts';

export type GreekArrays = Readonly<Record<keyof Greeks, Float64Array>>;

export interface ImpliedVols {
  /** NaN where `status` is not `Status.ok`. */
  readonly vols: Float64Array;
  /** The `Status` code of each quote. `statusName` gives its name. */
  readonly status: Uint8Array;
}

type KernelName = 'computeOnSpot' | 'computeOnForward';
type OptionTypes = Batch<SpotOption>['type'];

/**
 * Streams `fields`, in their order, through a kernel. The kernel tests each row as it goes, so only an invalid batch is
 * read twice, to name the element.
 */
function runKernel<Args extends unknown[], Outputs extends (Float64Array | Uint8Array)[]>(
  kernel: Parameters<typeof mapColumns<Args>>[0],
  type: OptionTypes,
  fields: Columns,
  allocateOutputs: (count: number) => [...Outputs],
): Outputs {
  const count = measureBatch(type, fields);
  // A column of types is converted a batch at a time, while the workers compute. V8 would inline the loop into a
  // new closure and leave that unoptimised, so the function is bound.
  const sign: number | ColumnReader =
    typeof type === 'object' && type !== null ? readSigns.bind(undefined, type) : getOptionSign(type);
  const outputs = allocateOutputs(count);
  withArena((arena) => {
    const invalidFlag = arena.i32(1);
    mapColumns(kernel, [sign, ...Object.values(fields)], outputs, invalidFlag);
    if (invalidFlag.array[0]) checkColumns(fields);
  });
  return outputs;
}

export function computeBatchPrices(kernelName: KernelName, type: OptionTypes, fields: Columns): Float64Array {
  return runKernel<never, [Float64Array]>(priceKernels()[kernelName], type, fields, (count) => [
    allocateOutput(count),
  ])[0];
}

export function computeBatchGreeks(kernelName: KernelName, type: OptionTypes, fields: Columns): GreekArrays {
  const allocateOutputs = (count: number): Float64Array[] => GREEK_NAMES.map(() => allocateOutput(count));
  const columns = runKernel<never, Float64Array[]>(greekKernels()[kernelName], type, fields, allocateOutputs);
  return Object.fromEntries(GREEK_NAMES.map((name, n) => [name, columns[n]])) as GreekArrays;
}

export function computeBatchVols(kernelName: KernelName, type: OptionTypes, fields: Columns): ImpliedVols {
  const allocateOutputs = (count: number): [Float64Array, Uint8Array] => [allocateOutput(count), new Uint8Array(count)];
  const [vols, status] = runKernel<never, [Float64Array, Uint8Array]>(
    volKernels()[kernelName],
    type,
    fields,
    allocateOutputs,
  );
  return { vols, status };
}
