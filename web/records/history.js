import { API } from "../link/api.js";
import { Button, Chip, Empty, Note } from "../ui/controls.js";
import { Select } from "../ui/fields.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { capital } from "../ui/words.js";
import { counted, query, Tile, useRecord, useSessions } from "./shared.js";

const PAGE = 24;
const ANY = { session: null, who: null, outcome: null };
const OUTCOMES = ["success", "failure", "advantage", "complication"];

/** @param {{view: View}} props */
export default function History({ view }) {
  const [{ offset, ...filter }, setWanted] = useState({ ...ANY, offset: 0 });
  const { data, error } = useRecord(`/history?${query({ ...filter, offset, limit: PAGE })}`, view);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {number} to */
  function turn(to) {
    setWanted({ ...filter, offset: to });
    top.current?.scrollIntoView();
  }
  // The last page can empty under us, when a roll is undone.
  useEffect(() => void (offset && data && !data.rolls.length && turn(0)), [data]);

  /**
   * @param {keyof ANY} field
   * @param {string} label
   * @param {string} any
   * @param {{value: unknown, label: string}[]} options
   */
  const choice = (field, label, any, options) =>
    html`<${Select} label=${label} value=${filter[field]} options=${[{ value: null, label: any }, ...options]}
      onCommit=${(/** @type {unknown} */ value) => setWanted({ ...filter, [field]: value, offset: 0 })} />`;
  const people = view.sheets.map(({ id, name }) => ({ value: id, label: name }));
  const outcomes = OUTCOMES.map((value) => ({ value, label: capital(value) }));
  const filtered = Object.values(filter).some((value) => value !== null);

  return html`<div class="filters" ref=${top}>
      ${choice("session", "Session", "All", useSessions(view))}
      ${choice("who", "Character", "Everyone", people)}
      ${choice("outcome", "Outcome", "Any", outcomes)}
    </div>
    ${error && html`<${Note} tone="bad">${error}<//>`}
    ${data?.count === 0 && html`<${Empty}>${filtered ? "No roll matches." : "No rolls yet. Throw some dice."}<//>`}
    ${
      data?.count > 0 &&
      html`<div class="row apart">
          <p role="status">${counted(data.count, "roll")}</p>
          ${view.seat.role !== "public" && html`<${Downloads} filter=${filter} gm=${view.seat.role === "gm"} />`}
        </div>
        <ul class="tiles">
          ${data.rolls.map((/** @type {Roll} */ roll) => html`<${Tile} key=${roll.id} roll=${roll} view=${view} />`)}
        </ul>`
    }
    ${
      data?.count > PAGE &&
      html`<nav class="row apart" aria-label="Pages">
        <${Button} icon="back" disabled=${!offset} onClick=${() => turn(offset - PAGE)}>Newer<//>
        <span class="muted">Page ${offset / PAGE + 1} of ${Math.ceil(data.count / PAGE)}</span>
        <${Button} icon="on" disabled=${offset + PAGE >= data.count} onClick=${() => turn(offset + PAGE)}>Older<//>
      </nav>`
    }`;
}

/** @param {{filter: object, gm: boolean}} props */
function Downloads({ filter, gm }) {
  const [secrets, setSecrets] = useState(false);
  const address = (/** @type {string} */ format) =>
    `${API}/export?${query({ ...filter, format, public: !secrets })}`;
  return html`<div class="row">
    ${gm && html`<${Chip} on=${secrets} onClick=${() => setSecrets(!secrets)}>With secrets<//>`}
    <a class="button" href=${address("csv")} download>Export CSV</a>
    <a class="button" href=${address("json")} download>Export JSON</a>
  </div>`;
}
