// The facts of an attack, each outlined beside its alternatives, and the shots of a volley.
import { press, tap } from "../link/api.js";
import { showItsRoll, showRoll } from "../play/focus.js";
import { OwnPool } from "../player/character.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { fightersIn } from "./turns.js";

/**
 * Presses a button, and brings the roll that it was about to the stage.
 * @param {Action} action
 */
export const pressAndShow = (action) => press(action).then(showItsRoll);

/** @param {{view: View, row: Schema<"ConsoleRow">}} props */
function Row({ view, row }) {
  const asked = !row.options.some((option) => option.id === row.chosen);
  return html`<div class=${classes("fact", row.id, asked && "asked")} role="group" aria-label=${row.label}>
    <span>${row.label}</span>
    <div>
      ${row.options.map(
        (option) => html`<${Button} key=${option.id} kind="default" aria-current=${option.id === row.chosen}
          onClick=${() => pressAndShow(option)}>
          <span class="clip">${option.label}</span>
          ${
            row.id === "does" &&
            html`<${OwnPool} view=${view} name=${option.label}
            prepared=${option.id === row.chosen && !view.fight?.own?.rows.includes(row)} />`
          }
          ${option.id === row.chosen && row.note && html` <small class="clip">${row.note}</small>`}
        <//>`,
      )}
    </div>
  </div>`;
}

/** @param {{shot: Schema<"Shot">, targets: Schema<"Fighter">[]}} props */
function Shot({ shot, targets }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const retarget = ({ currentTarget }) => tap({ do: "aim", roll: shot.roll, target: +currentTarget.value });
  return html`<li>
    <button onClick=${() => showRoll(shot.roll)}>
      <span class="clip">${shot.who.name}</span> <small>${[shot.code, shot.dn].filter(Boolean).join(" / ")}</small>
    </button>
    <select aria-label="Target of ${shot.who.name}" value=${shot.target?.id ?? ""} onChange=${retarget}>
      <option value="" disabled>Target…</option>
      ${targets.map((each) => html`<option value=${each.id}>${each.name}</option>`)}
    </select>
    <${Button} kind="quiet" icon="close" label="Drop the shot of ${shot.who.name}"
      onClick=${() => tap({ do: "discard", roll: shot.roll })} />
  </li>`;
}

/**
 * An attack's facts, with its volley above them if it has several shots.
 * @param {{view: View, console: Schema<"Console">}} props
 */
export function Console({ view, console: { rows, shots } }) {
  const fighters = fightersIn(view);
  const shooting = new Set(shots.map((shot) => shot.who.id));
  const aimedAt = new Set(shots.map((shot) => shot.target?.id));
  const targets = fighters.filter(({ id, down }) => aimedAt.has(id) || !(down || shooting.has(id)));
  return html`${
    shots.length > 1 &&
    html`<ol class="volley" aria-label="The volley">
      ${shots.map((shot) => html`<${Shot} key=${shot.roll} shot=${shot} targets=${targets} />`)}
    </ol>`
  }
    <div class="facts">${rows.map((row) => html`<${Row} key=${row.id} view=${view} row=${row} />`)}</div>`;
}
