/** @module @surr/kernel */

export type { ExtraFieldCache, ExtraFieldRules } from './checks/extra-fields.ts';
export { checkExtraFields } from './checks/extra-fields.ts';
export type { InputError } from './checks/input-error.ts';
export { createInputError, formatValue, isInputError } from './checks/input-error.ts';
export { findNearestName, isMisspelling, splitWords } from './checks/nearest-name.ts';
export type { FieldSchemas, Schema } from './checks/schema.ts';
export {
  acceptAny,
  checkFields,
  checkKeys,
  checkValue,
  optional,
  requireAnyArray,
  requireArray,
  requireBoolean,
  requireChoice,
  requireColumn,
  requireFields,
  requireFunction,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireNumbers,
  requireRecord,
  requireSignal,
  requireString,
  selectSchema,
} from './checks/schema.ts';
export type { Numbers, Rule } from './checks/values.ts';
export {
  broadcastColumn,
  checkAndBroadcast,
  checkChoice,
  checkNumber,
  checkNumbers,
  createIntegerRule,
  createIntervalRule,
  finite,
  getBroadcastLength,
  nonNegative,
  positive,
} from './checks/values.ts';
export type { DeviceInfo, DeviceName } from './devices.ts';
export { checkDevice, DEVICES, runConcurrently } from './devices.ts';
export type { FloatArray, Int, Span } from './language.ts';
export { lanes, powerOfTwo, rareExp, reverseBits } from './language.ts';
export { computeChebyshevCoefficients, computeChebyshevNodes, evaluateChebyshev } from './linalg/chebyshev.ts';
export { factorCholesky, solveCholesky, solveLower } from './linalg/cholesky.ts';
export type { Eigensystem } from './linalg/eigen.ts';
export { computeEigensystem } from './linalg/eigen.ts';
export { multiplyRows } from './linalg/matmul-tile.ts';
export { buildNormalEquations } from './linalg/normal-equations.ts';
export { logRatio, SMALL_EXPM1_LIMIT, sinCos, smallExpm1 } from './math/elementary.ts';
export { computeMedian } from './math/median.ts';
export {
  MIN_MILLS_ARGUMENT,
  millsDividedDifference,
  millsRatio,
  normalCdf,
  normalPdf,
  normalQuantile,
} from './math/normal.ts';
export { evaluateHorner, evaluateRational } from './math/polynomial.ts';
export { SATURATION_LIMIT, saturate } from './math/saturation.ts';
export { formatPercent } from './messages/format.ts';
export type { AdvisedOption, Message } from './messages/message.ts';
export { adviseOption, composeMessage } from './messages/message.ts';
export type { Warning, WarningCode, WarningList } from './messages/warning.ts';
export { createWarning, listWarnings } from './messages/warning.ts';
export { requirePeer, resolvePeer } from './optional-peers.ts';
export { createPacer } from './pacing.ts';
export type { Block } from './runtime/arena.ts';
export { Arena, arenaFor, withArena } from './runtime/arena.ts';
export { allocateOutput, type ColumnReader, mapColumns } from './runtime/columns.ts';
export type { Kernels, ParallelKernel } from './runtime/kernel-module.ts';
export { loadKernelModule } from './runtime/kernel-module.ts';
export type { Work } from './runtime/pool.ts';
export { getWorkerSpanCount, setThreads, threadLimit } from './runtime/pool.ts';
