import { API, ask } from "../link/api.js";
import { Button, FileButton, Note, Panel } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";
import { counted } from "./shared.js";

/** @param {{view: View}} props */
export default function Backup({ view }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [news, setNews] = useState({ tone: "", text: "" });

  /** @param {File} chosen */
  async function restore(chosen) {
    setFile(null);
    setNews({ tone: "info", text: `Checking ${chosen.name}. A large backup takes a few minutes.` });
    try {
      const { campaign, sheets, rolls, photos } = await ask("POST", "/backup", chosen);
      const counts = `${counted(sheets, "sheet")}, ${counted(rolls, "roll")} and ${counted(photos, "photo")}`;
      setNews({ tone: "good", text: `Restored ${campaign}, with ${counts}.` });
    } catch (error) {
      setNews({ tone: "bad", text: /** @type {Error} */ (error).message });
    }
  }

  return html`<div class="pair">
      <${Panel} title="Save a backup"
        about="One file with every campaign, its secrets, the photos and the set-up. Play can go on meanwhile.">
        <div class="row"><a class="button primary" href="${API}/backup" download>Download a backup</a></div>
        <small class="muted">Seats, the Discord address and the MQTT password are left out. For rolls in a spreadsheet, use <a href="#/history">History</a>.</small>
      <//>
      <${Panel} title="Restore a backup"
        about="Replaces every campaign on this tray. The file is checked before anything changes.">
        <div class="row">
          ${news.tone !== "info" && html`<${FileButton} accept=".zip,application/zip" onFile=${setFile}>Choose a backup<//>`}
        </div>
        <div role="status">${news.text && html`<${Note} tone=${news.tone}>${news.text}<//>`}</div>
      <//>
    </div>
    ${
      file &&
      html`<${Dialog} title="Replace everything?" onClose=${() => setFile(null)}>
        <p>${file.name} takes the place of ${view.campaign.name} and every other campaign here.</p>
        <p class="muted">What it replaces is kept as before-restore.zip in the tray’s data folder.</p>
        <div class="row">
          <${Button} kind="danger" onClick=${() => restore(file)}>Restore<//>
          <${Button} onClick=${() => setFile(null)}>Keep this game<//>
        </div>
      <//>`
    }`;
}
