// Fights that are prepared ahead.
import { tap } from "../link/api.js";
import { go } from "../link/route.js";
import { Act, named } from "../play/actions.js";
import { castName, onceEach } from "../sheets/groups.js";
import { Adder } from "../sheets/parts.js";
import { Button, Empty, Panel } from "../ui/controls.js";
import { Entry, Field } from "../ui/fields.js";
import { html } from "../ui/preact.js";

/** @param {{view: View, encounter: Schema<"EncounterView">}} props */
function Encounter({ view, encounter: { id, name, members, played } }) {
  /** @param {object} change */
  const edit = (change) => tap({ do: "edit_encounter", encounter: id, ...change });
  const foes = onceEach(view.sheets).filter((sheet) => sheet.kind !== "character");
  const inside = foes.filter((sheet) => members.includes(sheet.id));
  const others = foes.filter((sheet) => !inside.includes(sheet));
  const start = named(view.campaign.actions, `encounter:${id}`);
  const state =
    !start && inside.length ? "In this fight." : played ? "Played. Everyone starts unharmed again." : "";
  return html`<${Panel} title=${name} about=${state}>
    <${Field} label="Name" value=${name} maxlength="80" onCommit=${(/** @type {string} */ name) => edit({ name })} />
    ${!inside.length && html`<${Empty}>Nobody is in it yet.<//>`}
    <ul class="roster">
      ${inside.map(
        (sheet) => html`<li key=${sheet.id} class="listed">
          <${Button} icon="sheet" onClick=${() => go(`cast/${sheet.id}`)}><span class="clip">${castName(sheet)}</span><//>
          <${Button} kind="quiet" icon="close" label="Take out ${castName(sheet)}" onClick=${() => edit({ drop: [sheet.id] })} />
        </li>`,
      )}
    </ul>
    ${
      others.length > 0 &&
      html`<${Adder} label="Add from the cast" options=${others.map((sheet) => ({ value: sheet.id, label: castName(sheet) }))}
        onPick=${(/** @type {number} */ sheet) => edit({ add: [sheet] })} />`
    }
    <div class="row">
      <${Act} kind="primary" action=${start} then=${() => go("")} />
      <${Button} kind="danger" onClick=${() => tap({ do: "remove_encounter", encounter: id })}>Remove<//>
    </div>
  <//>`;
}

/** @param {{view: View}} props */
export default function Encounters({ view }) {
  return html`<div class="panels">
    <${Panel} title="Prepare a fight" about="Its NPCs wait away from the scene. The players learn nothing until you start it.">
      <${Entry} label="An encounter’s name" onEnter=${(/** @type {string} */ name) => tap({ do: "edit_encounter", name })} />
      <div class="row"><${Button} onClick=${() => go("cast")}>Make NPCs and groups<//></div>
    <//>
    ${view.encounters.map((each) => html`<${Encounter} key=${each.id} view=${view} encounter=${each} />`)}
  </div>`;
}
