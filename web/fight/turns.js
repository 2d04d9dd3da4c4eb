// Who has acted, drawn alike for the GM, on phones and on the players' screen.
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

export const SIDE_STATES = { acting: "Acting", done: "Have acted", waiting: "" };

/**
 * Every fighter of every side. There are none outside a fight.
 * @param {View} view
 */
export const fightersIn = ({ fight }) =>
  fight?.sides.flatMap((side) => side.units.flatMap((unit) => unit.fighters)) ?? [];

/**
 * A mark for each declared action, up to five, with those that are used set apart.
 * @param {{acted: number, declared: number}} props
 */
export const ActionsUsed = ({ acted, declared }) =>
  html`<span class="used" role="img" aria-label="${acted} of ${declared} actions used">
    ${Array.from({ length: Math.min(declared, 5) }, (_, n) => html`<i class=${classes(n < acted && "gone")} />`)}
  </span>`;

/**
 * Such as "Yet to act", or "1 of 2 actions".
 * @param {Schema<"Fighter">} fighter
 */
export function turnInWords({ down, unable, acted, declared }) {
  if (down || unable) return down ? "Down" : "Cannot act";
  if (!acted) return "Yet to act";
  return acted < declared ? `${acted} of ${declared} actions` : "Has acted";
}
