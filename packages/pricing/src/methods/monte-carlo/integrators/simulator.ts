import { createInputError, type DeviceName } from '@surr/kernel';
import type { CompiledIntegrator, Discretization, Scheme } from '../../../core/integrator.ts';
import type { ModelDefinition } from '../../../core/model.ts';
import { checkParams } from '../../../core/parameters.ts';
import { discretizePlainDynamics } from './plain-dynamics.ts';

const MIN_COSTLY_TABLE_SIZE = 1000;

/** One model with its parameters, whether its dynamics are compiled or plain. */
export interface Simulator extends Discretization {
  readonly integrator: CompiledIntegrator;
  /** Whether `estimateStepCount` was measured for this model. If not, error control must show that the bias is small. */
  readonly isStepCountCalibrated: boolean;
}

export function createSimulator<Params>(model: ModelDefinition<Params>, params: Params, volScale = 1): Simulator {
  const { dynamics } = model;
  if (!dynamics)
    throw createInputError(TypeError, 'model', `must have dynamics to simulate, and ${model.name} has none`);
  checkParams(model, params);
  if (volScale !== 1 && model.scaleVol) return createSimulator(model, model.scaleVol(params, volScale));
  if ('integrator' in dynamics)
    return { ...dynamics.discretize(params, volScale), integrator: dynamics.integrator, isStepCountCalibrated: true };
  return { ...discretizePlainDynamics(model, dynamics, params, volScale), isStepCountCalibrated: false };
}

/** The devices other than the CPU that can simulate the model. */
export function listAccelerators({ dynamics }: ModelDefinition): DeviceName[] {
  return dynamics && 'integrator' in dynamics && dynamics.integrator.loadShaders ? ['webgpu'] : [];
}

export function checkModelDevice(model: ModelDefinition, device: DeviceName): DeviceName {
  if (device === 'cpu' || listAccelerators(model).includes(device)) return device;
  const devices = ['cpu', ...listAccelerators(model)].join(' or ');
  throw createInputError(RangeError, 'device', `must be ${devices} to simulate ${model.name}, got "${device}"`);
}

/** `loss` is the fraction of the forward that the paths lack. */
export function createForwardLossError(loss: number, expiry: number): Error {
  return createInputError(
    RangeError,
    'params',
    `give a spot that is not a martingale: ${(100 * loss).toPrecision(2)}% of the forward is missing at ` +
      `expiry ${expiry}, which is more than the tolerance allows. This happens when spot and vol rise together; ` +
      'lower the correlation or the vol of variance.',
  );
}

/** Builds any lazy tables one at a time, so that the event loop can turn between them. */
export async function loadTables(schemes: Scheme[], pause: () => Promise<void> | undefined): Promise<Scheme[]> {
  for (const { table } of schemes) if (table.length > MIN_COSTLY_TABLE_SIZE) await pause();
  return schemes;
}
