// Each field saves by itself, so no form has a Save button.
import { Button } from "./controls.js";
import { html, useLayoutEffect, useState } from "./preact.js";

/** @typedef {{currentTarget: HTMLInputElement}} Typed */

/**
 * What is being typed or saved outlives a redraw. Once saved or refused, the table's value shows again.
 * @template T
 * @param {T} value
 * @param {(value: T) => unknown} onCommit
 * @returns {[T, (draft: T) => void, (draft: T) => Promise<void>]}
 */
export function useDraft(value, onCommit) {
  const [draft, setDraft] = useState(/** @type {{value: T, saved?: boolean} | null} */ (null));
  useLayoutEffect(() => setDraft((now) => (now?.saved || now?.value === value ? null : now)), [value]);
  /** @param {T} next */
  async function commit(next) {
    const mine = { value: next, saved: false };
    setDraft(mine);
    const drop = () => setDraft((now) => (now === mine ? null : now));
    if (!(await onCommit(next))) return drop();
    // The reply can come just before the stream's news of it.
    mine.saved = true;
    setTimeout(drop, 500);
  }
  return [draft ? draft.value : value, (next) => setDraft({ value: next }), commit];
}

/**
 * Text that is saved, trimmed, on Enter or on leaving it.
 * @param {{label: string, value?: string | number | null, hint?: string, onCommit: (text: string) => unknown}} props
 */
export function Field({ label, value, hint, onCommit, ...rest }) {
  const [text, type, commit] = useDraft(String(value ?? ""), onCommit);
  return html`<label class="field"><span>${label}</span>
    <input value=${text} autocomplete="off" ...${rest}
      onInput=${(/** @type {Typed} */ event) => type(event.currentTarget.value)}
      onChange=${(/** @type {Typed} */ event) => commit(event.currentTarget.value.trim())} />
    ${hint && html`<small>${hint}</small>`}
  </label>`;
}

/**
 * A drop-down list whose options' values may be of any type.
 * @param {{label: string, value: unknown, options: {value: any, label: string}[], onCommit: (value: any) => unknown}} props
 */
export function Select({ label, value, options, onCommit }) {
  const [shown, , commit] = useDraft(value, onCommit);
  return html`<label class="field"><span>${label}</span>
    <select value=${options.findIndex((option) => option.value === shown)}
      onChange=${(/** @type {Typed} */ event) => commit(options[+event.currentTarget.value].value)}>
      ${options.map((option, index) => html`<option value=${index}>${option.label}</option>`)}
    </select>
  </label>`;
}

/**
 * On or off. It takes `value` as well as `on`, so that it can be bound like other fields.
 * @param {{label: string, on?: boolean, value?: boolean, hint?: string, onCommit: (on: boolean) => unknown}} props
 */
export function Switch({ label, value, on = !!value, hint, onCommit }) {
  const [shown, , commit] = useDraft(on, onCommit);
  return html`<button type="button" class="switch" role="switch" aria-checked=${!!shown} onClick=${() => commit(!shown)}>
    <span>${label}${hint && html`<small>${hint}</small>`}</span><i />
  </button>`;
}

/**
 * A whole number that is typed, or stepped with two buttons.
 * @param {{label: string, value: number, least?: number, most?: number, onCommit: (value: number) => unknown}} props
 */
export function Stepper({ label, value, least = -Infinity, most = Infinity, onCommit }) {
  // An emptied one goes back to its value. Text that is no number goes to the table, which says what is wrong.
  const [text, type, commit] = useDraft(
    String(value),
    (typed) => typed && onCommit(/** @type {number} */ (/^[+-]?\d+$/.test(typed) ? +typed : typed)),
  );
  /** @param {number} by */
  const step = (by) => () => void commit(String((Number.parseInt(text, 10) || 0) + by));
  return html`<div class="field stepper"><span>${label}</span>
    <div>
      <${Button} icon="minus" label="${label}: less" disabled=${+text <= least} onClick=${step(-1)} />
      <input aria-label=${label} inputmode="numeric" value=${text}
        onInput=${(/** @type {Typed} */ event) => type(event.currentTarget.value)}
        onChange=${(/** @type {Typed} */ event) => commit(event.currentTarget.value.trim())} />
      <${Button} icon="plus" label="${label}: more" disabled=${+text >= most} onClick=${step(1)} />
    </div>
  </div>`;
}

/**
 * One line of text and its button. It empties once `onEnter` has succeeded.
 * @param {{label: string, verb?: string, onEnter: (text: string) => Promise<unknown>, children?: Children}} props
 */
export function Entry({ label, verb = "Add", onEnter, children, ...rest }) {
  const [text, setText] = useState("");
  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    setText("");
    if (text.trim() && !(await onEnter(text.trim()))) setText(text);
  }
  return html`<form class="entry" onSubmit=${submit}>
    <input aria-label=${label} placeholder=${label} value=${text} autocomplete="off" maxlength="80" ...${rest}
      onInput=${(/** @type {Typed} */ event) => setText(event.currentTarget.value)} />
    ${children}<button class="button">${verb}</button>
  </form>`;
}
