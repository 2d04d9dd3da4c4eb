import { Act, named } from "../play/actions.js";
import { Glance } from "../play/party.js";
import { Scene } from "../play/scene.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { pressAndShow } from "./console.js";
import { Side } from "./sides.js";

/**
 * A group's members, each of whom can be looked at or act alone.
 * @param {{unit: Schema<"Unit">, onGlance: (id: number) => void, onClose: () => void}} props
 */
const Members = ({ unit, onGlance, onClose }) =>
  html`<${Dialog} title=${unit.name} onClose=${onClose}>
    <ul class="roster">
      ${unit.fighters.map(
        ({ id, name, state, hurt, prepare }) => html`<li key=${id}>
          <span class="who"><span>${name}</span> <small class=${classes(hurt && "hurt")}>${state}</small></span>
          ${prepare && html`<${Button} label="${name} acts alone" onClick=${() => pressAndShow(prepare).then(onClose)}>Acts alone<//>`}
          <${Button} icon="sheet" label="Sheet of ${name}" onClick=${() => onGlance(id)} />
        </li>`,
      )}
    </ul>
  <//>`;

/**
 * The two rails of the fight screen: the party above the latest rolls, and everyone else above the round.
 * @param {{view: View, fight: Schema<"FightView">, children: Children}} props
 */
export function Sides({ view, fight: { sides }, children }) {
  const [group, openGroup] = useState(0);
  const [glanced, glance] = useState(0);
  /** @param {Schema<"Unit">} unit */
  const open = ({ id, fighters }) => (fighters.length > 1 ? openGroup(id) : glance(fighters[0].id));
  const [party, ...others] = sides;
  const unit = sides.flatMap((side) => side.units).find((each) => each.id === group);
  const sheet = view.sheets.find((each) => each.id === glanced);
  return html`<div class="rail ours">
      <${Side} view=${view} side=${party} label="The party" onOpen=${open} />
      ${children}
    </div>
    <div class="rail theirs">
      <div>
        ${others.map((side) => html`<${Side} key=${side.name} view=${view} side=${side} onOpen=${open} />`)}
        ${view.seat.role === "gm" && html`<a class="button quiet" href="#/cast">Add to the fight</a>`}
      </div>
      <${Scene} view=${view} inOrder=${sides.every((side) => side.total === null)}>
        <${Act} kind="quiet" action=${named(view.campaign.actions, "end_of_fight")} />
      <//>
    </div>
    ${unit && !sheet && html`<${Members} unit=${unit} onGlance=${glance} onClose=${() => openGroup(0)} />`}
    ${sheet && html`<${Glance} view=${view} sheet=${sheet} onClose=${() => glance(0)} />`}`;
}
