// A player's own character, as the rules now make it. The tray supplies every figure.
import { fightersIn, turnInWords } from "../fight/turns.js";
import { press } from "../link/api.js";
import { Act } from "../play/actions.js";
import { showItsRoll, showRoll } from "../play/focus.js";
import { Conditions, Figures, Points } from "../play/standing.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/**
 * This seat's character in the campaign in play, if it has one.
 * @param {View} view
 */
export const ownSheet = ({ seat, sheets }) => sheets.find((sheet) => sheet.id === seat.sheet);

/**
 * Whether it is this player's turn. Empty outside a fight.
 * @param {View} view
 */
export function ownTurn(view) {
  const fighter = fightersIn(view).find((each) => each.id === view.seat.sheet);
  if (!fighter?.acting) return fighter ? turnInWords(fighter) : "";
  return fighter.acted ? `Your turn: action ${fighter.acted + 1} of ${fighter.declared}` : "Your turn";
}

/**
 * Beside the name of one of the player's own attacks: its pool, or why it cannot be made.
 * The pool of an attack that is `prepared` is on its card, with whatever has been said since.
 * @param {{view: View, name: string, prepared: boolean}} props
 */
export function OwnPool({ view, name, prepared }) {
  const item = view.kit.flatMap(({ items }) => items).find((each) => each.name === name);
  const words = item?.warning || (!prepared && item?.value);
  return words && html` <b class=${classes("own-pool", item?.warning && "bad")}>${words}</b>`;
}

/** @param {{item: Schema<"KitItemView">, then?: () => void}} props */
function Item({ item: { name, value, detail, warning, action }, then }) {
  async function prepare() {
    const done = action && (await press(action));
    if (!done?.roll) return;
    then?.();
    showRoll(done.roll.id);
  }
  return html`<${action ? "button" : "div"} class="kit-item" onClick=${action && prepare}>
    <span>${name}${warning && html` <span class="tag bad">${warning}</span>`}</span> <b>${value}</b>
    ${detail && html` <small>${detail}</small>`}
  <//>`;
}

/**
 * What a character can roll, in groups. A tap prepares that roll.
 * @param {{kit: View["kit"], then?: () => void}} props `then` follows a tap that has prepared a roll.
 */
export const Kit = ({ kit, then }) =>
  kit.map(
    ({ title, items }) => html`<div class="kit" role="group" aria-label=${title} key=${title}>
      <h3>${title}</h3>
      <div>${items.map((item) => html`<${Item} item=${item} then=${then} />`)}</div>
    </div>`,
  );

/**
 * The panel of a player's own character. Other seats have none.
 * @param {{view: View}} props
 */
export function Character({ view }) {
  const sheet = ownSheet(view);
  if (!sheet) return null;
  return html`<section class="own-character" aria-label="My character">
    <h2><span class="clip">${sheet.name}</span><${Points} sheet=${sheet} /></h2>
    <div class="row"><${Conditions} summary=${sheet.summary} /></div>
    <${Figures} pairs=${sheet.summary.figures} />
    <${Kit} kit=${view.kit} />
    <div class="row">${sheet.actions.map((action) => html`<${Act} key=${action.id} action=${action} then=${showItsRoll} />`)}</div>
  </section>`;
}
