// Sheets as files, to carry between trays.
import { API, ask } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { FileButton, Note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";

/** @param {{over?: number}} props `over` is a sheet that the file replaces. */
export function ImportSheet({ over }) {
  // In a dialog, since one needs the message at hand while mending the file.
  const [refusal, refuse] = useState("");
  const send = (/** @type {File} */ file) =>
    ask("POST", `/sheets/import${over ? `?over=${over}` : ""}`, file).then(
      ({ name }) => toast(`${over ? "Replaced" : "Imported"} ${name}.`),
      (error) => refuse(error.message),
    );
  return html`<${FileButton} accept=".json,.txt,application/json" onFile=${send}>
      ${over ? "Replace from a file" : "Import a file"}
    <//>
    ${
      refusal &&
      html`<${Dialog} title="Nothing was imported" onClose=${() => refuse("")}><${Note} tone="bad">${refusal}<//><//>`
    }`;
}

/** @param {{sheet: Sheet}} props */
export const ExportSheet = ({ sheet }) =>
  html`<a class="button" href="${API}/sheets/${sheet.id}/export" download>Export as a file</a>`;
