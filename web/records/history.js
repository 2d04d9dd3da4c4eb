import { game } from "../games/current.js";
import { API } from "../link/api.js";
import { stayAt } from "../link/route.js";
import { Button, Chip, Empty, Note } from "../ui/controls.js";
import { Select } from "../ui/fields.js";
import { html, useEffect, useRef, useState } from "../ui/preact.js";
import { capital, counted } from "../ui/words.js";
import { query, useRecord, useSessions } from "./fetching.js";
import { Tile } from "./tile.js";

const PAGE = 24;
const OUTCOMES = ["success", "failure", "advantage", "complication"];

/** @param {string} rest The end of the address, such as "who=2&page=3". What makes no sense is left out. */
function wantedIn(rest) {
  const given = new URLSearchParams(rest);
  const number = (/** @type {string} */ name) => +(given.get(name)?.match(/^\d{1,6}$/)?.[0] ?? 0) || null;
  const outcome = OUTCOMES.find((each) => each === given.get("outcome")) ?? null;
  return { session: number("session"), who: number("who"), outcome, page: number("page") ?? 1 };
}

/** @param {{view: View, rest: string}} props */
export default function History({ view, rest }) {
  const { page, ...filter } = wantedIn(rest);
  const offset = (page - 1) * PAGE;
  const want = (/** @type {object} */ change) => stayAt(`history/${query({ ...filter, ...change })}`);
  const { data, error } = useRecord(`/history?${query({ ...filter, offset, limit: PAGE })}`, view);
  const top = useRef(/** @type {HTMLElement | null} */ (null));
  /** @param {number} to */
  function turn(to) {
    want({ page: to });
    top.current?.scrollIntoView();
  }
  // The last page can empty under us, when a roll is undone.
  useEffect(() => void (offset && data && !data.rolls.length && turn(1)), [data]);

  /**
   * @param {keyof filter} field
   * @param {string} label
   * @param {string} any
   * @param {{value: unknown, label: string}[]} options
   */
  const choice = (field, label, any, options) =>
    html`<${Select} label=${label} value=${filter[field]} options=${[{ value: null, label: any }, ...options]}
      onCommit=${(/** @type {unknown} */ value) => want({ [field]: value })} />`;
  /** @type {Schema<"Character">[]} */
  const characters = useRecord("/history/characters", view).data?.characters ?? [];
  const people = characters.map(({ id, name, removed }) => ({
    value: id,
    label: removed ? `${name} (removed)` : name,
  }));
  const outcomes = OUTCOMES.map((value) => ({ value, label: game().events[value] ?? capital(value) }));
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
          <p role="status">${counted(data.count, "roll")}${data.secret > 0 && `, ${data.secret.toLocaleString()} secret`}</p>
          ${view.seat.role !== "public" && html`<${Downloads} filter=${filter} count=${data.count} secret=${data.secret} gm=${view.seat.role === "gm"} />`}
        </div>
        <ul class="tiles">
          ${data.rolls.map((/** @type {Roll} */ roll) => html`<${Tile} key=${roll.id} roll=${roll} view=${view} />`)}
        </ul>`
    }
    ${
      data?.count > PAGE &&
      html`<nav class="row apart" aria-label="Pages">
        <${Button} icon="back" disabled=${!offset} onClick=${() => turn(page - 1)}>Newer<//>
        <span class="muted">Page ${page} of ${Math.ceil(data.count / PAGE)}</span>
        <${Button} icon="on" disabled=${offset + PAGE >= data.count} onClick=${() => turn(page + 1)}>Older<//>
      </nav>`
    }`;
}

/** @param {{filter: object, count: number, secret: number, gm: boolean}} props */
function Downloads({ filter, count, secret, gm }) {
  const [secrets, setSecrets] = useState(false);
  const address = (/** @type {string} */ format) =>
    `${API}/export?${query({ ...filter, format, public: !secrets })}`;
  return html`<div class="row">
    ${secret > 0 && html`<p class="muted">An export has ${secrets ? counted(count, "roll") : `${counted(count - secret, "roll")}, and no secrets`}.</p>`}
    ${gm && html`<${Chip} on=${secrets} onClick=${() => setSecrets(!secrets)}>With secrets<//>`}
    <a class="button" href=${address("csv")} download>Export CSV</a>
    <a class="button" href=${address("json")} download>Export JSON</a>
  </div>`;
}
