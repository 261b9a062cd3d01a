// Errors and warnings. Their data says which options they name, so the form's labels can stand in for those names.
import type { Problem } from '../worker/worker.ts';
import { createElement } from './dom.ts';
import type { Field } from './form.ts';
import { formatCount } from './format.ts';

export function createAlert(problem: Problem, fields: readonly Field[] = []): HTMLElement {
  return createElement('p', { className: 'notice error', role: 'alert' }, ...formatProblem(problem, fields));
}

/** Nothing if there are no `warnings`. */
export function createWarnings(warnings: readonly Problem[], fields: readonly Field[] = []): HTMLElement[] {
  if (warnings.length === 0) return [];
  const items = warnings.map((warning) => createElement('li', {}, ...formatProblem(warning, fields)));
  const summary = createElement('summary', {}, formatCount(warnings.length, 'warning'));
  const isOpen = warnings.length <= 2;
  return [createElement('details', { className: 'notice', open: isOpen }, summary, createElement('ul', {}, ...items))];
}

function formatProblem(problem: Problem, fields: readonly Field[]): (Node | string)[] {
  const { message, advisedOptions = [], field, index, reason } = problem;
  const createLabel = (name: string): HTMLElement =>
    createElement('b', {}, fields.find((candidate) => candidate.name === name)?.label ?? name);
  if (field && reason) return [createLabel(field), index === undefined ? '' : `, item ${index + 1},`, ` ${reason}.`];
  let end = 0;
  const parts = advisedOptions.flatMap(({ name, offset }) => {
    const precedingText = message.slice(end, offset);
    end = offset + name.length;
    return [precedingText, createLabel(name)];
  });
  const isInForm = ({ name }: { name: string }): boolean => fields.some((item) => item.name.split('.')[0] === name);
  const remark = advisedOptions.every(isInForm) ? '' : ' (That option needs the library or the command line.)';
  return [...parts, message.slice(end), remark];
}
