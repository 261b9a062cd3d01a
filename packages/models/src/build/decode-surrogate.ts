import { createBox } from '@surr/data';
import { FileFormatError } from '@surr/data/files';
import { checkFields, createInputError } from '@surr/kernel';
import { decodeNetwork } from '@surr/nn';
import { checkConstraintMask } from './constraint-mask.ts';
import { deserializeCoverage } from './coverage/coverage.ts';
import type { SurrogateError } from './fit.ts';
import type { Label } from './labeller.ts';
import { describeFunctionOptions, type FunctionOptions } from './options.ts';
import { restoreShape } from './shape/apply-shape.ts';
import { Surrogate, type SurrogateMetadata } from './surrogate.ts';

/** Decodes the output of `surrogate.encode()`. A file holds no code: pass `constraint` again, and optionally `fn`. */
export function decodeSurrogate<Name extends string = string, Value extends number | Float64Array = number>(
  bytes: Uint8Array | ArrayBuffer,
  options: FunctionOptions<Name, Label> = {},
): Surrogate<Name, Value> {
  const original = checkFields('options', options as FunctionOptions<string, Label>, describeFunctionOptions);
  const { network, domain, error, metadata } = decodeNetwork<SurrogateError, SurrogateMetadata>(bytes);
  if (metadata?.kind !== 'surrogate' || !domain || !error) {
    throw new FileFormatError('The file holds a network, but not one from buildSurrogate: read it with decodeNetwork');
  }
  if (metadata.constrained && !original.constraint) {
    throw createInputError(
      TypeError,
      'constraint',
      'must be given again, since this surrogate was trained only where one held',
    );
  }
  const { scalar, report } = metadata;
  const box = createBox(domain);
  if (original.constraint && metadata.constraintMask)
    checkConstraintMask(box, original.constraint, metadata.constraintMask);
  const coverage = deserializeCoverage(metadata.coverage ?? { domain, classifiers: [] });
  return new Surrogate({
    box,
    coverage,
    network,
    error,
    appliedShape: restoreShape(metadata.shape),
    scalar,
    report,
    original,
  });
}
