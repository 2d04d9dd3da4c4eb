import { attempt } from "../link/api.js";
import { go } from "../link/route.js";
import { Die } from "../roll/dice.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { FirstQuestions } from "./game_choice.js";
import { PhotoButton } from "./keypad.js";

async function setUp() {
  go("setup");
  await attempt("POST", "/camera", { do: "begin_setup", step: "empty" });
}

/**
 * The stage before any roll.
 * @param {{view: View}} props
 */
export function FirstThrow({ view }) {
  const { camera, seat, sheets } = view;
  const gm = seat.role === "gm";
  const seeing = camera.camera === "ok";
  return html`<section class="stage door" aria-label="The roll">
    <div class="scatter"><${Die} face=${3} /><${Die} face=${5} /><${Die} face=${6} wild /></div>
    <h2 class="headline">${seeing ? "Throw some dice" : "No rolls yet"}</h2>
    <p class="muted">${
      gm && !seeing
        ? "No camera is watching. To try your own dice, photograph them from above."
        : "Who, what and the DN can come after."
    }</p>
    ${
      gm &&
      seeing &&
      !camera.setup.done &&
      html`<${Button} kind="primary" onClick=${setUp}>Set up the tray<//>
        <p class="muted">It takes two throws, and teaches the tray your Wild Die.</p>`
    }
    ${gm && !seeing && html`<${PhotoButton} kind="primary">Read a photo of dice<//>`}
    ${gm && !sheets.length && html`<${FirstQuestions} view=${view} />`}
  </section>`;
}
