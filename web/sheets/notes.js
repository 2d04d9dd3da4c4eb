// Long text. What is typed stays on this device until the table has it, through a failure or a reload.
import { keep, kept } from "../link/storage.js";
import { Button } from "../ui/controls.js";
import { html, useEffect, useState } from "../ui/preact.js";

const LONGEST = 4000;

/** @typedef {{currentTarget: HTMLTextAreaElement}} Typed */

/**
 * A box for one of a sheet's long fields. It saves when it loses the focus.
 * @param {Pick<Form, "sheet" | "fields" | "set"> & {label: string, field: "notes" | "player_notes" | "gear", lines?: number}} props
 */
export function Notes({ sheet, fields, set, label, field, lines = 8 }) {
  const key = `draft ${fields.campaign} ${sheet.id} ${field}`;
  const stored = fields[field];
  const [draft, setDraft] = useState(() => kept(key));
  const [typing, setTyping] = useState(false);
  /** @param {string | null} text */
  function hold(text) {
    keep(key, text);
    setDraft(text);
  }
  useEffect(() => {
    if (draft === stored) hold(null);
  }, [draft, stored]);

  const text = draft ?? stored;
  const over = [...text].length - LONGEST;
  async function save() {
    if (draft !== null && over <= 0) await set({ [field]: draft });
    setTyping(false);
  }
  /** @param {Typed} event */
  function typed(event) {
    setTyping(true);
    hold(event.currentTarget.value);
  }
  return html`<label class="field"><span>${label}</span>
      <textarea rows=${lines} value=${text} onInput=${typed} onBlur=${() => typing && save()} />
    </label>
    ${
      draft !== null &&
      draft !== stored &&
      (over > 0 || !typing) &&
      html`<div class="note warn" role="status">
        <p>${over > 0 ? `Not saved: that is ${over.toLocaleString()} characters too long. Shorten it.` : "Not saved yet. It is kept on this device."}</p>
        ${over <= 0 && html`<${Button} onClick=${save}>Save<//>`}
        <${Button} kind="quiet" onClick=${() => hold(null)}>Go back to what is saved<//>
      </div>`
    }`;
}
