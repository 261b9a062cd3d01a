// Finds a time's segment in a few steps: a bucket gives the first candidate, and a binary search does the rest. Buckets
// are uniform in the fourth root of time, which JavaScript and the kernels round alike.
import { MAX_EXPIRY } from './slice.ts';

const BUCKET_SCALE = 384;

function findBucket(time: number): number {
  return Math.floor(BUCKET_SCALE * Math.sqrt(Math.sqrt(time > 0 ? Math.min(time, MAX_EXPIRY) : 0)));
}

/** The largest number of candidates and the last segment, and then each bucket's first candidate. */
export function createTimeIndex(times: Float64Array): Float64Array {
  const lastSegment = times.length - 2;
  const index = new Float64Array(findBucket(MAX_EXPIRY) + 3);
  const starts = index.subarray(2);
  let [bucket, start, maxCandidateCount] = [0, 0, 1];
  for (let segment = 1; segment <= lastSegment; segment++) {
    const nextBucket = findBucket(times[segment]);
    if (nextBucket > bucket) {
      start = segment - 1;
      while (bucket < nextBucket) starts[++bucket] = start;
    }
    maxCandidateCount = Math.max(maxCandidateCount, segment - start + 1);
  }
  starts.fill(lastSegment, bucket + 1);
  index.set([maxCandidateCount, lastSegment]);
  return index;
}

/** The last segment that starts before `time`, or else the first. */
export function findSegment(times: Float64Array, index: Float64Array, time: number): number {
  let segment = index.subarray(2)[findBucket(time)];
  for (let count = index[0] | 0; count > 1; count -= count >> 1) {
    const middle = Math.min(segment + (count >> 1), index[1]);
    segment = times[middle] < time ? middle : segment;
  }
  return segment;
}
