import type { FitViewer, Frame, Smile } from '../fit-viewer.ts';
import {
  createExpiryChart,
  createUnderlyingChart,
  type StrikeAxis,
  TRIAL_NAME,
  type View,
} from '../fits/frame-charts.ts';
import { formatNumber } from '../text.ts';
import { createElement } from './dom.ts';
import { createPlot, type Plotly } from './plot.ts';

/** The position of a fit viewer's sliders. */
export interface ViewerSelection {
  /** The symbol, which identifies the viewer. */
  readonly underlying: string;
  /** The index among this underlying's snapshots, in order of time. */
  readonly snapshotIndex: number;
  /** The snapshot's time, as the viewer shows it. */
  readonly time: string;
  /** The index in the fit's `expiries`, or -1 if the fit failed. */
  readonly expiryIndex: number;
}

export type SelectionHandler = (selection: ViewerSelection) => void;

/** The controls and plots of a fit viewer. */
export interface Viewer {
  readonly element: HTMLElement;
  /** Keeps the selected snapshot if `viewer` has it, and otherwise shows the latest fit. */
  render(viewer: FitViewer, onSelect?: SelectionHandler): Promise<void>;
  dispose(): void;
}

interface Slider {
  readonly row: HTMLElement;
  readonly input: HTMLInputElement;
  setPosition(position: number, count: number, text: string): void;
}

function createSlider(name: string): Slider {
  const input = createElement('input', { type: 'range', min: '0', ariaLabel: name });
  const output = createElement('output');
  const row = createElement('label', { className: 'surr-slider' }, createElement('span', {}, name), input, output);
  return {
    row,
    input,
    setPosition(position, count, text) {
      Object.assign(input, { max: count - 1, value: position, disabled: count < 2, ariaValueText: text });
      output.textContent = text;
    },
  };
}

/** Radio buttons, with the first one checked. A separate form scopes them to one viewer. */
function createSwitch<Value extends string>(
  name: string,
  labels: Record<Value, string>,
  onChange: (value: Value) => void,
): HTMLElement {
  const choices = (Object.keys(labels) as Value[]).map((value, index) => {
    const input = createElement('input', { type: 'radio', name, checked: index === 0, oninput: () => onChange(value) });
    return createElement('label', {}, input, labels[value]);
  });
  return createElement('form', { className: 'surr-switch' }, createElement('span', {}, name), ...choices);
}

export function createViewer(plotly: Plotly): Viewer {
  const [snapshots, expiries] = [createSlider('Snapshot'), createSlider('Expiry')];
  const [smilePlot, underlyingPlot] = [createPlot(plotly), createPlot(plotly)];
  smilePlot.setHeight(500);
  underlyingPlot.setHeight(160);
  const summary = createElement('p', { className: 'surr-summary' });

  let viewer: FitViewer;
  let onSelect: SelectionHandler | undefined;
  let frameIndex = 0;
  // The last selected expiry, which stays selected across snapshots for as long as it is listed.
  let selectedSmile: Smile | undefined;
  let axis: StrikeAxis = 'moneyness';
  let view: View = 'smile';
  let drawnFrameIndex = -1;
  let drawnInputs: readonly unknown[] = [];
  let frameRequestId = 0;

  function drawSmile(smile: Smile): Promise<void> {
    const chart = createExpiryChart(smile, axis, view);
    // Columns are compared by identity, which holds for a smile that was copied with another `trial`.
    const previousInputs = drawnInputs;
    drawnInputs = [axis, view, ...Object.values({ ...smile, trial: smile.trial !== undefined })];
    const isSameButForTrial = smile.trial && drawnInputs.every((input, i) => input === previousInputs[i]);
    return isSameButForTrial ? smilePlot.moveSeries(chart, TRIAL_NAME) : smilePlot.render(chart);
  }

  async function drawFrame(): Promise<void> {
    const { frames } = viewer;
    const { time, smiles } = frames[frameIndex];
    const position = findNearestSmile(smiles, selectedSmile);
    const smile: Smile | undefined = smiles[position];
    snapshots.setPosition(
      frameIndex,
      frames.length,
      `${time.replace(/:00$/, '')}, ${frameIndex + 1} of ${frames.length}`,
    );
    expiries.setPosition(position, smiles.length, smile ? describeSmile(smile) : 'none');
    summary.textContent = frames[frameIndex].summary;
    // `visibility` keeps the element's height, to avoid layout shift at a failed fit.
    smilePlot.element.style.visibility = smile ? '' : 'hidden';
    if (smile) await drawSmile(smile);
    if (underlyingPlot.element.parentNode && drawnFrameIndex !== frameIndex) {
      drawnFrameIndex = frameIndex;
      await underlyingPlot.render(createUnderlyingChart(viewer, frameIndex));
    }
  }

  function scheduleFrame(): void {
    cancelAnimationFrame(frameRequestId);
    frameRequestId = requestAnimationFrame(drawFrame);
  }

  function handleSelection(): void {
    scheduleFrame();
    const { snapshotIndex, time, smiles } = viewer.frames[frameIndex];
    const expiryIndex = findNearestSmile(smiles, selectedSmile);
    onSelect?.({ underlying: viewer.underlying, snapshotIndex, time, expiryIndex });
  }

  snapshots.input.oninput = () => {
    frameIndex = snapshots.input.valueAsNumber;
    handleSelection();
  };
  expiries.input.oninput = () => {
    selectedSmile = viewer.frames[frameIndex].smiles[expiries.input.valueAsNumber];
    handleSelection();
  };
  const axes = createSwitch('Axis', { moneyness: 'Moneyness', strike: 'Strike' }, (value) => {
    axis = value;
    scheduleFrame();
  });
  const views = createSwitch('Show', { smile: 'Smile', density: 'Density', localVol: 'Local vol' }, (value) => {
    view = value;
    scheduleFrame();
  });
  const controls = [snapshots.row, expiries.row, axes, views];
  const element = createElement('div', { hidden: true }, ...controls, smilePlot.element, summary);
  return {
    element,
    render(nextViewer, selectionHandler) {
      const selectedTime = viewer?.frames[frameIndex].time;
      [viewer, onSelect, drawnFrameIndex] = [nextViewer, selectionHandler, -1];
      const { frames } = viewer;
      frameIndex = frames.findLastIndex(({ time }) => time === selectedTime);
      if (frameIndex < 0) frameIndex = Math.max(frames.findLastIndex(hasFit), 0);
      selectedSmile ??= frames[frameIndex].smiles[0];
      element.hidden = false;
      snapshots.row.hidden = frames.length === 1;
      views.hidden = !frames.some(({ smiles }) => smiles[0]?.curves);
      smilePlot.element.hidden = !frames.some(hasFit);
      if (frames.length > 1 && frames.some(({ spot }) => Number.isFinite(spot))) summary.before(underlyingPlot.element);
      else underlyingPlot.element.remove();
      return drawFrame();
    },
    dispose() {
      smilePlot.dispose();
      underlyingPlot.dispose();
    },
  };
}

function hasFit({ smiles }: Frame): boolean {
  return smiles.length > 0;
}

function findNearestSmile(smiles: readonly Smile[], target: Smile | undefined): number {
  const distances = smiles.map(({ date, root, years }) =>
    date === target?.date && root === target.root ? -1 : Math.abs(years - (target?.years ?? 0)),
  );
  return distances.indexOf(Math.min(...distances));
}

function describeSmile({ label, years, rmseBp, quotes }: Smile): string {
  return `${label}, ${formatNumber(365 * years, 3)} days: RMSE ${rmseBp.toFixed(1)} bp over ${quotes} quotes`;
}
