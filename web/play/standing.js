// How things stand, drawn alike for the GM and on the players' screen.
import { game } from "../games/current.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/**
 * The round, and whichever of the game's own counters are set.
 * @param {{campaign: View["campaign"]}} props
 */
export const Counters = ({ campaign: { round, scene } }) =>
  [
    ["Round", round || "–"],
    ...game().counters.flatMap(({ field, name, unit }) =>
      scene[field] === null ? [] : [[name, `${scene[field]}${unit ?? ""}`]],
    ),
  ].map(([name, value]) => html`<span><small>${name}</small> <b>${value}</b> </span>`);

/**
 * Who acts in which order, with their initiative.
 * @param {{order: Schema<"Turn">[]}} props
 */
export const TurnOrder = ({ order }) =>
  order.length > 0 &&
  html`<ol class="order" aria-label="Turn order">
    ${order.map((turn) => html`<li><span class="clip">${turn.name}</span> <b>${turn.total ?? "–"}</b></li>`)}
  </ol>`;

/**
 * A name, with what ails them or else their first three figures.
 * @param {{sheet: Sheet}} props
 */
export function Standing({ sheet: { name, summary } }) {
  const states = [...summary.warnings, ...summary.conditions];
  const hurt = states.some((each) => !summary.harmless.includes(each));
  const figures = summary.figures.slice(0, 3).map((figure) => figure.join(" "));
  return html`<span class="clip">${name}</span> <small class=${classes("clip", hurt && "hurt")}>${states.join(", ") || figures.join(" · ")}</small>`;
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

/**
 * Names with their values, such as a sheet's defences.
 * @param {{pairs: [string, unknown][], kind?: string}} props
 */
export const Figures = ({ pairs, kind = "figures" }) =>
  html`<dl class=${kind}>${pairs.map(([what, value]) => html`<div><dt>${what}</dt><dd>${value}</dd></div>`)}</dl>`;

/**
 * A tag for each of a sheet's warnings and conditions.
 * @param {{summary: Sheet["summary"]}} props
 */
export const Conditions = ({ summary: { warnings, conditions, harmless } }) =>
  [...warnings, ...conditions].map(
    (text) => html`<span class="tag ${harmless.includes(text) ? "info" : "bad"}">${text}</span>`,
  );
