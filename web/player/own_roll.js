import { Console } from "../fight/console.js";
import { Act, named } from "../play/actions.js";
import { showRoll } from "../play/focus.js";
import { Button } from "../ui/controls.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { OwnKeypad, OwnPhoto } from "./own_dice.js";

/**
 * The first roll that waits for this player's dice and has not been set aside.
 * @param {View} view
 */
export const ownWaiting = ({ awaited }) => awaited.find((roll) => !roll.need?.parked);

/**
 * In a fight a player has their own buttons at hand, set apart from whichever roll is up.
 * @param {{view: View}} props
 */
export const OwnMoves = ({ view }) =>
  view.fight?.own &&
  html`<div class="own-moves">
    <h3 class="clip">Your next move</h3>
    <${Console} view=${view} console=${view.fight.own} />
  </div>`;

/**
 * The roll that waits for this player, which they may have prepared by mistake, and their ways to throw it.
 * @param {{view: View}} props
 */
export function OwnRoll({ view }) {
  const [typing, setTyping] = useState(false);
  const { next, campaign } = view;
  const mine = ownWaiting(view);
  const behind = mine && mine.id !== next?.id;
  if (!mine && !campaign.own_dice) return null;
  return html`<div class=${classes("ways", !behind && "beside")}>
    ${
      behind &&
      html`<${Button} kind="own-roll" onClick=${() => showRoll(mine.id)}>
        <span>${campaign.own_dice ? "Your roll" : "Your roll waits its turn"} <small class="clip">${mine.need?.prompt}</small></span>
      <//>`
    }
    ${mine && html`<${Act} kind="quiet" action=${named(mine.actions, "discard")} />`}
  </div>
  ${
    campaign.own_dice &&
    html`<div class="ways">
      <${Button} kind=${mine && "primary"} icon="keys" onClick=${() => setTyping(true)}>Type my dice<//>
      <${OwnPhoto} roll=${mine} />
    </div>`
  }
  ${typing && html`<${OwnKeypad} view=${view} first=${mine} onClose=${() => setTyping(false)} />`}`;
}
