import type * as Library from 'plotly.js-dist-min';
import type { Chart } from '../charts/chart.ts';
import { convertColors, type Theme } from '../charts/theme.ts';
import { createElement } from './dom.ts';
import { DARK_QUERY, getTheme } from './page-theme.ts';

export type Plotly = Pick<typeof Library, 'react' | 'animate' | 'purge' | 'downloadImage' | 'Plots'>;

/** A chart's toolbar and drawing area. */
export interface Plot {
  readonly element: HTMLElement;
  /** In pixels, 320 by default. The chart grows to fill a taller row of the report. */
  setHeight(height?: number): void;
  /** Replaces the chart, and resets the zoom. */
  render(chart: Chart): Promise<void>;
  /**
   * For a chart that differs from the current one only in the y values of the series `name`. It is several times faster
   * than `render`, since the axes are rescaled only once the calls pause.
   */
  moveSeries(chart: Chart, name: string): Promise<void>;
  dispose(): void;
}

// Plotly's own toolbar lies over the legend, has 22 px buttons, and offers to upload the data.
const CONFIG: Partial<Library.Config> = {
  responsive: true,
  displayModeBar: false,
  scrollZoom: true,
  showTips: false,
  typesetMath: false,
};

/** Width over height, with the colour bar, for which a 3D figure's camera is placed. */
const MIN_SCENE_ASPECT_RATIO = 1.4;

const RESCALE_DELAY_MS = 300;
const IMMEDIATE_ANIMATION = {
  mode: 'immediate',
  transition: { duration: 0 },
  frame: { duration: 0, redraw: false },
} as const;

/** The events whose default action scrolls the page, and which Plotly would cancel. */
const SCROLL_EVENT_TYPES = ['touchstart', 'touchmove', 'touchend', 'wheel'];

export function createPlot(plotly: Plotly): Plot {
  const target = createElement('div', { className: 'surr-plot' });
  const lifetime = new AbortController();
  let currentChart: Chart | undefined;
  // Plotly keeps the user's zoom and hidden series for as long as `uirevision` is unchanged.
  let uirevision = 0;
  let animation: Promise<unknown> | undefined;
  let rescaleTimer: ReturnType<typeof setTimeout> | undefined;
  let drawnSize: string | undefined;
  const measureSize = (): string => `${target.clientWidth}x${target.clientHeight}`;
  // Plotly follows only the window's size, and not a change of layout within the page.
  const resizeObserver = new ResizeObserver(() => {
    if (drawnSize === undefined || drawnSize === measureSize() || target.clientWidth === 0) return;
    drawnSize = measureSize();
    plotly.Plots.resize(target);
  });
  resizeObserver.observe(target);

  async function redrawChart(): Promise<void> {
    // An animation addresses traces by index, so it must end before they are replaced.
    await animation;
    clearTimeout(rescaleTimer);
    if (!currentChart || lifetime.signal.aborted) return;
    const theme = getTheme();
    // Copies, since Plotly mutates its arguments and charts may share objects.
    const [data, layout] = [convertColors(currentChart.data, theme), convertColors(currentChart.layout, theme)];
    if (layout.scene) fitCamera(layout.scene, target);
    const template = createTemplate(theme);
    drawnSize ??= measureSize();
    await plotly.react(target, data, { template, ...layout, height: undefined, uirevision }, CONFIG);
  }

  function resetView(): Promise<void> {
    uirevision++;
    return redrawChart();
  }

  const createButton = (label: string, title: string, onclick: () => void): HTMLButtonElement =>
    createElement('button', { type: 'button', title, onclick }, label);
  const isCapturing = (): boolean => captureButton.ariaPressed === 'true';
  const captureButton = createButton('Zoom', 'Send swipes and the wheel to the chart, not the page', () => {
    captureButton.ariaPressed = String(!isCapturing());
    target.style.touchAction = isCapturing() ? 'none' : '';
  });
  captureButton.ariaPressed = 'false';
  const toolbar = createElement(
    'div',
    { className: 'surr-toolbar' },
    captureButton,
    createButton('Reset', 'Restore the initial view', resetView),
    createButton('Save PNG', 'Download the chart as an image', () => {
      const size = { width: target.clientWidth, height: target.clientHeight };
      plotly.downloadImage(target, { format: 'png', filename: currentChart?.title || 'chart', ...size });
    }),
  );
  const element = createElement('div', { className: 'surr-chart' }, toolbar, target);

  // A tap still reaches Plotly, as emulated mouse events.
  const stopUnlessCapturing = (event: Event): void => {
    if (!isCapturing()) event.stopPropagation();
  };
  for (const type of SCROLL_EVENT_TYPES)
    target.addEventListener(type, stopUnlessCapturing, { capture: true, passive: true });
  matchMedia(DARK_QUERY).addEventListener('change', redrawChart, { signal: lifetime.signal });

  return {
    element,
    setHeight(height = 320) {
      target.style.height = target.style.minHeight = `${height}px`;
    },
    render(chart) {
      currentChart = chart;
      captureButton.textContent = chart.layout.scene ? 'Rotate' : 'Zoom';
      return resetView();
    },
    async moveSeries(chart, name) {
      currentChart = chart;
      clearTimeout(rescaleTimer);
      const traces = [...chart.data.keys()].filter((index) => chart.data[index].name === name);
      const data = traces.map((index) => ({ y: (chart.data[index] as { y: number[] }).y }));
      // Plotly rejects an animation that a later call interrupts.
      animation = plotly.animate(target, { data, traces }, IMMEDIATE_ANIMATION).catch(() => {});
      await animation;
      if (currentChart === chart) rescaleTimer = setTimeout(redrawChart, RESCALE_DELAY_MS);
    },
    dispose() {
      lifetime.abort();
      resizeObserver.disconnect();
      plotly.purge(target);
    },
  };
}

/** A scene's field of view is vertical, so in a narrow plot the camera must move back to keep the axes in view. */
function fitCamera({ camera }: Partial<Library.Scene>, { clientWidth, clientHeight }: HTMLElement): void {
  if (!camera?.eye || clientWidth === 0) return;
  const scale = Math.max(1, (MIN_SCENE_ASPECT_RATIO * clientHeight) / clientWidth);
  const { x = 0, y = 0, z = 0 } = camera.eye;
  camera.eye = { x: scale * x, y: scale * y, z: scale * z };
}

/** Defaults for the colours that a chart's layout does not set. */
function createTemplate({ background, surface, text, grid, muted, palette }: Theme): Library.Template {
  const sceneAxis = { gridcolor: grid, zerolinecolor: muted, spikecolor: muted };
  return {
    layout: {
      paper_bgcolor: background,
      plot_bgcolor: background,
      font: { color: text },
      colorway: [...palette],
      hoverlabel: { bgcolor: surface, bordercolor: muted, font: { color: text } },
      scene: { xaxis: sceneAxis, yaxis: sceneAxis, zaxis: sceneAxis },
    },
  };
}
