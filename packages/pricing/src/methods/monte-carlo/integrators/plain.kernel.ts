import { lanes } from '@surr/kernel';
import type { Integrator } from '../../../core/integrator.ts';
import { TILE_SIZE } from '../batch.ts';
import { composePlainKernels, type PlainKernels } from './plain-kernels.ts';
import { PLAIN_ROW } from './plain-state.ts';

const reportStoredPaths: Integrator = ({ state, levels }, report) => {
  for (const path of lanes(0, TILE_SIZE)) {
    for (const level of levels) {
      report(level, path, {
        logForward: state[(PLAIN_ROW.logForward + level) * TILE_SIZE + path],
        totalVariance: state[(PLAIN_ROW.totalVariance + level) * TILE_SIZE + path],
        diffusionVariance: state[(PLAIN_ROW.diffusionVariance + level) * TILE_SIZE + path],
        getEndVariance: () => state[PLAIN_ROW.endVariance * TILE_SIZE + path],
      });
    }
  }
};

export const kernels: PlainKernels = composePlainKernels(reportStoredPaths);
