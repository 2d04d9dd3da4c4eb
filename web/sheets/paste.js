// Stat blocks pasted from a book, with a preview of what is understood of them.

import { game } from "../games/current.js";
import { ask, attempt } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { Button, Note, Panel } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Field, Select, Stepper } from "../ui/fields.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { counted, inOrdinaryCase } from "../ui/words.js";

const TYPING_PAUSE_MS = 250;
const KINDS = [
  { value: "character", label: "Character" },
  { value: "npc", label: "NPC" },
];

/** @typedef {Schema<"PastePreview"> & {text: string, error?: string}} Preview */
/** @typedef {{currentTarget: HTMLTextAreaElement}} Typed */

/** @param {Schema<"SheetPreview">} found */
const withOrdinaryName = (found) => ({
  ...found,
  sheet: { ...found.sheet, name: inOrdinaryCase(found.sheet.name) },
});

/**
 * The latest preview. Its `text` lags behind what is typed.
 * @param {string} text
 */
function usePreview(text) {
  const [preview, setPreview] = useState(/** @type {Preview} */ ({ text: "", sheets: [], unread: [] }));
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(async () => {
      const nothing = { sheets: [], unread: [] };
      const asking = text.trim() ? ask("POST", "/sheets/preview", { text }) : Promise.resolve(nothing);
      const found = await asking.catch((error) => ({ ...nothing, error: error.message }));
      if (wanted) setPreview({ ...found, sheets: found.sheets.map(withOrdinaryName), text });
    }, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text]);
  return preview;
}

/** @param {{text: string, onText: (text: string) => void}} props */
function Box({ text, onText }) {
  /** @param {Typed & {inputType: string}} event */
  function typed({ currentTarget: { value, selectionEnd }, inputType }) {
    // The next block that is pasted must not run on from this one's last line.
    onText(inputType === "insertFromPaste" && selectionEnd === value.length ? `${value}\n` : value);
  }
  return html`<textarea aria-label="Stat blocks" rows="3" spellcheck=${false} value=${text} onInput=${typed}
    placeholder="Paste one or several, as they come out of the PDF" />`;
}

/** @param {{found: Schema<"SheetPreview">}} props */
function Understood({ found: { sheet, summary, noted, doubts } }) {
  const figures = [...game().traits(sheet), ...summary.figures].map((figure) => figure.join("\u00a0"));
  return html`<p>${figures.join(" · ")}</p>
    <p>${game().gear(sheet).join(" · ")}</p>
    <dl class="abilities">
      ${summary.abilities.map(([name, does]) => html`<dt>${name} </dt><dd>${does}</dd>`)}
      ${noted.map((name) => html`<dt>${name} </dt><dd>Kept as a note</dd>`)}
    </dl>
    ${doubts.length > 0 && html`<${Note} tone="warn">${doubts.join(" ")}<//>`}`;
}

/** @param {{preview: Preview}} props */
const NotUnderstood = ({ preview: { error, unread } }) =>
  error
    ? html`<${Note} tone="bad">${error}<//>`
    : unread.length > 0 &&
      html`<section class="unread" aria-label="Not understood">
        <h3>Not understood</h3>
        <ul>${unread.map((line) => html`<li>${line}</li>`)}</ul>
      </section>`;

/** @param {{found: Schema<"SheetPreview">, change: object | null, onChange: (change: object | null) => unknown}} props */
function Previewed({ found, change, onChange }) {
  const { name, kind, count } = { ...found.sheet, ...change };
  /** @param {string} field */
  const set = (field) => (/** @type {unknown} */ value) => value && onChange({ ...change, [field]: value });
  if (!change)
    return html`<li class="item"><p>${name}</p><${Button} onClick=${() => onChange({})}>Put back<//></li>`;
  return html`<li class="stack" aria-label=${found.sheet.name}>
    <div class="previewed-head">
      <${Field} label="Name" value=${name} maxlength="80" onCommit=${set("name")} />
      ${kind !== "vehicle" && html`<${Select} label="As" value=${kind} options=${KINDS} onCommit=${set("kind")} />`}
      <${Button} kind="quiet" icon="close" label="Leave out ${name}" onClick=${() => onChange(null)} />
    </div>
    ${kind === "npc" && html`<${Stepper} label="How many" least=${1} value=${count} onCommit=${set("count")} />`}
    <${Understood} found=${found} />
  </li>`;
}

/** The GM's panel that previews pasted stat blocks, and adds them as one step. */
export function PasteBlocks() {
  const [text, setText] = useState("");
  const preview = usePreview(text);
  // By each block's own name and place among its namesakes, so that they outlive a change to the text.
  const [changed, setChanged] = useState(/** @type {Record<string, object | null>} */ ({}));
  const names = preview.sheets.map((each) => each.sheet.name);
  const keys = names.map(
    (name, at) => `${name} ${names.slice(0, at).filter((each) => each === name).length}`,
  );
  const changes = keys.map((key, at) =>
    changed[key] === null ? null : { name: names[at], ...changed[key] },
  );
  const kept = changes.filter(Boolean).length;
  const sheets = counted(kept, "sheet");

  async function add() {
    if (!(await attempt("POST", "/sheets/paste", { text, changes }))) return;
    toast(`Added ${sheets}.`);
    setText("");
    setChanged({});
  }
  /** @param {string} key */
  const change = (key) => (/** @type {object | null} */ fields) =>
    setChanged((now) => ({ ...now, [key]: fields })) ?? true;
  return html`<${Panel} title="Paste stat blocks">
    <div class="pasting">
      <${Box} text=${text} onText=${setText} />
      ${text && html`<${Button} kind="primary" disabled=${!kept || preview.text !== text} onClick=${add}>Add ${sheets}<//>`}
    </div>
    ${
      text &&
      html`<${NotUnderstood} preview=${preview} />
        <ul class="previews" aria-label="Understood">
          ${preview.sheets.map((found, at) => html`<${Previewed} key=${keys[at]} found=${found} change=${changes[at]} onChange=${change(keys[at])} />`)}
        </ul>`
    }
  <//>`;
}

/**
 * Fills a sheet in from one block, such as an archetype. Its name and its kind stay.
 * @param {Pick<Form, "fields" | "set"> & {may: (field: string) => boolean}} props
 */
export function FromABlock({ fields, set, may }) {
  const [text, setText] = useState(/** @type {string | null} */ (null));
  const preview = usePreview(text ?? "");
  const [found] = preview.sheets;
  async function use() {
    const { name, kind, notes, ...printed } = found.fields;
    const given = Object.entries(printed)
      .filter(([field]) => may(field))
      .map(([field, value]) => [field, inPlaceOf(/** @type {any} */ (fields)[field], value)]);
    // The words of its abilities join the notes that are there.
    const own = may("notes") ? "notes" : "player_notes";
    if (notes && !fields[own].includes(`${notes}`)) given.push([own, `${fields[own]}\n${notes}`.trim()]);
    if (await set(Object.fromEntries(given))) setText(null);
  }
  return html`<${Button} onClick=${() => setText("")}>Start from a stat block<//>
    ${
      text !== null &&
      html`<${Dialog} title="Start from a stat block" onClose=${() => setText(null)}>
        <p class="muted">Its codes and gear take the place of those on this sheet.</p>
        <${Box} text=${text} onText=${setText} />
        <${NotUnderstood} preview=${preview} />
        ${found && html`<${Understood} found=${found} /><${Button} kind="primary" onClick=${use}>Use ${found.sheet.name}<//>`}
      <//>`
    }`;
}

/**
 * An edit merges objects, so the old one's keys have to be cleared.
 * @param {object | null} old
 * @param {unknown} value
 */
const inPlaceOf = (old, value) =>
  value?.constructor === Object
    ? { ...Object.fromEntries(Object.keys(old ?? {}).map((key) => [key, null])), ...value }
    : value;
