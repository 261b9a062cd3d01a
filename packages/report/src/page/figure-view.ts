import type { Figure, TableFigure } from '../report.ts';
import { createElement } from './dom.ts';
import { createPlot, type Plotly } from './plot.ts';
import { createViewer, type SelectionHandler } from './viewer.ts';

/** A table of more columns than this takes the page's whole width. */
const MAX_NARROW_COLUMN_COUNT = 5;

/** The element of one figure, which can show any other of its kind. */
export interface FigureView {
  readonly kind: Figure['kind'];
  readonly element: HTMLElement;
  /** Sets the text and reserves the height at once, to avoid layout shift. Returns the slow step, which draws the plots. */
  prepare(figure: Figure, onSelect?: SelectionHandler): () => Promise<void>;
  /** Also removes `element`. */
  dispose(): void;
}

export function createFigureView(plotly: Plotly, kind: Figure['kind']): FigureView {
  const plot = kind === 'chart' ? createPlot(plotly) : undefined;
  const viewer = kind === 'fitViewer' ? createViewer(plotly) : undefined;
  const body = (plot ?? viewer)?.element ?? createElement('div', { className: 'surr-table' });
  const [heading, caption] = [createElement('h2'), createElement('figcaption')];
  const element = createElement('figure', {}, heading, body, caption);
  return {
    kind,
    element,
    prepare(figure, onSelect) {
      heading.textContent = figure.title;
      Object.assign(caption, { textContent: figure.caption ?? '', hidden: !figure.caption });
      const isWideTable = figure.kind === 'table' && figure.columns.length > MAX_NARROW_COLUMN_COUNT;
      element.classList.toggle('surr-wide', isWideTable || figure.kind === 'fitViewer');
      if (figure.kind === 'table') body.replaceChildren(createTable(figure));
      if (figure.kind === 'chart') plot?.setHeight(figure.layout.height);
      return async () => {
        if (figure.kind === 'chart') await plot?.render(figure);
        if (figure.kind === 'fitViewer') await viewer?.render(figure, onSelect);
      };
    },
    dispose() {
      (plot ?? viewer)?.dispose();
      element.remove();
    },
  };
}

function createTable({ columns, rows }: TableFigure): HTMLElement {
  const createRow = (tag: 'th' | 'td', cells: readonly string[]): HTMLElement =>
    createElement('tr', {}, ...cells.map((cell) => createElement(tag, {}, cell)));
  return createElement('table', {}, createRow('th', columns), ...rows.map((cells) => createRow('td', cells)));
}
