import { photoAddress } from "../link/stream.js";
import { showRoll } from "../play/focus.js";
import { RollCard } from "../roll/card.js";
import { DiceRow } from "../roll/dice.js";
import { RollLine } from "../roll/line.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";
import { clock, moment } from "../ui/words.js";

/**
 * A roll with its photo. A tap opens all of it.
 * @param {{roll: Roll, view: View, children?: Children}} props
 */
export function Tile({ roll, view, children }) {
  const [open, setOpen] = useState(false);
  const [lost, lose] = useState("");
  const photo = roll.throws.find((each) => each.photo)?.photo;
  return html`<li class="roll-tile">
    ${children}
    <div class="tile-picture">
      ${
        photo && photo !== lost
          ? html`<img src=${photoAddress(photo)} loading="lazy" alt="The dice in the tray" onError=${() => lose(photo)} />`
          : html`<${DiceRow} roll=${roll} />`
      }
      <small>${moment(roll.at)}</small>
    </div>
    <${RollLine} roll=${roll} onClick=${() => setOpen(true)} />
    ${
      open &&
      html`<${Dialog} title="Session ${roll.session}, ${clock(roll.at)}" kind=${photo && photo !== lost && "pictured"} onClose=${() => setOpen(false)}>
        <${RollCard} roll=${roll} />
        ${view.seat.role === "gm" && html`<${Button} onClick=${() => showRoll(roll.id)}>Correct or label it<//>`}
      <//>`
    }
  </li>`;
}
