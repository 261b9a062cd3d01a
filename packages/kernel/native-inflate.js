// What `#inflate` resolves to in Node, where zlib is faster than JavaScript that has not been optimised yet.
export function inflateSync(bytes) {
  return process.getBuiltinModule('node:zlib').inflateRawSync(bytes);
}
