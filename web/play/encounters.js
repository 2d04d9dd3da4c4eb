import { html } from "../ui/preact.js";
import { Act } from "./actions.js";

/**
 * The taps that start the next prepared encounters, or bring them into a fight.
 * @param {{campaign: View["campaign"]}} props
 */
export function EncounterStarts({ campaign: { actions, round } }) {
  const starts = actions.filter((action) => action.id.startsWith("encounter"));
  if (!starts.length) return null;
  // In a fight the fighters need the room.
  const atHand = round ? 1 : 3;
  return html`<div class="encounter-starts" role="group" aria-label="Encounters">
    ${starts.slice(0, atHand).map((action) => html`<${Act} key=${action.id} action=${action} />`)}
    ${starts.length > atHand && html`<a class="button quiet" href="#/encounters" aria-label="All encounters">All</a>`}
  </div>`;
}
