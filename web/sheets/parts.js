import { Button, Chip } from "../ui/controls.js";
import { html } from "../ui/preact.js";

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

/** @param {{label: string, options: Option[], onPick: (value: any) => unknown}} props */
export function Adder({ label, options, onPick }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  function picked({ currentTarget: select }) {
    onPick(options[select.selectedIndex - 1].value);
    select.selectedIndex = 0;
  }
  return html`<select aria-label=${label} onChange=${picked}>
    <option>${label}…</option>
    ${options.map(({ label, detail }) => html`<option>${label}${detail && detail.length < 40 && ` (${detail})`}</option>`)}
  </select>`;
}

/** @param {{label: string, options: Option[], value: unknown[], onCommit: (values: unknown[]) => unknown}} props */
export const Several = ({ label, options, value, onCommit }) =>
  html`<div class="row" role="group" aria-label=${label}>
    ${options.map((option) => {
      const others = value.filter((each) => each !== option.value);
      const on = others.length < value.length;
      return html`<${Chip} on=${on} onClick=${() => onCommit(on ? others : [...value, option.value])}>${option.label}<//>`;
    })}
  </div>`;

/**
 * A list whose items open to be changed. `form` draws one item's fields.
 * @template {{name: string}} T
 * @param {{value: T[], onCommit: (items: T[]) => unknown, brief: (item: T) => string,
 *   form: (item: T, change: (fields: object) => unknown) => Children}} props
 */
export const Items = ({ value: items, onCommit, brief, form }) =>
  html`<div class="list">
    ${items.map((item, at) => {
      /** @param {object} fields */
      function change(fields) {
        const kept = Object.entries({ ...item, ...fields }).filter(([, value]) => value !== null);
        return onCommit(
          items.map((each, index) => (index === at ? /** @type {T} */ (Object.fromEntries(kept)) : each)),
        );
      }
      return html`<details key="${at} of ${items.length}">
        <summary>${item.name} <span>${brief(item)}</span></summary>
        <div class="stack">
          ${form(item, change)}
          <${Button} kind="danger" onClick=${() => onCommit(items.filter((each) => each !== item))}>Remove ${item.name}<//>
        </div>
      </details>`;
    })}
  </div>`;
