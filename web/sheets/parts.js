import { Button, Chip } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { useDraft } from "../ui/fields.js";
import { html, useState } from "../ui/preact.js";

/**
 * Gives the props that tie any kind of field to one key of `values`. Emptied text takes its default.
 * @template {object} T
 * @param {T} values
 * @param {(change: object) => unknown} set
 */
export const binder = (values, set) => (/** @type {keyof T} */ key) => ({
  value: values[key],
  onCommit: (/** @type {unknown} */ value) => set({ [key]: value === "" ? null : value }),
});

/** @typedef {{label: string, options: Option[], onPick: (value: any) => unknown}} Picking */

/**
 * A drop-down list that hands on what is picked, and then shows its label again.
 * @param {Picking} props
 */
export function Adder({ label, options, onPick }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  function picked({ currentTarget: select }) {
    onPick(options[select.selectedIndex - 1].value);
    select.selectedIndex = 0;
  }
  return html`<select aria-label=${label} onChange=${picked}>
    <option>${label}…</option>
    ${options.map(({ label, detail }) => html`<option>${label}${detail && ` (${detail})`}</option>`)}
  </select>`;
}

/**
 * Like an Adder, for things that each need a line to say what they do.
 * @param {Picking} props
 */
export function Chooser({ label, options, onPick }) {
  const [wanted, want] = useState(/** @type {string | null} */ (null));
  const found = options.filter((each) =>
    `${each.label} ${each.detail}`.toLowerCase().includes(wanted?.trim().toLowerCase() ?? ""),
  );
  /** @param {Option} option */
  const pick = (option) => async () => (await onPick(option.value)) && want(null);
  return html`<${Button} icon="plus" onClick=${() => want("")}>${label}<//>
    ${
      wanted !== null &&
      html`<${Dialog} title=${label} onClose=${() => want(null)}>
        <input type="search" aria-label="Find" placeholder="Find by name or effect" value=${wanted}
          onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => want(event.currentTarget.value)} />
        <div class="explained">
          ${found.map((each) => html`<${Button} key=${each.value} onClick=${pick(each)}>${each.label} <small>${each.detail}</small><//>`)}
        </div>
      <//>`
    }`;
}

/**
 * A second tap builds on the first, even before the table has answered it.
 * @param {{label: string, options: Option[], value: unknown[], onCommit: (values: unknown[]) => unknown}} props
 */
export function Several({ label, options, value, onCommit }) {
  const [shown, , commit] = useDraft(JSON.stringify(value), (next) => onCommit(JSON.parse(next)));
  /** @type {unknown[]} */
  const chosen = JSON.parse(shown);
  return html`<div class="row" role="group" aria-label=${label}>
    ${options.map((option) => {
      const others = chosen.filter((each) => each !== option.value);
      const on = others.length < chosen.length;
      const toggle = () => commit(JSON.stringify(on ? others : [...chosen, option.value]));
      return html`<${Chip} key=${option.value} on=${on} onClick=${toggle}>${option.label}<//>`;
    })}
  </div>`;
}

/**
 * A list of names or codes, each a tap from being taken off.
 * @param {{list: SheetList<string>, options: Option[]}} props
 */
export const Removable = ({ list, options }) =>
  list.items.map((value, at) => {
    const name = options.find((option) => option.value === value)?.label ?? value;
    return html`<${Button} icon="close" label="Remove ${name}" onClick=${() => list.remove(at, value)}>${name}<//>`;
  });

/**
 * A list whose items open to be changed. `form` draws one item's fields.
 * @template {{name: string}} T
 * @param {{list: SheetList<T>, brief: (item: T, at: number) => string,
 *   form: (item: T, change: (fields: object) => unknown) => Children}} props
 */
export const Items = ({ list, brief, form }) =>
  html`<div class="list items">
    ${list.items.map(
      (item, at) => html`<details key="${at} of ${list.items.length}">
        <summary>${item.name} <span>${brief(item, at)}</span></summary>
        <div class="stack">
          ${form(item, (fields) => list.change(at, fields))}
          <${Button} kind="danger" onClick=${() => list.remove(at, item.name)}>Remove ${item.name}<//>
        </div>
      </details>`,
    )}
  </div>`;
