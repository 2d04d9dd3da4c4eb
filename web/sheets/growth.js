// What a sheet is built from, and what it can buy.
import { press } from "../link/api.js";
import { Button, Note } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/**
 * How much of each allowance for building a character is spent.
 * @param {{growth: Schema<"GrowthView">}} props
 */
export const Budget = ({ growth: { budget } }) =>
  budget.length > 0 &&
  html`<dl class="budget" aria-label="Budget">
    ${budget.map(({ label, words, kept }) => html`<div class=${classes(!kept && "open")}><dt>${label}</dt><dd>${words}</dd></div>`)}
  </dl>`;

/**
 * The points that a character has to spend, and a button for each advance.
 * @param {{growth: Schema<"GrowthView">}} props
 */
export const Advance = ({ growth: { purses, purchases, closed } }) =>
  html`<dl class="budget" aria-label="To spend">
      ${purses.map(([name, points]) => html`<div><dt>${name}</dt><dd>${points}</dd></div>`)}
    </dl>
    ${closed && html`<${Note}>${closed}<//>`}
    <div class="explained purchases">
      ${purchases.map(
        // A purchase's id changes with each step that is bought, so a double tap is known by the label.
        ({ label, command, affordable, detail, cost }) => html`<${Button} key=${label}
          disabled=${!!closed || !affordable} onClick=${() => press({ id: label, command })}>
          ${label} <small>${detail} · ${cost}</small>
        <//>`,
      )}
    </div>`;
