// Forms from a list of fields. The libraries check the values, and their errors name the field at fault.
import type { Problem } from '../worker/worker.ts';
import { createElement } from './dom.ts';

export interface Field {
  /** The option as the library spells it. A nested one is a path, such as `columns.strike`. */
  readonly name: string;
  readonly label: string;
  readonly hint?: string;
  /** The initial text. A field that is left empty is omitted from the options. */
  readonly value?: string;
  /** What applies if the field is left empty. */
  readonly placeholder?: string;
  /** Makes it a `<select>`. */
  readonly choices?: readonly string[];
  /** An error asks for it. */
  readonly isAdvised?: boolean;
  /** Converts the text. By default the text is the value. */
  readonly parse?: (text: string) => unknown;
}

/** `5%` is 0.05. Text that is not a number is returned as it is, for the library to accept as a date or to refuse. */
export function parseNumber(text: string): number | string {
  const value = text.endsWith('%') ? Number.parseFloat(`${text.slice(0, -1).trim()}e-2`) : Number(text);
  return /^[+-]?[\d.]+(e[+-]?\d+|\s*%)?$/i.test(text) && !Number.isNaN(value) ? value : text;
}

export function splitList(text: string): string[] {
  return text.split(/[,;]/).map((item) => item.trim());
}

export function createFields(fields: readonly Field[]): HTMLElement {
  return createElement('div', { className: 'fields' }, ...fields.map(createField));
}

function createField({ name, label, hint = '', value = '', placeholder = '', choices, isAdvised }: Field): HTMLElement {
  const control = choices
    ? createElement('select', {}, ...choices.map((choice) => new Option(choice || placeholder, choice)))
    : createElement('input', { placeholder, autocomplete: 'off', autocapitalize: 'off', spellcheck: false });
  Object.assign(control, { name, value: value || (choices?.[0] ?? ''), ariaLabel: label, ariaDescription: hint });
  return createElement(
    'label',
    { className: isAdvised ? 'field advised' : 'field' },
    label,
    control,
    createElement('small', {}, hint),
  );
}

/** The text of each control, by name. */
export function readTexts(form: HTMLFormElement): Record<string, string> {
  return Object.fromEntries([...new FormData(form)].map(([name, text]) => [name, String(text).trim()]));
}

/** The options object that the texts of `fields` define. */
export function parseFields<Options>(fields: readonly Field[], texts: Readonly<Record<string, string>>): Options {
  const options: Record<string, unknown> = {};
  for (const { name, parse = String } of fields.filter((field) => texts[field.name])) {
    const [option, key] = name.split('.');
    const value = parse(texts[name]);
    options[option] = key ? { ...(options[option] as object), [key]: value } : value;
  }
  return options as Options;
}

/** Marks the control that an input error names, and unmarks the others. */
export function markInvalidField(form: HTMLFormElement, problem?: Problem): void {
  for (const control of form.querySelectorAll<HTMLInputElement>('[name]')) {
    control.ariaInvalid = String(control.name === problem?.field);
  }
}
