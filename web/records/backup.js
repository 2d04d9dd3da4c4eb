import { API, ask, attempt, useFetched } from "../link/api.js";
import { AskFirst } from "../ui/confirm.js";
import { Button, Empty, FileButton, Note, Panel } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useRef, useState } from "../ui/preact.js";
import { counted, moment } from "../ui/words.js";

// A request that carries a file has no time limit, and a check or a restore may take minutes.
const NO_FILE = new Blob([]);

/** @param {{sheets: number, rolls: number, photos?: number | null}} counts */
const inWords = ({ sheets, rolls, photos }) =>
  typeof photos === "number"
    ? `${counted(sheets, "sheet")}, ${counted(rolls, "roll")} and ${counted(photos, "photo")}`
    : `${counted(sheets, "sheet")} and ${counted(rolls, "roll")}`;

/** @param {{view: View}} props */
export default function Backup({ view }) {
  const { data, reload } = useFetched(
    "/backups",
    view.backups?.latest,
    view.backups?.problem,
    view.storage.notice,
  );
  /** @type {Schema<"KeptBackups">} */
  const { kept, offered } = data ?? { kept: [], offered: null };
  const [checked, setChecked] = useState(/** @type {Schema<"CheckedBackup"> | null} */ (null));
  const [news, setNews] = useState({ tone: "", text: "" });
  const status = useRef(/** @type {HTMLElement | null} */ (null));
  const busy = news.tone === "info";

  /**
   * @param {string} doing
   * @param {() => Promise<string>} work Gives what to say afterwards.
   */
  async function slowly(doing, work) {
    setNews({ tone: "info", text: `${doing} A large backup takes a few minutes.` });
    status.current?.scrollIntoView({ block: "nearest" });
    await work().then(
      (text) => setNews({ tone: "good", text }),
      (error) => setNews({ tone: "bad", text: error.message }),
    );
    reload();
  }
  /**
   * @param {Blob} file
   * @param {string} query
   */
  const check = (file, query = "") =>
    slowly("Checking it.", async () => {
      setChecked(await ask("POST", `/restore${query}`, file));
      return "";
    });
  const checkKept = (/** @type {string} */ id) => check(NO_FILE, `?kept=${encodeURIComponent(id)}`);
  const restore = () =>
    slowly("Restoring it.", async () => {
      setChecked(null);
      const restored = await ask("POST", `/restore/${checked?.ticket}`, NO_FILE);
      return `Restored ${restored.campaign}, with ${inWords(restored)}.`;
    });
  function cancel() {
    setChecked(null);
    attempt("DELETE", "/restore");
  }

  /** @param {(kind: string) => boolean} wanted */
  function list(wanted) {
    const rows = kept.filter(({ kind }) => wanted(kind));
    return rows.length
      ? html`<ul class="list">${rows.map((each) => html`<${Kept} key=${each.id} kept=${each} busy=${busy} onRestore=${checkKept} onGone=${reload} />`)}</ul>`
      : html`<${Empty}>None yet.<//>`;
  }

  return html`${view.storage.notice && html`<${Loss} notice=${view.storage.notice} offered=${!busy && offered} onRestore=${checkKept} />`}
    ${view.backups?.problem && html`<${Note} tone="warn">${view.backups.problem}<//>`}
    <div class="pair">
      <${Panel} title="Save a backup"
        about="One file with every campaign, its secrets, the photos and the set-up. Play can go on meanwhile.">
        <div class="row"><a class="button primary" href="${API}/backup" download>Download a backup</a></div>
        <small class="muted">Seats, the Discord address and the MQTT password are left out. For rolls in a spreadsheet, use <a href="#/history">History</a>.</small>
      <//>
      <${Panel} title="Restore a backup"
        about="Replaces every campaign on this tray. You see what the file holds before anything changes.">
        <div class="row">
          ${!busy && html`<${FileButton} accept=".zip,application/zip" onFile=${check}>Choose a backup<//>`}
        </div>
        <div role="status" ref=${status}>${news.text && html`<${Note} tone=${news.tone}>${news.text}<//>`}</div>
      <//>
      <${Panel} title="Snapshots" about="Taken when a session ends, and on each day of play. They hold no photos.">
        ${list((kind) => kind !== "safety")}
      <//>
      <${Panel} title="Safety copies" about="The game as it was before each restore. They stay until you delete them.">
        ${list((kind) => kind === "safety")}
      <//>
    </div>
    ${checked && html`<${Preview} contents=${checked.contents} view=${view} onRestore=${restore} onClose=${cancel} />`}`;
}

/** @param {{notice: string, offered: Schema<"KeptBackup"> | null, onRestore: (id: string) => unknown}} props */
const Loss = ({ notice, offered, onRestore }) =>
  html`<${Note} tone="warn">
    <div class="stack">
      <p>${notice}</p>
      ${offered?.contents && html`<p>The latest snapshot from before that is of <b>${moment(offered.made)}</b>, with ${inWords(offered.contents)}.</p>`}
      <div class="row">
        ${offered && html`<${Button} kind="primary" onClick=${() => onRestore(offered.id)}>Look at that snapshot<//>`}
        <${Button} onClick=${() => attempt("DELETE", "/storage/notice")}>Dismiss<//>
      </div>
    </div>
  <//>`;

/** @param {{kept: Schema<"KeptBackup">, busy: boolean, onRestore: (id: string) => unknown, onGone: () => void}} props */
function Kept({ kept: { id, kind, made, size, contents }, busy, onRestore, onGone }) {
  const path = `/backups/${encodeURIComponent(id)}`;
  const facts = [
    contents?.campaigns[0]?.name,
    contents && counted(contents.rolls, "roll"),
    `${Math.max(0.1, size / 1e6).toFixed(1)} MB`,
    kind === "stick" && "on the stick",
    contents?.notice && "after a loss",
  ];
  return html`<li class="kept">
    <p>${moment(made)} <small>${facts.filter(Boolean).join(" · ")}</small></p>
    <div class="row">
      <${Button} disabled=${busy} onClick=${() => onRestore(id)}>Restore<//>
      <a class="button quiet" href=${API + path} download>Download</a>
      ${
        kind === "safety" &&
        html`<${AskFirst} kind="quiet" question="Delete this safety copy?" verb="Delete it"
          about="It may be the only copy of the game as it was on ${moment(made)}."
          onConfirm=${() => attempt("DELETE", path).then(onGone)}>Delete<//>`
      }
    </div>
  </li>`;
}

/** @param {{contents: Schema<"Contents">, view: View, onRestore: () => unknown, onClose: () => void}} props */
const Preview = ({ contents, view, onRestore, onClose }) =>
  html`<${Dialog} title="Replace everything?" onClose=${onClose}>
    <p>This backup was ${contents.made && html`made on <b>${moment(contents.made)}</b>, and `}last played on
      ${" "}<b>${moment(contents.played)}</b>. It holds ${inWords(contents)}.</p>
    <table class="ledger">
      <thead><tr><th>Campaign</th><th>Session</th><th>Sheets</th><th>Rolls</th></tr></thead>
      <tbody>${contents.campaigns.map(
        ({ name, game, session, sheets, rolls }) =>
          html`<tr><th scope="row">${name} <small class="muted">${game !== name && game}</small></th><td>${session}</td><td>${sheets}</td><td>${rolls.toLocaleString()}</td></tr>`,
      )}</tbody>
    </table>
    ${contents.notice && html`<${Note} tone="warn">When it was made, the tray said: “${contents.notice}”<//>`}
    <p class="muted">It takes the place of ${view.campaign.name} and every other campaign here. Those are kept as a safety copy.</p>
    <div class="row">
      <${Button} kind="danger" onClick=${onRestore}>Restore<//>
      <${Button} onClick=${onClose}>Keep this game<//>
    </div>
  <//>`;
