export function getElement<Kind extends HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

/** Strings among the children become text nodes, so a user's text is never parsed as markup. */
export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export type Tile = readonly [label: string, value: string, note?: string];

/** Fills a `<dl class="tiles">`. */
export function showTiles(list: HTMLElement, tiles: readonly Tile[]): void {
  const createTile = ([label, value, note = '']: Tile): HTMLElement =>
    createElement(
      'div',
      {},
      createElement('dt', {}, label),
      createElement('dd', {}, value),
      createElement('dd', { className: 'hint' }, note),
    );
  list.replaceChildren(...tiles.map(createTile));
}

export function downloadFile(file: File): void {
  const href = URL.createObjectURL(file);
  createElement('a', { href, download: file.name }).click();
  // Some browsers read the URL only after the user has chosen a destination.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `onFiles` with the files that are dropped on `target`, or chosen in `input`, which `button` opens. */
export function acceptFiles(
  { target, button, input }: { target: HTMLElement; button: HTMLElement; input: HTMLInputElement },
  onFiles: (files: File[]) => void,
): void {
  button.onclick = () => input.click();
  input.onchange = () => {
    if (input.files?.length) onFiles([...input.files]);
    // So that the same file can be chosen again once it has been corrected.
    input.value = '';
  };
  target.ondragover = (event) => event.preventDefault();
  target.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    onFiles([...event.dataTransfer.files]);
  };
}
