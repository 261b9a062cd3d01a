// Connects the parts: quote files give snapshots, the series fits them, and the panels show the selected fit.
import { applyTheme, drawFigures } from '@surr/report';
import { mountBookPanel } from './book/book-panel.ts';
import { mountExoticPanel } from './exotic/exotic-panel.ts';
import { mountFitPanel } from './fit/fit-panel.ts';
import { mountHistoryPanel } from './fit/history-panel.ts';
import { mountModelForm } from './fit/model-form.ts';
import { mountSeries } from './fit/series.ts';
import { showFitSummary } from './fit/summary.ts';
import { mountFileList } from './quotes/file-list.ts';
import { createElement, getElement } from './ui/dom.ts';
import { createAlert } from './ui/notices.ts';
import { mountTabs } from './ui/tabs.ts';

applyTheme(document.documentElement);

const [book, exotic] = [mountBookPanel(), mountExoticPanel()];
const tabs = mountTabs({
  fit: mountFitPanel(),
  history: mountHistoryPanel(() => series.listFits()),
  book: book.showFit,
  exotic: exotic.showFit,
});
const series = mountSeries({
  onSelect(entry) {
    getElement('introduction').hidden = entry !== undefined;
    showFitSummary(entry);
    tabs.show(entry?.fit);
  },
  onFitsChange: () => tabs.refresh('history', series.listFits().length > 1),
});
mountFileList({
  onSnapshots: series.setSnapshots,
  onNewFiles() {
    // Any figure loads the charting library, which is then ready when the worker has fitted.
    drawFigures(createElement('div'), [{ kind: 'table', title: '', columns: [], rows: [] }]);
    book.closeBook();
    exotic.resetTerms();
  },
});
mountModelForm(series.setModel).catch((problem) => getElement('model-form').append(createAlert(problem)));
