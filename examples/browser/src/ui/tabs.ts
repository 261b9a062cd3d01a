import { getElement } from './dom.ts';

/** Shows a value in a tab's panel, or clears the panel if there is none. */
export type Panel<Value> = (value: Value | undefined) => void;

export interface Tabs<Value> {
  /** The selected panel shows it now, and each other one when it is selected. */
  show(value: Value | undefined): void;
  /** Shows the value again in one panel, whose other inputs have changed. A tab that is not available is hidden. */
  refresh(id: string, isAvailable: boolean): void;
}

/** `panels` are by the id of their element. The button of each has that id with `-tab`. */
export function mountTabs<Value>(panels: Readonly<Record<string, Panel<Value>>>): Tabs<Value> {
  const ids = Object.keys(panels);
  const getTab = (id: string): HTMLElement => getElement(`${id}-tab`);
  const shownValues = new Map<string, Value | undefined>();
  let [selectedId] = ids;
  let value: Value | undefined;

  function updatePanels(): void {
    for (const id of ids) {
      const isSelected = id === selectedId;
      Object.assign(getTab(id), { ariaSelected: String(isSelected), tabIndex: isSelected ? 0 : -1 });
      getElement(id).hidden = !isSelected;
      const expected = isSelected || shownValues.get(id) === value ? value : undefined;
      if (shownValues.get(id) !== expected) panels[id](expected);
      shownValues.set(id, expected);
    }
  }

  function selectTab(id: string): void {
    selectedId = id;
    updatePanels();
    getTab(id).focus();
  }

  for (const id of ids) {
    getTab(id).onclick = () => selectTab(id);
    getTab(id).onkeydown = ({ key }) => {
      const visibleIds = ids.filter((other) => !getTab(other).hidden);
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (step) selectTab(visibleIds.at((visibleIds.indexOf(id) + step) % visibleIds.length) as string);
    };
  }
  return {
    show(nextValue) {
      value = nextValue;
      updatePanels();
    },
    refresh(id, isAvailable) {
      getTab(id).hidden = !isAvailable;
      if (!isAvailable && id === selectedId) [selectedId] = ids;
      panels[id](undefined);
      shownValues.delete(id);
      updatePanels();
    },
  };
}
