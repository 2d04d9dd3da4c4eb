import { Icon } from "./icons.js";
import { html, useRef } from "./preact.js";
import { classes } from "./words.js";

/**
 * While the promise that `onClick` returns is pending, further taps are dropped.
 * `label` names a button that has only an icon.
 * @param {{kind?: string, icon?: string, label?: string, onClick?: () => unknown, children?: Children}} props
 */
export function Button({ kind, icon, label, onClick, children, ...rest }) {
  const busy = useRef(false);
  async function click() {
    if (busy.current) return;
    busy.current = true;
    try {
      await onClick?.();
    } finally {
      busy.current = false;
    }
  }
  return html`<button type="button" class=${classes("button", kind)} aria-label=${label} title=${label}
    onClick=${click} ...${rest}>${icon && html`<${Icon} name=${icon} />`}${children}</button>`;
}

/**
 * A button that is on or off. Unlike a Button, it drops no tap.
 * @param {{on?: boolean, onClick: () => unknown, children: Children}} props
 */
export const Chip = ({ on, children, ...rest }) =>
  html`<button type="button" class="button chip" aria-pressed=${!!on} ...${rest}>${children}</button>`;

/**
 * A button that picks a file. The same file can be picked again afterwards.
 * @param {{accept?: string, icon?: string, kind?: string, onFile: (file: File) => unknown, children: Children}} props
 */
export function FileButton({ accept, icon, kind, onFile, children }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  async function chosen({ currentTarget: input }) {
    if (input.files?.[0]) await onFile(input.files[0]);
    input.value = "";
  }
  return html`<label class=${classes("button", kind)}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
    <input class="unseen" type="file" accept=${accept} onChange=${chosen} />
  </label>`;
}

/**
 * A titled box, with an optional line `about` it.
 * @param {{title: string, about?: string, children: Children}} props
 */
export const Panel = ({ title, about, children }) =>
  html`<section class="panel">
    <h2>${title}</h2>${about && html`<p class="muted">${about}</p>`}${children}
  </section>`;

/**
 * What stands in place of a list that has nothing in it.
 * @param {{children: Children}} props
 */
export const Empty = ({ children }) => html`<p class="empty">${children}</p>`;

/**
 * A notice. Its `tone` is info, good, warn or bad.
 * @param {{tone?: string, children: Children}} props
 */
export const Note = ({ tone = "info", children }) => html`<div class="note ${tone}">${children}</div>`;
