// How things stand, drawn alike for the GM and on the players' screen.
import { game } from "../games/current.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";

/** @param {{campaign: View["campaign"]}} props */
export const Counters = ({ campaign: { round, scene } }) =>
  [
    ["Round", round || "–"],
    ...game().counters.flatMap(({ field, name, unit }) =>
      scene[field] === null ? [] : [[name, `${scene[field]}${unit ?? ""}`]],
    ),
  ].map(([name, value]) => html`<span><small>${name}</small> <b>${value}</b> </span>`);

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
 * The counter that the game puts beside a name.
 * @param {{sheet: Sheet}} props
 */
export function Points({ sheet }) {
  const points = game().points(sheet);
  if (!sheet.sheet || !points) return null;
  return html`<span class="points"><${Icon} name=${points.icon} /><b>${sheet.sheet[points.field]}</b><span class="unseen"> ${points.name}</span></span>`;
}
