import { game } from "../games/current.js";
import { tap, useFetched } from "../link/api.js";
import { go } from "../link/route.js";
import { Conditions, Figures } from "../play/standing.js";
import { Button, Chip, Note, Panel } from "../ui/controls.js";
import { Field, Switch } from "../ui/fields.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { ExportSheet, ImportSheet } from "./files.js";
import { castName, Members } from "./groups.js";
import { Advance, Budget } from "./growth.js";
import { Notes } from "./notes.js";
import { binder } from "./parts.js";
import { FromABlock } from "./paste.js";

/** @param {Form} form */
function About(form) {
  const { fields, set, sheet } = form;
  const bind = binder(fields, set);
  const remove = async () => (await tap({ do: "remove", sheet: sheet.id })) && go("cast");
  async function duplicate() {
    const done = await tap({ do: "duplicate", sheet: sheet.id });
    if (done) go(`cast/${done.sheet}/about`);
  }
  return html`<div class="panels">
    <${Panel} title="At the table">
      <${Field} label="Name" ...${bind(fields.group ? "group_name" : "name")} />
      <${Field} label="Side, for initiative" placeholder=${sheet.side} ...${bind("side")} />
      <${Field} label="Throws the dice taught as" placeholder=${sheet.name} ...${bind("dice")} />
      <${Switch} label="Away from the scene" ...${bind("away")} />
      ${sheet.kind !== "character" && html`<${Switch} label="Players know the name" ...${bind("seen")} />`}
    <//>
    <${Panel} title="For the GM">
      <${Notes} ...${form} label="Notes" field="notes" />
      <div class="row"><${ExportSheet} sheet=${sheet} /><${ImportSheet} over=${sheet} />
        <${Button} onClick=${duplicate}>Duplicate<//><${Button} kind="danger" onClick=${remove}>Remove<//></div>
    <//>
    ${fields.player_notes && html`<${Panel} title="The player’s notes"><p class="prose">${fields.player_notes}</p><//>`}
  </div>`;
}

/** @param {Form} form */
const OwnNotes = (form) =>
  html`<${Panel} title="Your notes" about="Only you and the GM can read these.">
    ${form.may("name") && html`<${Field} label="Name" ...${binder(form.fields, form.set)("name")} />`}
    <${Notes} ...${form} label="Notes" field="player_notes" lines=${12} />
    <div class="row"><${ExportSheet} sheet=${form.sheet} /></div>
  <//>`;

/**
 * Each change names its item and what differs, so that one made a moment before is never sent back undone.
 * @param {Sheet} sheet
 * @returns {Form["list"]}
 */
const listsOf = (sheet) => (field) => {
  const at = { sheet: sheet.id, field };
  return {
    items: /** @type {any} */ (sheet.sheet)[field],
    add: (item) => tap({ do: "add_item", ...at, item }),
    change: (index, set) => tap({ do: "edit_item", ...at, index, set }),
    remove: (index, name) => tap({ do: "remove_item", ...at, index, name }),
  };
};

/**
 * For the GM, or for the sheet's own player. It opens at the tab called `first`.
 * @param {{view: View, sheet: Sheet, first?: string}} props
 */
export function SheetEditor({ view, sheet, first }) {
  const gm = view.seat.role === "gm";
  const { id, ended, players_may } = view.campaign;
  const { data: book, error } = useFetched("/rulebook", id);
  /** @type {Schema<"GrowthView"> | null} */
  const growth = useFetched(
    `/sheets/${sheet.id}/growth`,
    JSON.stringify(sheet.sheet),
    ended,
    players_may,
  ).data;
  const [chosen, choose] = useState(first);
  const [loaded, setLoaded] = useState(/** @type {{forms: Forms} | null} */ (null));
  useEffect(() => {
    game()
      .forms()
      .then((forms) => setLoaded({ forms }));
  }, []);

  const own = loaded?.forms(sheet, gm) ?? {};
  const tabs = {
    ...own,
    ...(growth?.purchases.length ? { Advance } : {}),
    ...(gm ? { About } : { Notes: OwnNotes }),
  };
  const tab = chosen && chosen in tabs ? chosen : Object.keys(tabs)[0];
  const building = gm || players_may === "build";
  const form = {
    view,
    sheet,
    growth,
    fields: sheet.sheet,
    lists: book?.lists,
    list: listsOf(sheet),
    set: (/** @type {object} */ fields) => tap({ do: "edit", sheet: sheet.id, set: fields }),
    may: (/** @type {string} */ field) => gm || !!growth?.player_fields.includes(field),
  };
  return html`<div class="sheet-head">
      <h2>${castName(sheet)}</h2>
      <${Figures} pairs=${sheet.summary.figures} />
    </div>
    <div class="row">
      ${loaded && Object.keys(tabs).map((name) => html`<${Chip} key=${name} on=${name === tab} onClick=${() => choose(name)}>${name}<//>`)}
      <${Conditions} summary=${sheet.summary} />
      ${gm && html`<${Button} kind="quiet more" onClick=${() => go("cast")}>Whole cast<//>`}
    </div>
    ${gm && sheet.kind !== "character" && html`<${Members} view=${view} sheet=${sheet} tab=${tab?.toLowerCase()} />`}
    ${error && html`<${Note} tone="bad">${error}<//>`}
    ${building && growth && tab in own && html`<${Budget} growth=${growth} />`}
    ${
      book &&
      loaded &&
      html`<fieldset class="tab" disabled=${!building && tab in own}>
        <${/** @type {Record<string, Function>} */ (tabs)[tab]} ...${form} />
      </fieldset>`
    }
    ${building && game().statBlocks && tab === Object.keys(own)[0] && html`<div class="row"><${FromABlock} ...${form} /></div>`}`;
}
