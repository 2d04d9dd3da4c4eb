// One side of a fight. A name prepares that fighter's attack, and a crosshair aims the attack in hand.
import { press, tap } from "../link/api.js";
import { idOnStage, showItsRoll } from "../play/focus.js";
import { Points } from "../play/standing.js";
import { Switch } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { pressAndShow } from "./console.js";
import { ActionsUsed, SIDE_STATES, turnInWords } from "./turns.js";

/** @typedef {{view: View, unit: Schema<"Unit">, onOpen: (unit: Schema<"Unit">) => void}} Props */

/**
 * Presses a crosshair. The table is told which roll is up, so that it corrects no other.
 * @param {Action} aim
 */
const takeAim = ({ id, command }) =>
  press({ id, command: { ...command, shown: idOnStage() } }).then(showItsRoll);

/** @param {{action: Action | null, current: boolean, children: Children}} props */
const Name = ({ action, current, children }) =>
  html`<${action ? "button" : "div"} class="who" aria-current=${current}
    onClick=${action && (() => pressAndShow(action))}>${children}<//>`;

/** @param {Props & {children?: Children}} props */
const Opener = ({ view, unit, onOpen }) => {
  const sheet = view.sheets.find((each) => each.id === unit.fighters[0].id);
  return (
    sheet?.sheet &&
    html`<button class="glance" onClick=${() => onOpen(unit)}>
      <span class="unseen">Sheet of ${unit.name} </span>
      ${unit.fighters.length === 1 && html`<${Points} sheet=${sheet} />`}<${Icon} name="sheet" />
    </button>`
  );
};

/** @param {Props} props */
function Lone({ view, unit, onOpen }) {
  const [fighter] = unit.fighters;
  const { aim, target, state, hurt, down } = fighter;
  return html`<div class=${classes("tile", down && "down", fighter.acting && "acting")}>
    <${Name} action=${unit.prepare} current=${view.next?.who?.id === fighter.id}>
      <span><span class="clip">${unit.name}</span> ${!down && html`<${ActionsUsed} ...${fighter} />`}</span>
      <small class="clip">${!down && [unit.doing, target?.name].filter(Boolean).join(" → ")}</small>
      <small class=${classes("clip", hurt ? "hurt" : "turn")}>${state || turnInWords(fighter)}</small>
      ${unit.toggle_tray_rolls && !down && html`<small class="clip">${unit.about}</small>`}
    <//>
    <div>
      <${Opener} view=${view} unit=${unit} onOpen=${onOpen} />
      ${
        aim &&
        html`<button class="aim" aria-label=${aim.label} aria-pressed=${fighter.targeted}
          onClick=${() => takeAim(aim)}><${Icon} name="aim" /></button>`
      }
    </div>
  </div>`;
}

/** @param {{fighter: Schema<"Fighter">}} props */
function Member({ fighter }) {
  const { aim, down, state, hurt, target, acted } = fighter;
  const words = down ? "Down" : state || (target ? `→ ${target.name}` : "");
  return html`<${aim ? "button" : "div"} class=${classes("aim", down && "down", !down && acted && "acted")}
    aria-label=${aim && [aim.label, words, acted && "has acted"].filter(Boolean).join(", ")}
    aria-pressed=${aim && fighter.targeted} onClick=${aim && (() => takeAim(aim))}>
    <span><b>${fighter.name.split(" ").pop()}</b>${(aim || down) && html`<${Icon} name=${down ? "close" : "aim"} />`}</span>
    <small class=${classes("clip", (down || hurt) && "hurt")}>${words}</small>
  <//>`;
}

/** @param {Props} props */
function Group({ view, unit, onOpen }) {
  const standing = unit.fighters.filter((each) => !each.down);
  const acted = standing.filter((each) => each.acted).length;
  const turn = acted ? `${acted === standing.length ? "all" : acted} acted` : "yet to act";
  return html`<div class=${classes("tile", !standing.length && "down", standing.some((each) => each.acting) && "acting")}>
      <${Name} action=${unit.prepare} current=${unit.fighters.some((each) => each.id === view.next?.who?.id)}>
        <span><span class="clip">${unit.name}</span> <small>${standing.length} of ${unit.fighters.length}</small></span>
        <small class="clip turn">${[unit.doing, standing.length && turn].filter(Boolean).join(" · ")}</small>
        <small class="clip">${unit.about}</small>
      <//>
      <div><${Opener} view=${view} unit=${unit} onOpen=${onOpen} /></div>
    </div>
    <div class=${classes("members", unit.fighters.length > 9 && "many")}>
      ${unit.fighters.map((fighter) => html`<${Member} key=${fighter.id} fighter=${fighter} />`)}
    </div>`;
}

/**
 * A side's heading and its tiles. `onOpen` is given the unit whose sheet is asked for.
 * @param {{view: View, side: Schema<"FightSide">, label?: string, onOpen: Props["onOpen"]}} props
 */
export const Side = ({ view, side, label, onOpen }) =>
  html`<section class=${classes("side", side.state)} aria-label=${label ?? side.name}>
    <h2><span class="clip">${side.name}</span> <b>${side.total}</b>
      ${side.units.length > 0 && SIDE_STATES[side.state] && html`<span class="tag">${SIDE_STATES[side.state]}</span>`}</h2>
    <ul>
      ${side.units.map((unit) => {
        const toggle = unit.fighters.some((each) => !each.down) && unit.toggle_tray_rolls;
        return html`<li key=${unit.id} class="unit">
          <${unit.fighters.length > 1 ? Group : Lone} view=${view} unit=${unit} onOpen=${onOpen} />
          ${toggle && html`<${Switch} label=${toggle.label} on=${unit.tray_rolls} onCommit=${() => tap(toggle.command)} />`}
        </li>`;
      })}
    </ul>
  </section>`;
