import { SpeechNotice } from "../roll/announcer.js";
import { Note } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { Unreadable } from "./unreadable.js";

/**
 * Whatever keeps a throw from being read, shown or kept, as [tone, title, text, screen with the remedy].
 * @param {View} view
 * @param {boolean} inTouch
 */
function troubles({ camera, lights, storage, backups, campaign, seat, trial }, inTouch) {
  if (!inTouch) return [["bad", "Out of touch.", "What you see may be old. Trying again…"]];
  const gm = seat.role === "gm";
  const { step, prompt } = camera.setup;
  const all = [
    camera.camera === "fault" && [
      "bad",
      "The camera is down.",
      gm ? `${camera.problem} Dice can still be typed.` : "",
    ],
    campaign.paused && ["warn", "Paused.", "Dice in the tray are ignored."],
    trial?.running && ["warn", "Testing dice.", "Throws do not count.", "fairness"],
    step && ["warn", "Setting up.", `Throws do not count. ${prompt}`, "setup"],
    gm && !storage.saved && ["bad", "Not saving.", storage.problem],
    gm && storage.notice && ["warn", "Storage.", storage.notice, "backup"],
    backups?.problem && ["warn", "Snapshots.", backups.problem, "backup"],
    gm && seat.problem && ["warn", "Seats.", seat.problem],
    gm && lights.fault && ["warn", "The lights are off.", "", "health"],
  ];
  return all.filter((each) => Array.isArray(each));
}

/**
 * The notices at the top. One whose remedy is on the screen that is open, `here`, is left out.
 * @param {{view: View, inTouch: boolean, here?: string, children?: Children}} props
 */
export const Banners = ({ view, inTouch, here, children }) =>
  html`<section class="banners" aria-label="Notices" aria-live="polite">
    ${troubles(view, inTouch).map(
      ([tone, title, text, screen]) =>
        (!screen || screen !== here) &&
        html`<${Note} tone=${tone}>
          <p><b>${title}</b> ${text}</p>
          ${screen && view.seat.role === "gm" && html`<a class="button" href="#/${screen}">Open</a>`}
        <//>`,
    )}
    ${inTouch && html`<${Unreadable} view=${view} />`}
    <${SpeechNotice} />
    ${children}
  </section>`;
