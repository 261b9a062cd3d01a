// Reads `--product`: one JSON object, a list of them, or one on each line.

import type { InputError } from '@surr/kernel';
import type { Product } from '@surr/pricing';
import { resolveFileArgument } from '../arguments.ts';
import { readJsonFile } from '../json-input.ts';

export interface ProductFile {
  readonly name: string;
  /** Not yet checked. */
  readonly products: readonly Product[];
  /** False for a file of one object. */
  readonly isList: boolean;
}

export function readProductFile(file: string): Promise<ProductFile> {
  return readJsonFile(file, (content) => {
    const products = [content].flat() as Product[];
    if (products.length === 0) throw new Error('it lists no products');
    return { name: resolveFileArgument(file).name, products, isList: Array.isArray(content) };
  });
}

/** Rewrites an error about one of the file's products to name the file, and the product by its number and id. */
export function locateProductError({ name, products, isList }: ProductFile, error: InputError): Error {
  const [prefix, position] = /^products\[(\d+)\]\.?/.exec(error.field) ?? [];
  if (prefix === undefined) return error;
  const id = products[Number(position)]?.id;
  const label = `product ${Number(position) + 1}${typeof id === 'string' ? ` (${JSON.stringify(id)})` : ''}`;
  const field = `${error.field.slice(prefix.length) || 'it'}${error.index === undefined ? '' : `[${error.index}]`}`;
  return new Error(`${name}: ${isList ? `${label}: ` : ''}${field} ${error.reason}`, { cause: error });
}
