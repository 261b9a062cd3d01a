import type { Report } from '../report.ts';
import { createElement } from './dom.ts';
import { createFigureView, type FigureView } from './figure-view.ts';
import { applyTheme } from './page-theme.ts';
import type { Plotly } from './plot.ts';
import type { SelectionHandler } from './viewer.ts';

/** What is drawn in one root element. */
interface Mounted {
  readonly plotly: Plotly;
  readonly article: HTMLElement;
  readonly header: HTMLElement;
  readonly grid: HTMLElement;
  readonly views: FigureView[];
  /** Identifies the latest update. An earlier one stops at its next figure. */
  updateId: number;
}

const mountedByRoot = new WeakMap<HTMLElement, Mounted>();

/** Empties `root`, and frees its plots. */
export function unmountReport(root: HTMLElement): void {
  for (const view of mountedByRoot.get(root)?.views ?? []) view.dispose();
  mountedByRoot.delete(root);
  root.replaceChildren();
}

/**
 * Draws a report in `root`, which is `aria-busy` until the last figure is drawn. A figure that `root` already holds is
 * updated in place if its successor has the same index and kind.
 */
export async function mountReport(
  plotly: Plotly,
  root: HTMLElement,
  { title, notes = [], figures }: Partial<Report> & Pick<Report, 'figures'>,
  onSelect?: SelectionHandler,
): Promise<void> {
  const previous = mountedByRoot.get(root);
  const isReusable = previous?.plotly === plotly && previous.article.parentNode === root;
  const mounted = isReusable ? previous : mountEmptyReport(plotly, root);
  const { article, header, grid, views } = mounted;
  const updateId = ++mounted.updateId;
  article.ariaBusy = 'true';
  header.replaceChildren(
    ...(title === undefined ? [] : [createElement('h1', {}, title)]),
    ...notes.map((note) => createElement('p', {}, note)),
  );
  for (const view of views.splice(figures.length)) view.dispose();
  const renderers = figures.map((figure, i) => {
    if (views[i]?.kind !== figure.kind) {
      views[i]?.dispose();
      views[i] = createFigureView(plotly, figure.kind);
      grid.insertBefore(views[i].element, grid.children[i] ?? null);
    }
    return views[i].prepare(figure, onSelect);
  });
  for (const [i, render] of renderers.entries()) {
    if (i > 0) await new Promise((resolve) => setTimeout(resolve));
    if (mounted.updateId !== updateId || article.parentNode !== root) return;
    await render();
  }
  if (mounted.updateId === updateId) article.ariaBusy = 'false';
}

function mountEmptyReport(plotly: Plotly, root: HTMLElement): Mounted {
  unmountReport(root);
  const [header, grid] = [createElement('header'), createElement('div', { className: 'surr-figures' })];
  const article = root.appendChild(createElement('article', { className: 'surr-report' }, header, grid));
  applyTheme(article);
  const mounted = { plotly, article, header, grid, views: [], updateId: 0 };
  mountedByRoot.set(root, mounted);
  return mounted;
}
