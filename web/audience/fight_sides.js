// The sides of a fight in public. Of an NPC they show only its name and whether it has acted or is down.
import { ActionsUsed, SIDE_STATES, turnInWords } from "../fight/turns.js";
import { Points } from "../play/standing.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/** @param {Schema<"Fighter">} fighter */
const marks = ({ down, acting, acted, declared, targeted }) =>
  classes(down && "down", acting && "acting", acted >= declared && "acted", targeted && "targeted");

/** @param {{view: View, fighter: Schema<"Fighter">}} props */
function Lone({ view, fighter }) {
  const { name, doing, target, state, hurt, down } = fighter;
  const sheet = view.sheets.find((each) => each.id === fighter.id);
  const about = state || (!down && [doing, target?.name].filter(Boolean).join(" → "));
  return html`<li class=${classes("member", sheet?.kind, marks(fighter))} aria-current=${fighter.acting}>
    <div class="who">
      <span class="clip">${name}</span>
      ${about && html` <small class=${classes("clip", hurt && "hurt")}>${about}</small>`}
    </div>
    ${down ? html`<small>Down</small>` : html`<${ActionsUsed} ...${fighter} />`}
    ${sheet && html`<${Points} sheet=${sheet} />`}
  </li>`;
}

/** @param {{unit: Schema<"Unit">}} props */
const Group = ({ unit: { name, fighters } }) =>
  html`<li class=${classes("member npc troop", fighters.every((each) => each.down) && "down")}>
    <div class="who"><span class="clip">${name}</span></div>
    <small>${fighters.filter((each) => !each.down).length} of ${fighters.length}</small>
    <p>
      ${fighters.map(
        (each) => html`<b class=${marks(each)} role="img" aria-label="${each.name}: ${turnInWords(each)}">
          ${each.name.split(" ").pop()}
        </b>`,
      )}
    </p>
  </li>`;

/**
 * One side, with its initiative and a row for each fighter or group.
 * @param {{view: View, side: NonNullable<View["fight"]>["sides"][number]}} props
 */
export const PublicSide = ({ view, side: { name, total, state, units } }) =>
  units.length > 0 &&
  html`<section class=${classes("fighters", state)} aria-label=${name}>
    <h2><span class="clip">${name}</span> <b>${total}</b>
      ${SIDE_STATES[state] && html`<span class="tag">${SIDE_STATES[state]}</span>`}</h2>
    <ul>
      ${units.map((unit) =>
        unit.fighters.length > 1
          ? html`<${Group} key=${unit.id} unit=${unit} />`
          : html`<${Lone} key=${unit.id} view=${view} fighter=${unit.fighters[0]} />`,
      )}
    </ul>
  </section>`;
