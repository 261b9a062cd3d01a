import { createPacer } from '@surr/kernel';
import type { Engine, LocalSmiles, VolSurface } from '@surr/pricing';
import { allocateColumns } from '../../valuation/result-columns.ts';
import { createExpiryGrid } from './expiry-grid.ts';
import { sampleSmile } from './sample-smile.ts';
import { createSmile } from './smile.ts';
import { moveToExpiry, type SmileCells, tabulateSmile } from './smile-cells.ts';
import { SmileSet } from './smile-set.ts';
import { createPoint, type Stencil, type StencilPoint } from './stencil.ts';
import { createTableSmiles, type SurrogateTable } from './surrogate-table.ts';

const EXTRAPOLATION = 'extrapolation';
const ROWS_PER_PAUSE = 16_384;
/** In years. A shorter expiry takes the vols of this one, since its curvature would overflow. */
const MIN_EXPIRY = 1e-100;

type MutableSmiles = LocalSmiles & { readonly source: string[] };

/** The engine's smiles, which are sampled on first use and kept. */
function createEngineSmiles<Params>(
  engine: Engine<Params>,
  params: Params,
  fittedExpiries: readonly number[],
): SmileSet {
  const grid = createExpiryGrid(fittedExpiries, engine.capabilities?.sampling ? 4 : 12);
  const smiles = new Array<SmileCells | undefined>(grid.length);

  /** Where the engine resolves no smile, the next one towards the fitted expiries keeps its vol at each deviation. */
  async function loadSmile(index: number, signal?: AbortSignal): Promise<SmileCells> {
    if (smiles[index]) return smiles[index];
    const expiry = grid[index];
    const samples = await sampleSmile(engine, params, expiry, signal);
    if (!samples && fittedExpiries.includes(expiry)) {
      throw new RangeError(`With the fit's parameters the ${engine.name} engine has no smile at ${expiry} years`);
    }
    const neighbour = index + (expiry < fittedExpiries[0] ? 1 : -1);
    smiles[index] = samples
      ? tabulateSmile(createSmile(samples), true)
      : moveToExpiry(await loadSmile(neighbour, signal), expiry);
    return smiles[index];
  }
  return new SmileSet(grid, fittedExpiries, loadSmile);
}

/**
 * The outer smile beyond the inner one's range. A jump or a kink at the boundary would be an arbitrage, so their
 * difference there, in level and slope, is added and fades out over about one deviation.
 */
function joinSmiles(inner: Stencil, outer: Stencil, logMoneyness: number, point: StencilPoint): void {
  const boundary = logMoneyness < 0 ? inner.low : inner.high;
  const offset = logMoneyness - boundary;
  inner.evaluate(boundary, point);
  const { logVol, slope } = point;
  outer.evaluate(boundary, point);
  const slopeGap = slope - point.slope;
  const gap = logVol + Math.log(inner.scale / outer.scale) - point.logVol + slopeGap * offset;
  const precision = 1 / (inner.scale * inner.scale);
  const decayRate = precision * offset;
  const weight = Math.exp((-decayRate * offset) / 2);
  outer.evaluate(logMoneyness, point);
  point.logVol += weight * gap;
  point.slope += weight * (slopeGap - decayRate * gap);
  point.curvature += weight * ((decayRate * decayRate - precision) * gap - 2 * decayRate * slopeGap);
}

/** A model's vols: from the surrogate's table where it has them, and otherwise from the reference engine. */
export function createModelSurface<Params>(
  referenceEngine: Engine<Params>,
  params: Params,
  fittedExpiries: readonly number[],
  table?: SurrogateTable,
): VolSurface {
  const engineSmiles = createEngineSmiles(referenceEngine, params, fittedExpiries);
  const tableSmiles = table && createTableSmiles(table, fittedExpiries);
  const point = createPoint();

  /** Fills the rows from `from` to `to`. It stops at the first whose stencil is not loaded, and returns it. */
  function fillRows(
    expiries: Float64Array,
    logMoneyness: Float64Array,
    { vol, slope, curvature, stdError, source }: MutableSmiles,
    from: number,
    to: number,
  ): { row: number; missingSet?: SmileSet } {
    for (let row = from; row < to; row++) {
      if (expiries[row] === 0) continue;
      const expiry = Math.max(expiries[row], MIN_EXPIRY);
      const isInTable = tableSmiles?.spansExpiry(expiry);
      const inner = isInTable ? tableSmiles?.findStencil(expiry) : undefined;
      if (isInTable && !inner) return { row, missingSet: tableSmiles };
      if (table && inner?.isSampled(logMoneyness[row])) {
        inner.evaluate(logMoneyness[row], point);
        vol[row] = inner.scaleVol * Math.exp(point.logVol);
        source[row] = table.engine;
      } else {
        const outer = engineSmiles.findStencil(expiry);
        if (!outer) return { row, missingSet: engineSmiles };
        if (inner) joinSmiles(inner, outer, logMoneyness[row], point);
        else outer.evaluate(logMoneyness[row], point);
        vol[row] = outer.scaleVol * Math.exp(point.logVol);
        source[row] = outer.isSampled(logMoneyness[row]) ? referenceEngine.name : EXTRAPOLATION;
      }
      slope[row] = vol[row] * point.slope;
      curvature[row] = vol[row] * (point.curvature + point.slope * point.slope);
      stdError[row] = point.stdError;
    }
    return { row: to };
  }

  async function getLocalSmiles(
    expiry: Float64Array,
    logMoneyness: Float64Array,
    signal?: AbortSignal,
  ): Promise<LocalSmiles> {
    const columns = allocateColumns(['vol', 'slope', 'curvature', 'stdError'], expiry.length);
    for (const column of Object.values(columns)) column.fill(Number.NaN);
    const smiles = { ...columns, source: new Array<string>(expiry.length).fill('none') };
    const pause = createPacer(signal);
    for (let from = 0; from < expiry.length;) {
      await pause();
      const { row, missingSet } = fillRows(
        expiry,
        logMoneyness,
        smiles,
        from,
        Math.min(from + ROWS_PER_PAUSE, expiry.length),
      );
      await missingSet?.loadStencil(Math.max(expiry[row], MIN_EXPIRY), signal);
      from = row;
    }
    return smiles;
  }
  return { getLocalSmiles };
}
