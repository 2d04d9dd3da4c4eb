import { attempt } from "../link/api.js";
import { Die } from "../roll/dice.js";
import { Button, Empty, Note, Panel } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { counted } from "../ui/words.js";
import { useRecord } from "./fetching.js";

const TONES = { too_few: "info", even: "good", suspect: "warn", uneven: "bad" };

/** @param {{view: View}} props */
export default function Fairness({ view }) {
  const { data, error } = useRecord("/fairness", view, view.trial);
  const { running, throws } = view.trial;
  return html`${error && html`<${Note} tone="bad">${error}<//>`}
    ${(view.seat.role === "gm" || running || throws > 0) && html`<${Test} view=${view} sets=${data?.tested ?? []} />`}
    <${Panel} title="From play" about="Every campaign’s public rolls. Only dice that the camera read for certain count.">
      ${data && (data.sets.length ? html`<${Sets} sets=${data.sets} />` : html`<${Empty}>The camera has read no dice yet.<//>`)}
    <//>`;
}

/** @param {{view: View, sets: Schema<"DiceSet">[]}} props */
function Test({ view, sets }) {
  const { running, throws, last, doubted } = view.trial;
  const start = (/** @type {boolean} */ afresh) => () => attempt("POST", "/fairness/test", { afresh });
  const buttons = running
    ? html`<${Button} kind="primary" onClick=${() => attempt("DELETE", "/fairness/test")}>Stop the test<//>`
    : html`<${Button} kind="primary" onClick=${start(true)}>${throws ? "Start a new test" : "Start a test"}<//>
        ${throws > 0 && html`<${Button} onClick=${start(false)}>Go on with this one<//>`}`;
  return html`<${Panel} title="Test a set" about="Throw the same dice again and again. Nothing reaches the game.">
    ${running && html`<${Note} tone="warn"><p><b>Testing.</b> Throws do not count until the test is stopped, or three minutes pass without one.</p><//>`}
    <div class="row apart">
      ${view.seat.role === "gm" && html`<div class="row">${buttons}</div>`}
      ${
        throws > 0 &&
        html`<div class="row tested" role="status">
          <span>${counted(throws, "throw")}${doubted > 0 && `, ${doubted} in doubt and left out`}</span>
          <span class="row" role="img" aria-label="Last throw: ${last.join(", ")}">
            ${last.map((face) => html`<${Die} face=${face} />`)}
          </span>
        </div>`
      }
    </div>
    ${sets.length > 0 && html`<${Sets} sets=${sets} />`}
  <//>`;
}

/** @param {{sets: Schema<"DiceSet">[]}} props */
const Sets = ({ sets }) =>
  html`<div class="sets">${sets.map(
    ({ name, evenness }) => html`<article key=${name} class="stack ${TONES[evenness.verdict]}">
      <div class="row apart"><h3>${name}</h3><span class="muted">${counted(evenness.dice, "die", "dice")} read</span></div>
      <${Chart} faces=${evenness.faces} />
      <p><b class="finding">${evenness.headline}.</b> ${evenness.explanation}</p>
      ${evenness.p !== null && html`<small class="muted">χ² = ${evenness.chi_square?.toFixed(1)}, p ${evenness.p < 0.001 ? "< 0.001" : `= ${evenness.p.toFixed(3)}`}</small>`}
    </article>`,
  )}</div>
  <small class="muted">The dashed line is a fair die’s 1 in 6. Each whisker shows where that face’s true share may lie.</small>`;

/** @param {{faces: Schema<"FaceShare">[]}} props */
function Chart({ faces }) {
  const top = Math.max(0.25, ...faces.map((each) => each.high));
  const y = (/** @type {number} */ share) => 120 - (share / top) * 115;
  const words = faces.map(({ face, count }) => `${face}: ${count}`).join(", ");
  return html`<svg class="chart" viewBox="0 0 300 160" role="img" aria-label="Times that each face came up. ${words}">
    ${faces.map(
      ({ face, count, share, low, high }) => html`<g transform="translate(${face * 50 - 25})">
        <rect x="-17" width="34" y=${y(share)} height=${120 - y(share)} />
        <path class="whisker" d="M-6 ${y(low)}h12m-6 0V${y(high)}m-6 0h12" />
        <text class="face" y="139">${face}</text>
        <text y="156">×${count}</text>
      </g>`,
    )}
    <path class="fair" d="M0 ${y(1 / 6)}h300" />
  </svg>`;
}
