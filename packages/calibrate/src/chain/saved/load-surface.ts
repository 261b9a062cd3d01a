import { checkValue } from '@surr/kernel';
import { createLocalVolSurface } from '@surr/pricing';
import { listOutsideQuotes } from '../local-vol/calibrate-surface.ts';
import { createSurfaceFit, type SurfaceFit, type SurfaceReport } from '../local-vol/surface-fit.ts';
import { checkAgreement, checkExpiries, checkMarket } from './consistency.ts';
import { createSurfaceSchema } from './schema.ts';

/** In vol. Runtimes may round `Math` functions differently. */
const MAX_VOL_GAP = 1e-7;

/** Rebuilds the surface from its slices, and reprices every quote. */
export function loadSurface(fields: object): SurfaceFit {
  const checked = checkValue('fit', fields, createSurfaceSchema());
  const report = { contradictions: [], events: [], ...checked } as unknown as SurfaceReport;
  checkExpiries(report);
  checkMarket(report);
  const { expiries, outsideQuotes, insideSpread, quotes } = report;
  const fit = createSurfaceFit(report, createLocalVolSurface(report.surface));
  for (const { years, forward, smile } of expiries) {
    const vols = fit.getVols({ expiry: years, moneyness: smile.strike.map((strike) => strike / forward) });
    const hasSameVols = vols.every((vol, row) => Math.abs(vol - smile.modelVol[row]) <= MAX_VOL_GAP);
    checkAgreement(hasSameVols, 'surface', "the smiles' modelVol");
  }
  const outsideCount = listOutsideQuotes(expiries).length;
  checkAgreement(outsideQuotes.length === outsideCount, 'outsideQuotes', 'the smiles');
  const hasSameFraction = insideSpread === undefined || Math.abs((1 - insideSpread) * quotes - outsideCount) < 0.5;
  checkAgreement(hasSameFraction, 'insideSpread', 'the smiles');
  return fit;
}
