import { game } from "../games/current.js";
import { tap } from "../link/api.js";
import { go } from "../link/route.js";
import { Kit } from "../player/character.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Entry, Stepper } from "../ui/fields.js";
import { Icon } from "../ui/icons.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { Act } from "./actions.js";
import { showItsRoll } from "./focus.js";
import { label } from "./labels.js";
import { Conditions, Figures, Points, Standing } from "./standing.js";

/**
 * A sheet to read, with what changes in the middle of play.
 * @param {{view: View, sheet: Sheet, onClose: () => void}} props
 */
export function Glance({ view, sheet, onClose }) {
  const { summary, sheet: fields } = sheet;
  if (!fields) return null;
  const gm = view.seat.role === "gm";
  const points = game().points(sheet);
  const gear = game().gear(fields);
  const set = (/** @type {number} */ value) =>
    points && tap({ do: "edit", sheet: sheet.id, set: { [points.field]: value } });
  return html`<${Dialog} title=${sheet.name} onClose=${onClose}>
    <div class="row"><${Conditions} summary=${summary} /></div>
    <${Figures} pairs=${summary.figures} />
    ${
      sheet.id === view.seat.sheet
        ? html`<${Kit} kit=${view.kit} then=${onClose} />`
        : html`<${Figures} kind="traits" pairs=${game().traits(fields)} />
          ${gear.length > 0 && html`<p class="muted">${gear.join(" · ")}</p>`}`
    }
    <dl class="abilities">${summary.abilities.map(([name, does]) => html`<dt>${name} </dt><dd>${does}</dd>`)}</dl>
    <div class="grid">
      ${
        points &&
        (gm
          ? html`<${Stepper} label=${points.name} value=${fields[points.field]} onCommit=${set} />`
          : html`<p>${points.name}: ${fields[points.field]}</p>`)
      }
      ${gm && html`<${Button} icon="sheet" onClick=${() => go(`cast/${sheet.id}`)}>Whole sheet<//>`}
    </div>
    <div class="row">${sheet.actions.map((action) => html`<${Act} key=${action.id} action=${action} then=${gm ? undefined : onClose} />`)}</div>
  <//>`;
}

/**
 * Everyone in the scene. A tap on a name says who throws next.
 * @param {{view: View}} props
 */
export function Party({ view }) {
  const [opened, open] = useState(0);
  const { seat, next } = view;
  const gm = seat.role === "gm";
  const mine = (/** @type {Sheet} */ sheet) => gm || sheet.id === seat.sheet;
  const present = view.sheets.filter(
    (sheet) => sheet.sheet && (!sheet.sheet.away || sheet.id === seat.sheet),
  );
  present.sort((a, b) => +mine(b) - +mine(a) || +(b.kind === "character") - +(a.kind === "character"));
  const glanced = view.sheets.find((sheet) => sheet.id === opened);

  return html`<section class="party" aria-label="The party">
    <h2>${seat.role === "public" ? "The party" : "Who throws next"}${gm && html`<a href="#/cast">Cast</a>`}</h2>
    <ul>
      ${present.map(
        (
          sheet,
        ) => html`<li key=${sheet.id} class=${classes("member", sheet.kind, sheet.summary.down && "down")}>
          <${mine(sheet) ? "button" : "div"} class="who" aria-current=${next?.who?.id === sheet.id}
            onClick=${mine(sheet) && (() => label(null, { who: sheet.id }).then(showItsRoll))}><${Standing} sheet=${sheet} /><//>
          <button class="glance" onClick=${() => open(sheet.id)}>
            <span class="unseen">Sheet of ${sheet.name} </span>
            <${Points} sheet=${sheet} /><${Icon} name="sheet" />
          </button>
        </li>`,
      )}
    </ul>
    ${
      gm &&
      present.length < 3 &&
      html`<${Entry} label="A character’s name" onEnter=${(/** @type {string} */ name) => tap({ do: "edit", set: { name } })} />`
    }
    ${glanced && html`<${Glance} view=${view} sheet=${glanced} onClose=${() => open(0)} />`}
  </section>`;
}
