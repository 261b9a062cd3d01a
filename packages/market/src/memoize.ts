const MAX_ENTRY_COUNT = 20_000;

/** Caches the results of a pure function of one key. The cache is emptied when it is full. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    const cached = cache.get(key);
    if (cached !== undefined || cache.has(key)) return cached as Value;
    if (cache.size === MAX_ENTRY_COUNT) cache.clear();
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}
