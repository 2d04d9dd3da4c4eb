import { API, attempt } from "../link/api.js";
import { go } from "../link/route.js";
import { PhotoButton } from "../play/keypad.js";
import { Button, Empty, Note, Panel } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital } from "../ui/words.js";
import { LivePicture } from "./live_picture.js";

const STEPS = { empty: "The empty tray", wild: "The Wild Die", test: "A test throw" };
/** @type {Record<string, string>} */
const TITLES = { numerals: "Unreadable" };

/** @param {object} command */
const tell = (command) => attempt("POST", "/camera", command);

/** @param {{setup: Schema<"SetupStatus">}} props */
function Wizard({ setup: { step, prompt, message, done, notices } }) {
  const begin = () => tell({ do: "begin_setup", step: "empty" });
  return html`<section class="panel wizard" aria-label="Steps">
    <ol>${Object.entries(STEPS).map(([key, name]) => html`<li aria-current=${key === step && "step"}>${name}</li>`)}</ol>
    <div class="stack" aria-live="polite">
      <p class="headline">${step ? prompt : done ? "The tray is set up" : "Three steps, and no taps between them"}</p>
      ${message && html`<p>${message}</p>`}
      ${notices.map(({ trouble, advice }) => html`<${Note} tone="warn"><p><b>${TITLES[trouble] ?? capital(trouble)}.</b> ${advice}</p><//>`)}
    </div>
    <div class="row">
      ${
        step
          ? html`<${Button} onClick=${() => tell({ do: "skip_step" })}>Skip this step<//>
              <${Button} kind="quiet" onClick=${() => tell({ do: "end_setup" })}>Stop<//>`
          : done
            ? html`<${Button} kind="primary large" onClick=${() => go("")}>Play<//><${Button} kind="quiet" onClick=${begin}>Set up again<//>`
            : html`<${Button} kind="primary large" onClick=${begin}>Begin<//>`
      }
    </div>
  </section>`;
}

/** @param {{view: View}} props */
function DiceSets({ view }) {
  const { sets } = view.camera.setup;
  const owners = view.sheets.flatMap(({ kind, name, sheet }) =>
    kind === "character" ? sheet?.dice || name : [],
  );
  return html`<${Panel} title="Whose dice" about="Teach a player’s own dice, and a throw of them names its roller.">
    <ul class="list">
      ${sets.map(
        ({ owner, plain, wild, wild_make }) => html`<li class="item">
          <p>${owner ?? "The table’s"} <small>${[plain && `${plain} dice`, wild && `${wild_make ?? wild} Wild Die`].filter(Boolean).join(", ")}</small></p>
          <${Button} kind="quiet" onClick=${() => tell({ do: "forget_set", owner })}>Forget<//>
        </li>`,
      )}
    </ul>
    ${!sets.length && html`<${Empty}>Until it is taught, the odd die out is the Wild Die.<//>`}
    <div class="row">
      ${[...new Set(owners)].map(
        (owner) => html`<${Button} onClick=${() => tell({ do: "begin_setup", step: "player", owner })}>
          <span class="clip">Teach ${owner}’s</span>
        <//>`,
      )}
    </div>
  <//>`;
}

/** @param {{faces: Schema<"KnownFace">[]}} props */
const TaughtFaces = ({ faces }) =>
  html`<${Panel} title="Taught faces" about="Give the face of a logo once, and the tray knows it from then on.">
    <ul class="list taught">
      ${faces.map(
        ({ number, face, colour }) => html`<li class="item" key=${number}>
          <img src="${API}/camera/face?number=${number}" alt="" loading="lazy" />
          <p>Counts as ${face} <small>${colour} die</small></p>
          <${Button} kind="quiet" label="Forget the ${colour} ${face}" onClick=${() => tell({ do: "forget_face", number })}>Forget<//>
        </li>`,
      )}
    </ul>
    ${!faces.length && html`<${Empty}>None yet. The tray asks when one lands in play.<//>`}
  <//>`;

/** @param {{view: View}} props */
export default function Setup({ view }) {
  const { camera, problem, setup } = view.camera;
  if (camera !== "ok") {
    const why = camera === "none" ? "Start the tray with --camera pi or --camera usb:0." : problem;
    return html`<${Panel} title="No camera is watching" about=${why}>
      <p>You can still try your own dice: photograph them from straight above, on a plain surface.</p>
      <div class="row"><${PhotoButton} kind="primary" then=${() => go("")}>Read a photo of dice<//></div>
    <//>`;
  }
  return html`<div class="panels">
    <div class="stack">
      <${Wizard} setup=${setup} /><${DiceSets} view=${view} /><${TaughtFaces} faces=${setup.faces} />
    </div>
    <${LivePicture} floor=${setup.floor} />
  </div>`;
}
