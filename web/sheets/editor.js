import { game } from "../games/current.js";
import { tap, useFetched } from "../link/api.js";
import { go } from "../link/route.js";
import { ExportSheet, ImportSheet } from "../records/travel.js";
import { Button, Chip, Note, Panel } from "../ui/controls.js";
import { Field, Switch } from "../ui/fields.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { binder } from "./parts.js";

/** @param {Form & {sheet: Sheet}} props */
function About({ fields, set, sheet }) {
  const bind = binder(fields, set);
  const remove = async () => (await tap({ do: "remove", sheet: sheet.id })) && go("cast");
  return html`<div class="panels">
    <${Panel} title="At the table">
      <${Field} label="Name" ...${bind("name")} />
      <${Field} label="Side, for initiative" placeholder=${sheet.side} ...${bind("side")} />
      <${Field} label="Throws the dice taught as" placeholder=${sheet.name} ...${bind("dice")} />
      <${Switch} label="Away from the scene" ...${bind("away")} />
      ${sheet.kind !== "character" && html`<${Switch} label="Players know the name" ...${bind("seen")} />`}
    <//>
    <${Panel} title="For the GM">
      <${Field} label="Notes" lines=${8} ...${bind("notes")} />
      <div class="row"><${ExportSheet} sheet=${sheet} /><${ImportSheet} over=${sheet.id} /><${Button} kind="danger" onClick=${remove}>Remove<//></div>
    <//>
  </div>`;
}

/** @param {{view: View, sheet: Sheet}} props */
export function SheetEditor({ view, sheet }) {
  const { data: book, error } = useFetched("/rulebook", view.campaign.id);
  const [tab, setTab] = useState(0);
  const [loaded, setLoaded] = useState(/** @type {{forms: Forms} | null} */ (null));
  useEffect(() => {
    game()
      .forms()
      .then((forms) => setLoaded({ forms }));
  }, []);
  const tabs = loaded ? Object.entries({ ...loaded.forms(sheet), About }) : [];
  const set = (/** @type {object} */ fields) => tap({ do: "edit", sheet: sheet.id, set: fields });
  const { figures, conditions, warnings } = sheet.summary;
  return html`<div class="sheet-head">
      <h2>${sheet.name}</h2>
      <dl class="figures">${figures.map(([what, value]) => html`<div><dt>${what}</dt><dd>${value}</dd></div>`)}</dl>
    </div>
    <div class="row">
      ${tabs.map(([name], index) => html`<${Chip} on=${index === tab} onClick=${() => setTab(index)}>${name}<//>`)}
      ${[...warnings, ...conditions].map((text) => html`<span class="tag bad">${text}</span>`)}
      <${Button} kind="quiet more" onClick=${() => go("cast")}>Whole cast<//>
    </div>
    ${error && html`<${Note} tone="bad">${error}<//>`}
    ${book && loaded && html`<${tabs[tab][1]} view=${view} sheet=${sheet} fields=${sheet.sheet} lists=${book.lists} set=${set} />`}`;
}
