/** Uses quickselect, which reorders `values`. Returns NaN for an empty array. */
export function computeMedian(values: number[] | Float64Array): number {
  const middle = values.length >> 1;
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[middle];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const swapped = values[i];
      values[i++] = values[j];
      values[j--] = swapped;
    }
    if (j < middle) low = i;
    if (i > middle) high = j;
  }
  if (values.length % 2 === 1) return values[middle];
  let lowerMiddle = -Infinity;
  for (let i = 0; i < middle; i++) lowerMiddle = Math.max(lowerMiddle, values[i]);
  return (lowerMiddle + values[middle]) / 2;
}
