// Sheets as files, to carry between trays.
import { API, ask } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { Button, FileButton, Note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";

/**
 * A button that adds the sheets in a JSON or CSV file.
 * @param {{over?: Sheet}} props `over` is a sheet that the file replaces, once that is confirmed.
 */
export function ImportSheet({ over }) {
  // In a dialog, since one needs the message at hand while mending the file.
  const [said, say] = useState(/** @type {{title: string, content: Children} | null} */ (null));
  /** @param {Error} error */
  const refuse = (error) =>
    say({ title: "Nothing was imported", content: html`<${Note} tone="bad">${error.message}<//>` });

  /** @param {Blob} file */
  async function send(file) {
    /** @type {Schema<"Imported">} */
    const { name, sheets, unread } = await ask(
      "POST",
      `/sheets/import${over ? `?over=${over.id}` : ""}`,
      file,
    );
    const done = over
      ? `Replaced ${over.name}`
      : `Imported ${name}${sheets.length > 1 ? ` and ${sheets.length - 1} more` : ""}`;
    say(
      unread.length
        ? { title: done, content: unread.map((line) => html`<${Note} tone="warn">${line}<//>`) }
        : null,
    );
    toast(`${done}.`);
  }
  /** @param {Blob} file */
  async function confirm(file) {
    const { names } = await ask("POST", "/sheets/import/names", file);
    if (!over || names.length > 1) return send(file);
    const another = names[0] !== over.name;
    const content = html`<${Note} tone=${another ? "warn" : "info"}>
        That file holds ${names[0]}${another && `, not ${over.name}`}. All that is on this sheet gives way to it.
      <//>
      <div class="row">
        <${Button} kind="danger" onClick=${() => send(file).catch(refuse)}>Replace ${over.name}<//>
        <${Button} onClick=${() => say(null)}>Keep this sheet<//>
      </div>`;
    say({ title: `Replace ${over.name}?`, content });
  }
  return html`<${FileButton} accept=".json,.csv,.tsv,.txt,application/json,text/csv"
      onFile=${(/** @type {File} */ file) => (over ? confirm : send)(file).catch(refuse)}>
      ${over ? "Replace from a file" : "Import a file"}
    <//>
    ${said && html`<${Dialog} title=${said.title} onClose=${() => say(null)}>${said.content}<//>`}`;
}

/**
 * A link that saves the sheet as a JSON file.
 * @param {{sheet: Sheet}} props
 */
export const ExportSheet = ({ sheet }) =>
  html`<a class="button" href="${API}/sheets/${sheet.id}/export" download>Export as a file</a>`;
