import { API, useFetched } from "../link/api.js";
import { Lamp } from "../play/lamps.js";
import { Panel } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital } from "../ui/words.js";
import { LivePicture } from "./live_picture.js";

const CAMERA = {
  ok: ["good", "Watching"],
  starting: ["warn", "Starting"],
  fault: ["bad", "Down, and trying again"],
  ended: ["warn", "The recording has ended"],
  none: ["warn", "No camera"],
};
const PINS = { gpio: ["good", "Working"], mock: ["warn", "Simulated pins"], off: ["bad", "Off"] };

/** @param {{of: string[]}} props */
const State = ({ of: [tone, words] }) => html`<p class="headline ${tone}">${words}</p>`;

/** @param {{view: View}} props */
export default function Health({ view: { camera, lights, storage, seat } }) {
  const { data: health } = useFetched("/health");
  return html`<div class="panels">
    <${Panel} title="Camera">
      <${State} of=${CAMERA[camera.camera]} />
      <p class="muted">${camera.problem || camera.name}</p>
      ${seat.role === "gm" && camera.camera === "ok" && html`<${LivePicture} floor=${camera.setup.floor} />`}
    <//>
    <${Panel} title="Lights">
      <${State} of=${PINS[lights.pins]} />
      <p class="muted">${lights.fault ?? "Each is shown as it reads back from its pin."}</p>
      <ul class="list">
        ${lights.leds.map(
          (led) => html`<li class="item">
            <${Lamp} led=${led} /><p>${capital(led.name)} <small>GPIO ${led.gpio}</small></p>${led.on ? "On" : "Off"}
          </li>`,
        )}
      </ul>
    <//>
    <${Panel} title="Storage">
      <${State} of=${storage.saved ? ["good", "Keeping up"] : ["bad", "Not saving"]} />
      <p class="muted">${storage.problem || storage.notice || "Each roll is stored before it is shown."}</p>
    <//>
    ${
      seat.role === "gm" &&
      html`<${Panel} title="Something wrong?">
        <p class="muted">
          A fault report holds what the camera saw of the last few throws, the settings and the log. It holds no password or token.
        </p>
        <div class="row"><a class="button" href="${API}/fault-report" download>Save a fault report</a></div>
      <//>`
    }
  </div>
  <p class="muted">Wild Tray ${health?.version}</p>`;
}
