// How things stand, drawn alike for the GM and on the players' screen.
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";

/** @param {{campaign: View["campaign"]}} props */
export const Counters = ({ campaign: { round, surge, gap, game } }) =>
  [
    ["Round", round || "–"],
    ["Surge", game === "carbon-grey" ? surge : null],
    ["Gap", gap === null ? null : `${gap}m`],
  ].map(([name, value]) => value !== null && html`<span><small>${name}</small> <b>${value}</b> </span>`);

/** @param {{order: Schema<"Turn">[]}} props */
export const TurnOrder = ({ order }) =>
  order.length > 0 &&
  html`<ol class="order" aria-label="Turn order">
    ${order.map((turn) => html`<li><span class="clip">${turn.name}</span> <b>${turn.total ?? "–"}</b></li>`)}
  </ol>`;

/** @param {{sheet: Sheet}} props */
export function Standing({ sheet: { name, summary } }) {
  const state = [...summary.warnings, ...summary.conditions].join(", ");
  const figures = summary.figures.slice(0, 3).map((figure) => figure.join(" "));
  return html`<span class="clip">${name}</span> <small class="clip ${state && "hurt"}">${state || figures.join(" · ")}</small>`;
}

/**
 * Hero Points, or in Carbon life points.
 * @param {{sheet: Sheet, game: Roll["game"]}} props
 */
export function Points({ sheet: { sheet, kind }, game }) {
  if (!sheet || (game === "carbon-grey" && kind !== "character")) return null;
  const [icon, count, name] =
    game === "carbon" ? ["heart", sheet.life, "life points"] : ["star", sheet.hero_points, "Hero Points"];
  return html`<span class="points"><${Icon} name=${icon} /><b>${count}</b><span class="unseen"> ${name}</span></span>`;
}
