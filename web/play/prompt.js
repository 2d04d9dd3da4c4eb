import { rollName } from "../roll/verdict.js";
import { html } from "../ui/preact.js";

const IDLE = {
  ok: "Throw when ready",
  starting: "The camera is starting…",
  fault: "The camera is down",
  ended: "The recording has ended",
  none: "No camera",
};

/**
 * What the tray waits for.
 * @param {{view: View}} props
 */
export function Prompt({ view: { next, camera, campaign } }) {
  const idle = campaign.paused ? "Paused" : camera.busy ? "Watching…" : IDLE[camera.camera];
  const veil = { open: "", dn: "Hidden DN · ", all: "Secret roll · " }[next?.secrecy ?? "open"];
  const secretWaits = campaign.actions.some((action) => action.id === "set_aside");
  const warning = secretWaits && `${veil ? "" : "A secret waits: "}stray throws stay secret`;
  const about = [veil && next && veil + rollName(next), warning, !veil && next && rollName(next)]
    .filter(Boolean)
    .join(" · ");
  const byTray = next?.console?.fire && (next.console.lacks || "The tray throws these");
  return html`<i class=${camera.busy ? "busy" : camera.camera} />
    <span>${about && html`<small class="clip">${about}</small> `}<b>${byTray || (next?.need?.prompt ?? idle)}</b></span>`;
}
