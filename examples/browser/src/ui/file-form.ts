// The options with which a file is read. Those that an error asks for come first.
import { runTask } from '../worker/client.ts';
import type { Problem } from '../worker/worker.ts';
import { createElement } from './dom.ts';
import { createFields, type Field, markInvalidField, readTexts } from './form.ts';

export interface FileFormOptions {
  readonly file: File;
  readonly fields: readonly Field[];
  /** What the user entered before, by field name. */
  readonly texts: Readonly<Record<string, string>>;
  readonly problem?: Problem;
  /** The number of leading fields that are always shown. */
  readonly primaryFieldCount: number;
  /** The submit buttons, by label. */
  readonly actions: Readonly<Record<string, (texts: Record<string, string>) => void>>;
}

let nextListId = 0;

/** A field of the option `columns`. */
export function describeColumnField(key: string, inferredName?: string): Field {
  const parse = (text: string): string => (text === '-' ? '' : text);
  return { name: `columns.${key}`, label: `${key} column`, placeholder: inferredName, parse };
}

export function createFileForm(options: FileFormOptions): HTMLFormElement {
  const { file, texts, problem, primaryFieldCount, actions } = options;
  const advice = problem?.advisedOptions ?? [];
  const advisedNames = advice.flatMap(({ name, keys }) => keys?.map((key) => `${name}.${key}`) ?? name);
  const fields = options.fields.map((field): Field => {
    const choices = advice.find(({ name }) => name === field.name)?.choices;
    const isAdvised = advisedNames.includes(field.name);
    return { ...field, isAdvised, value: texts[field.name], ...(choices && { choices: ['', ...choices] }) };
  });
  const {
    advised = [],
    primary = [],
    columns = [],
    others = [],
  } = Object.groupBy(fields, ({ name, value, isAdvised }, index) => {
    if (isAdvised || name === problem?.field) return 'advised';
    if (index < primaryFieldCount || value) return 'primary';
    return name.startsWith('columns.') ? 'columns' : 'others';
  });
  const createGroup = (title: string, open: boolean, ...children: HTMLElement[]): HTMLDetailsElement =>
    createElement('details', { open }, createElement('summary', {}, title), ...children);
  const columnHint = createElement('p', { className: 'hint' }, "The column's name in the file, or - for no column.");
  const preview = createElement('div', { className: 'preview', tabIndex: 0 });
  const columnNames = createElement('datalist', { id: `column-names-${nextListId++}` });
  const buttons = Object.keys(actions).map((label, index) =>
    createElement('button', { value: label, className: index === 0 ? 'primary' : '' }, label),
  );
  const form = createElement(
    'form',
    { ariaLabel: `Options of ${file.name}` },
    createFields([...advised, ...primary]),
    createGroup('Columns', advisedNames.includes('columns'), columnHint, createFields(columns), columnNames),
    createGroup('More options', false, createFields(others)),
    createGroup('Start of the file', problem !== undefined, preview),
    ...buttons,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    actions[(event.submitter as HTMLButtonElement).value](readTexts(form));
  };
  for (const input of form.querySelectorAll('[name^="columns."]')) input.setAttribute('list', columnNames.id);
  markInvalidField(form, problem);
  runTask('quotes', 'previewFile', file).then(
    ({ tables, names }) => {
      preview.append(...tables.map(({ name, rows }) => createTable(name, rows)));
      columnNames.append(...names.map((name) => new Option(name)));
    },
    () => preview.append('It has no readable table.'),
  );
  return form;
}

function createTable(caption = '', rows: readonly (readonly string[])[]): HTMLElement {
  const createRow = (cells: readonly string[]): HTMLElement =>
    createElement('tr', {}, ...cells.map((cell) => createElement('td', {}, cell)));
  return createElement('table', {}, createElement('caption', {}, caption), ...rows.map(createRow));
}
