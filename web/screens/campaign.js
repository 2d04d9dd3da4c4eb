import { tap } from "../link/api.js";
import { go } from "../link/route.js";
import { Act, named } from "../play/actions.js";
import { Button, Empty, Panel } from "../ui/controls.js";
import { Entry, Field } from "../ui/fields.js";
import { html } from "../ui/preact.js";
import { clock } from "../ui/words.js";

/** @param {{view: View}} props */
export default function Campaign({ view: { campaign, campaigns, archived, log } }) {
  const toTable = () => go("");
  return html`<div class="panels">
    <div class="stack">
      <${Panel} title="Session ${campaign.session}" about="Ending a session gives out awards, and calls for whatever rolls are due.">
        <${Field} label="The campaign’s name" value=${campaign.name} onCommit=${(/** @type {string} */ name) => tap({ do: "scene", name })} />
        <div class="row">
          ${campaign.ended ? html`<${Act} action=${named(campaign.actions, "start_session")} then=${toTable} />` : html`<${Button} onClick=${() => go("session")}>End the session<//>`}
          <${Act} action=${named(campaign.actions, "switch")} then=${toTable} />
        </div>
      <//>
      <${Panel} title="Campaigns">
        <ul class="list">
          ${campaigns.map(
            (each) => html`<li class="item">
              <p>${each.label} <small>${each.detail}</small></p>
              ${
                +each.id === campaign.id
                  ? html`<span class="tag info">In play</span>`
                  : html`<${Button} kind="quiet" label="Archive ${each.label}" onClick=${() => tap({ do: "archive", campaign: +each.id })}>Archive<//>
                <${Button} onClick=${() => tap(each.command)}>Open<//>`
              }
            </li>`,
          )}
        </ul>
        <${Entry} label="A new campaign’s name" verb="Start"
          onEnter=${(/** @type {string} */ name) => tap({ do: "switch", game: campaign.game, name })} />
        ${
          archived.length > 0 &&
          html`<details>
            <summary>Archived (${archived.length})</summary>
            <ul class="list">
              ${archived.map(
                (each) => html`<li class="item">
                  <p>${each.label} <small>${each.detail}</small></p>
                  <${Button} onClick=${() => tap(each.command)}>Bring back and open<//>
                </li>`,
              )}
            </ul>
          </details>`
        }
      <//>
    </div>
    <${Panel} title="What happened" about="Any of these can be undone alone. Points and injuries follow.">
      ${!log.length && html`<${Empty}>Nothing yet.<//>`}
      <ol class="list">
        ${log.map(
          (entry) => html`<li class="item" key=${entry.id}>
            <p>${entry.label} <small>${clock(entry.detail)}</small></p>
            <${Button} kind="quiet" icon="undo" label="Undo: ${entry.label}" onClick=${() => tap(entry.command)} />
          </li>`,
        )}
      </ol>
    <//>
  </div>`;
}
