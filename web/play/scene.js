import { game } from "../games/current.js";
import { tap } from "../link/api.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Stepper } from "../ui/fields.js";
import { html, useState } from "../ui/preact.js";
import { Act, named } from "./actions.js";
import { EncounterStarts } from "./encounters.js";
import { Counters, TurnOrder } from "./standing.js";

/** @param {{campaign: View["campaign"], onClose: () => void}} props */
function SceneDialog({ campaign, onClose }) {
  const { counters } = game();
  const set = (/** @type {string} */ field) => (/** @type {number | null} */ value) =>
    tap({ do: "scene", set: { [field]: value } });
  return html`<${Dialog} title="The scene" onClose=${onClose}>
    <div class="grid">
      <${Stepper} label="Round" least=${0} value=${campaign.round} onCommit=${(/** @type {number} */ round) => tap({ do: "scene", round })} />
      ${counters.map(({ field, label }) => html`<${Stepper} label=${label} least=${0} value=${campaign.scene[field] ?? 0} onCommit=${set(field)} />`)}
    </div>
    <div class="row">
      <${Act} action=${named(campaign.actions, "end_of_fight")} then=${onClose} />
      ${counters.map(({ field, ending }) => ending && campaign.scene[field] !== null && html`<${Button} onClick=${() => set(field)(null).then(onClose)}>${ending}<//>`)}
    </div>
  <//>`;
}

/**
 * The round, the turn order, and the game's own counters.
 * @param {{view: View, inOrder?: boolean, children?: Children}} props
 */
export function Scene({ view: { campaign, seat }, inOrder = true, children }) {
  const [open, setOpen] = useState(false);
  const gm = seat.role === "gm";
  return html`<section class="scene" aria-label="The scene">
    <div class="scene-head">
      <${gm ? "button" : "div"} class="counters" title=${gm ? "Set the scene" : null} onClick=${gm && (() => setOpen(true))}>
        <${Counters} campaign=${campaign} />
      <//>
      <${Act} action=${named(campaign.actions, "next_round")} />
    </div>
    ${inOrder && html`<${TurnOrder} order=${campaign.order} />`}
    <${EncounterStarts} campaign=${campaign} />
    ${children}
    ${open && html`<${SceneDialog} campaign=${campaign} onClose=${() => setOpen(false)} />`}
  </section>`;
}
