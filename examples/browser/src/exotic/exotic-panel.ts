// A product's terms, and its price under the selected fit.
import type { Product } from '@surr/pricing';
import { drawFigures, formatNumber } from '@surr/report';
import type { FitSummary } from '../fit/tasks.ts';
import { Activity } from '../ui/activity.ts';
import { getElement, showTiles, type Tile } from '../ui/dom.ts';
import { createFields, type Field, markInvalidField, parseFields, parseNumber, readTexts } from '../ui/form.ts';
import { formatElapsedTime } from '../ui/format.ts';
import { createWarnings } from '../ui/notices.ts';
import type { Panel } from '../ui/tabs.ts';
import { runTask } from '../worker/client.ts';
import type { TaskContext } from '../worker/worker.ts';
import { listProductForms } from './products.ts';
import type { PricingOptions, ProductReport } from './tasks.ts';

const OPTION_FIELDS: readonly Field[] = [
  {
    name: 'tolerance',
    label: 'Tolerance',
    placeholder: '0.01%',
    hint: 'RMS error, of the spot or the notional',
    parse: parseNumber,
  },
  {
    name: 'hasRisk',
    label: 'Compute',
    choices: ['Price and risk', 'Price only'],
    parse: (text) => text !== 'Price only',
  },
];
const METHOD_NAMES: Readonly<Record<ProductReport['result']['method'], string>> = {
  closedForm: 'Closed form',
  cos: 'COS',
  finiteDifference: 'PDE',
  regression: 'Regression',
  monteCarlo: 'Monte Carlo',
  impliedVol: 'Implied vol',
  known: 'Already fixed',
};

/** The terms are kept for other days and models of the same underlying, until `resetTerms`. */
export function mountExoticPanel(): { showFit: Panel<FitSummary>; resetTerms(): void } {
  const activity = new Activity(getElement('product-status'));
  const [form, kind] = [getElement<HTMLFormElement>('product-form'), getElement<HTMLSelectElement>('product-kind')];
  let fit: FitSummary;
  let termsUnderlying: string | undefined;
  let termFields: readonly Field[] = [];

  function showTerms(): void {
    const forms = listProductForms(fit.spot);
    if (kind.length === 0) kind.append(...Object.entries(forms).map(([value, { label }]) => new Option(label, value)));
    const { description, fields } = forms[kind.value as keyof typeof forms];
    [termsUnderlying, termFields] = [fit.underlying, fields];
    getElement('product-description').textContent = description;
    getElement('product-fields').replaceChildren(createFields([...fields, ...OPTION_FIELDS]));
  }

  function clearResult(): void {
    activity.clear();
    showReport(undefined);
    markInvalidField(form);
  }

  async function priceProduct(context: TaskContext): Promise<string> {
    const [startTime, texts] = [performance.now(), readTexts(form)];
    const product = { kind: kind.value, ...parseFields<object>(termFields, texts) } as Product;
    const options = parseFields<PricingOptions>(OPTION_FIELDS, texts);
    const report = await runTask('exotic', 'priceProduct', { id: fit.id, product, options }, context);
    const outcome = `Priced in ${formatElapsedTime(startTime)}.`;
    await showReport(report);
    return outcome;
  }

  kind.onchange = showTerms;
  // A price is never shown beside other terms than its own.
  form.oninput = clearResult;
  form.onsubmit = async (event) => {
    event.preventDefault();
    clearResult();
    markInvalidField(form, await activity.run('Pricing…', priceProduct, [...termFields, ...OPTION_FIELDS]));
  };
  return {
    resetTerms() {
      termsUnderlying = undefined;
    },
    showFit(newFit) {
      clearResult();
      if (!newFit) return;
      fit = newFit;
      if (fit.underlying !== termsUnderlying) showTerms();
    },
  };
}

function showReport(report: ProductReport | undefined): Promise<void> {
  const messages = [
    report?.result.converged === false && 'The error is above the tolerance, at the limit on work.',
    report?.result.extrapolated && 'The last observation lies outside the fitted expiries.',
  ];
  const warnings = messages.flatMap((message) => (message ? { message } : []));
  getElement('product-warnings').replaceChildren(...createWarnings(warnings));
  showTiles(getElement('product-summary'), report ? listTiles(report) : []);
  return drawFigures(getElement('product-figures'), report?.figures ?? []);
}

function listTiles({ result: { price, stdError, bias, method } }: ProductReport): Tile[] {
  return [
    ['Price', formatNumber(price, 6)],
    ['Standard error', formatNumber(stdError, 2), 'of the simulation'],
    ['Bias', formatNumber(bias, 2), 'of the time steps or the grid'],
    ['Method', METHOD_NAMES[method]],
  ];
}
