/// <reference path="plotly-basic.d.ts" />

import { checkFields, type FieldSchemas, optional, requireFunction, requireSignal } from '@surr/kernel';
import { checkReport } from '../check-report.ts';
import { type Figure, has3dFigure, type Report } from '../report.ts';
import { mountReport, unmountReport } from './mount.ts';
import type { Plotly } from './plot.ts';
import type { ViewerSelection } from './viewer.ts';

export interface DrawOptions {
  /** Aborting it, during or after the call, empties the element and frees its plots. None by default. */
  readonly signal?: AbortSignal;
  /** Called when the user moves a slider of a fit viewer. None by default. */
  readonly onSelect?: (selection: ViewerSelection) => void;
}

function describeDrawOptions(): FieldSchemas<DrawOptions> {
  return { signal: optional(requireSignal()), onSelect: optional(requireFunction()) };
}

/** Draws a report in a web page, replacing the content of `root`. The first call loads the charting library. */
export async function drawReport(root: HTMLElement, report: Report, options: DrawOptions = {}): Promise<void> {
  checkReport(report);
  const { signal, onSelect } = checkFields('options', options, describeDrawOptions);
  await drawLatest(root, report.figures, signal, (plotly) => {
    unmountReport(root);
    return mountReport(plotly, root, report, onSelect);
  });
}

/**
 * Draws figures with no title. A later call on the same `root` updates them in place, and a fit viewer keeps its
 * selection. An empty list clears `root`.
 */
export async function drawFigures(
  root: HTMLElement,
  figures: readonly Figure[],
  options: DrawOptions = {},
): Promise<void> {
  checkReport({ title: '', figures });
  const { signal, onSelect } = checkFields('options', options, describeDrawOptions);
  if (figures.length > 0)
    return drawLatest(root, figures, signal, (plotly) => mountReport(plotly, root, { figures }, onSelect));
  latestCalls.get(root)?.abort();
  unmountReport(root);
}

const latestCalls = new WeakMap<HTMLElement, AbortController>();

/** Loads Plotly, and calls `mount` unless a later call on `root` has started meanwhile. */
async function drawLatest(
  root: HTMLElement,
  figures: readonly Figure[],
  signal: AbortSignal | undefined,
  mount: (plotly: Plotly) => Promise<void>,
): Promise<void> {
  signal?.throwIfAborted();
  const call = new AbortController();
  latestCalls.get(root)?.abort();
  latestCalls.set(root, call);
  signal?.addEventListener('abort', () => unmountReport(root), { signal: call.signal });
  const { default: plotly } = await (has3dFigure({ figures })
    ? import('plotly.js-dist-min')
    : import('plotly.js-basic-dist-min'));
  signal?.throwIfAborted();
  if (!call.signal.aborted) await mount(plotly);
  signal?.throwIfAborted();
}
