// The surface, the smile and the details of a fit. A slider prices the surface and every quote again.
import { drawFigures, formatNumber } from '@surr/report';
import { Activity } from '../ui/activity.ts';
import { createElement, getElement } from '../ui/dom.ts';
import { formatAmount, formatCount } from '../ui/format.ts';
import type { Panel } from '../ui/tabs.ts';
import { runTask } from '../worker/client.ts';
import type { Problem } from '../worker/worker.ts';
import type { FitView, SliderDefinition, Trial } from './fit-view.ts';
import { mountSurfaceCanvas } from './surface-canvas.ts';
import type { FitSummary } from './tasks.ts';

const SLIDER_HINT = 'Drag a slider to move the surface and the smile. Curves stay as fitted.';

export function mountFitPanel(): Panel<FitSummary> {
  const activity = new Activity(getElement('explorer-status'));
  const drawSurface = mountSurfaceCanvas(getElement('surface'));
  const [form, quantity] = [getElement<HTMLFormElement>('sliders'), getElement<HTMLSelectElement>('surface-quantity')];
  /** Aborted when the fit changes or the sliders are reset, so that a late trial is not drawn. */
  let trials = new AbortController();

  function drawExplorer({ viewer, mesh, surfaces }: FitView, trial?: Trial): Promise<void> {
    const label = quantity.value;
    const dots = quantity.selectedIndex === 0 ? mesh.dots : { moneyness: [], expiry: [], vol: [] };
    drawSurface({
      mesh: { ...mesh, dots },
      label,
      fittedVols: surfaces[label],
      vols: trial?.surface ?? surfaces[label],
    });
    const frames = viewer.frames.map((frame) => ({
      ...frame,
      // The frame's summary repeats the tiles and the warnings above it.
      summary: '',
      smiles: frame.smiles.map((smile, i) => ({ ...smile, trial: trial?.smiles[i] })),
    }));
    return drawFigures(getElement('smile'), [{ ...viewer, frames }]);
  }

  function resetSliders(id: number, view: FitView): Promise<void> {
    trials.abort();
    trials = new AbortController();
    const { signal } = trials;
    const values: Record<string, number> = {};
    // The worker prices one trial at a time. Moves made meanwhile are priced together afterwards.
    let [isPricing, hasMoved] = [false, false];
    const onMove = async (name: string, value: number): Promise<void> => {
      [values[name], hasMoved] = [value, true];
      if (isPricing) return;
      isPricing = true;
      while (hasMoved && !signal.aborted) {
        hasMoved = false;
        try {
          const trial = await runTask('fit', 'tryParameters', { id, values }, { signal });
          getElement('residual').textContent = describeTrial(trial);
          await drawExplorer(view, trial);
        } catch (problem) {
          if (signal.aborted) return;
          getElement('residual').textContent = `The fit is shown, since ${(problem as Problem).message}.`;
          await drawExplorer(view);
        }
      }
      isPricing = false;
    };
    getElement('parameters').replaceChildren(...view.sliders.map((slider) => createSlider(slider, onMove)));
    getElement('residual').textContent = SLIDER_HINT;
    return drawExplorer(view);
  }

  function showView(id: number, view: FitView): Promise<void> {
    const [labels, selectedLabel] = [Object.keys(view.surfaces), quantity.value];
    quantity.replaceChildren(...labels.map((label) => new Option(label, label, false, label === selectedLabel)));
    quantity.hidden = labels.length < 2;
    quantity.onchange = () => drawExplorer(view);
    form.hidden = view.sliders.length === 0;
    getElement('reset-sliders').onclick = () => resetSliders(id, view);
    return resetSliders(id, view);
  }

  return (fit) => {
    trials.abort();
    form.inert = true;
    const clearFigures = (): void => {
      form.hidden = quantity.hidden = true;
      drawSurface(undefined);
      for (const id of ['smile', 'fit-details']) drawFigures(getElement(id), []);
    };
    if (!fit) {
      activity.clear();
      return clearFigures();
    }
    activity
      .run('Drawing…', async (context) => {
        const view = await runTask('fit', 'viewFit', fit.id, context);
        form.inert = false;
        await showView(fit.id, view);
        context.signal.throwIfAborted();
        await drawFigures(getElement('fit-details'), view.details);
        return '';
      })
      .then((problem) => problem && clearFigures());
  };
}

function createSlider(definition: SliderDefinition, onMove: (name: string, value: number) => void): HTMLElement {
  const { name, description, value, min, max } = definition;
  const text = createElement('span', { className: 'value' }, formatNumber(value));
  const slider = createElement('input', { type: 'range', name, ariaLabel: `${name}, ${description}`, step: 'any' });
  Object.assign(slider, { min, max, value, ariaValueText: text.textContent });
  slider.oninput = () => {
    slider.ariaValueText = text.textContent = formatNumber(slider.valueAsNumber);
    onMove(name, slider.valueAsNumber);
  };
  return createElement(
    'label',
    {},
    createElement('b', {}, name),
    text,
    slider,
    createElement('small', {}, description),
  );
}

function describeTrial({ rmseBp, unpricedCount }: Trial): string {
  return [
    Number.isNaN(rmseBp) ? '' : `RMSE ${formatAmount(rmseBp, 1)} bp at these parameters.`,
    unpricedCount > 0 ? `They give no vol for ${formatCount(unpricedCount, 'quote')}.` : '',
  ].join(' ');
}
