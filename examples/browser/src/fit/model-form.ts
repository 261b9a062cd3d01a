// The choice of model. Its options come from the catalog.
import { createElement, getElement } from '../ui/dom.ts';
import { createFields, type Field, parseFields, parseNumber, readTexts, splitList } from '../ui/form.ts';
import { runTask } from '../worker/client.ts';
import type { ModelChoice } from './tasks.ts';

const DEFAULT_MODEL = 'bergomi';
const LEVERAGE_SUFFIX = ' with leverage';

const parseNumbers = (text: string): unknown => splitList(text).map(parseNumber);

const SELECTION_FIELDS: readonly Field[] = [
  {
    name: 'expiries',
    label: 'Expiries',
    placeholder: '1, 2, 3, 6, 9, 12',
    hint: 'Months, dates, or all',
    parse: (text) => (text === 'all' ? text : parseNumbers(text)),
  },
  {
    name: 'deviations',
    label: 'Deviations',
    placeholder: '-3, 1.5',
    hint: 'The range of strikes',
    parse: parseNumbers,
  },
  { name: 'weighting', label: 'Weighting', choices: ['equal', 'spread', 'vega'] },
];
const LEVERAGE_FIELDS: readonly Field[] = [
  { name: 'horizon', label: 'Horizon', placeholder: '2', hint: 'Years that a product may last', parse: parseNumber },
  { name: 'mixing', label: 'Mixing', placeholder: '1', hint: '0 is local vol, 1 the model', parse: parseNumber },
];

export const MODEL_FIELDS: readonly Field[] = [...SELECTION_FIELDS, ...LEVERAGE_FIELDS];

/** Calls `onChange` with the initial choice, and then with each new one. */
export async function mountModelForm(onChange: (choice: ModelChoice) => void): Promise<void> {
  const [form, select] = [getElement<HTMLFormElement>('model-form'), getElement<HTMLSelectElement>('model')];
  const createOption = (text: string, title = ''): HTMLOptionElement =>
    createElement('option', { title, selected: text === DEFAULT_MODEL }, text);
  const createGroup = (label: string, options: HTMLOptionElement[]): HTMLElement =>
    createElement('optgroup', { label }, ...options);

  onChange({ model: DEFAULT_MODEL });
  const models = await runTask('fit', 'listVolModels', undefined);
  const leverageModels = models.filter(({ takesLeverage }) => takesLeverage);
  select.append(
    createGroup('Surface', [createOption('local-vol', 'a surface inside the spread, with no arbitrage')]),
    createGroup(
      'Stochastic vol',
      models.map(({ name, description }) => createOption(name, description)),
    ),
    createGroup(
      'Stochastic-local vol',
      leverageModels.map(({ name }) => createOption(name + LEVERAGE_SUFFIX, `${name}, made to reprice the surface`)),
    ),
  );
  getElement('selection-fields').append(createFields(SELECTION_FIELDS));
  getElement('leverage-fields').append(createFields(LEVERAGE_FIELDS));

  const showDescription = (): void => {
    getElement('model-description').textContent = select.selectedOptions[0].title;
  };
  showDescription();
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = () => {
    const hasLeverage = select.value.endsWith(LEVERAGE_SUFFIX);
    showDescription();
    getElement('selection-fields').hidden = select.value === 'local-vol';
    getElement('leverage-fields').hidden = !hasLeverage;
    onChange({
      model: select.value.replace(LEVERAGE_SUFFIX, '') as ModelChoice['model'],
      selection: parseFields(SELECTION_FIELDS, readTexts(form)),
      leverage: hasLeverage ? parseFields(LEVERAGE_FIELDS, readTexts(form)) : undefined,
    });
  };
}
