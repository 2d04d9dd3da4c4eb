// A player's own character, as the rules now make it. The tray supplies every figure.
import { fightersIn, turnInWords } from "../fight/turns.js";
import { press } from "../link/api.js";
import { Act } from "../play/actions.js";
import { showRoll } from "../play/focus.js";
import { Points } from "../play/standing.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/** @param {View} view */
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

/** @param {{kit: View["kit"], then?: () => void}} props `then` follows a tap that has prepared a roll. */
export const Kit = ({ kit, then }) =>
  kit.map(
    ({ title, items }) => html`<div class="kit" role="group" aria-label=${title} key=${title}>
      <h3>${title}</h3>
      <div>${items.map((item) => html`<${Item} item=${item} then=${then} />`)}</div>
    </div>`,
  );

/** @param {{roll?: Roll | null}} [done] Some of a sheet's actions prepare a roll. */
const showPrepared = (done) => done?.roll && showRoll(done.roll.id);

/** @param {{view: View}} props */
export function Character({ view }) {
  const sheet = ownSheet(view);
  if (!sheet) return null;
  const { conditions, warnings, figures } = sheet.summary;
  return html`<section class="own-character" aria-label="My character">
    <h2><span class="clip">${sheet.name}</span><${Points} sheet=${sheet} /></h2>
    <div class="row">${[...warnings, ...conditions].map((text) => html`<span class="tag bad">${text}</span>`)}</div>
    <dl class="figures">${figures.map(([what, value]) => html`<div><dt>${what}</dt><dd>${value}</dd></div>`)}</dl>
    <${Kit} kit=${view.kit} />
    <div class="row">${sheet.actions.map((action) => html`<${Act} key=${action.id} action=${action} then=${showPrepared} />`)}</div>
  </section>`;
}
