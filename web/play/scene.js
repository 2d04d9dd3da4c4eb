import { tap } from "../link/api.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Stepper } from "../ui/fields.js";
import { html, useState } from "../ui/preact.js";
import { Act, named } from "./actions.js";
import { Counters, TurnOrder } from "./standing.js";

/** @param {{campaign: View["campaign"], onClose: () => void}} props */
function SceneDialog({ campaign, onClose }) {
  /** @param {string} counter */
  const set = (counter) => (/** @type {number | null} */ value) => tap({ do: "scene", [counter]: value });
  return html`<${Dialog} title="The scene" onClose=${onClose}>
    <div class="grid">
      <${Stepper} label="Round" least=${0} value=${campaign.round} onCommit=${set("round")} />
      ${
        campaign.game === "carbon-grey" &&
        html`<${Stepper} label="Surge Count" least=${0} value=${campaign.surge} onCommit=${set("surge")} />
          <${Stepper} label="Gap in a chase, metres" least=${0} value=${campaign.gap ?? 0} onCommit=${set("gap")} />`
      }
    </div>
    <div class="row">
      <${Act} action=${named(campaign.actions, "end_of_fight")} then=${onClose} />
      ${campaign.gap !== null && html`<${Button} onClick=${() => set("gap")(null).then(onClose)}>End the chase<//>`}
    </div>
  <//>`;
}

/**
 * The round, the turn order, the Surge Count and a chase's gap.
 * @param {{view: View}} props
 */
export function Scene({ view: { campaign, seat } }) {
  const [open, setOpen] = useState(false);
  const gm = seat.role === "gm";
  return html`<section class="scene" aria-label="The scene">
    <div class="scene-head">
      <${gm ? "button" : "div"} class="counters" title=${gm ? "Set the scene" : null} onClick=${gm && (() => setOpen(true))}>
        <${Counters} campaign=${campaign} />
      <//>
      <${Act} action=${named(campaign.actions, "next_round")} />
    </div>
    <${TurnOrder} order=${campaign.order} />
    ${open && html`<${SceneDialog} campaign=${campaign} onClose=${() => setOpen(false)} />`}
  </section>`;
}
