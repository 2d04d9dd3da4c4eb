import { game } from "../games/current.js";
import { tap } from "../link/api.js";
import { go } from "../link/route.js";
import { Points, Standing } from "../play/standing.js";
import { ImportSheet } from "../records/travel.js";
import { SheetEditor } from "../sheets/editor.js";
import { Empty, Panel } from "../ui/controls.js";
import { Entry } from "../ui/fields.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

const KINDS = [
  ["character", "Characters", "A character’s name", "A name alone is enough."],
  ["npc", "NPCs", "An NPC’s name", "Players never see their sheets."],
  ["vehicle", "Vehicles", "A vehicle’s name", "For chases and crashes."],
];

/** @param {{view: View, rest: string}} props */
export default function Cast({ view, rest }) {
  const opened = view.sheets.find((sheet) => sheet.id === +rest);
  if (opened) return html`<${SheetEditor} key=${opened.id} view=${view} sheet=${opened} />`;

  return html`<div class="panels">
    ${KINDS.filter(([kind]) => game().sheetKinds.includes(kind)).map(([kind, title, ask, hint]) => {
      const sheets = view.sheets.filter((sheet) => sheet.kind === kind);
      return html`<${Panel} key=${kind} title=${title}>
        ${!sheets.length && html`<${Empty}>${hint}<//>`}
        <div class="roster">
          ${sheets.map(
            (
              sheet,
            ) => html`<button class=${classes("member", kind, sheet.summary.down && "down")} onClick=${() => go(`cast/${sheet.id}`)}>
              <span class="who"><${Standing} sheet=${sheet} /></span>
              ${sheet.sheet?.away && html`<span class="tag">Away</span>`}
              <${Points} sheet=${sheet} />
            </button>`,
          )}
        </div>
        <${Entry} label=${ask} onEnter=${(/** @type {string} */ name) => tap({ do: "edit", set: { name, kind } })} />
      <//>`;
    })}
  </div>
  <div class="row"><${ImportSheet} /></div>`;
}
