import { leaveSeat } from "../link/seat.js";
import { setSpeaking, speaking } from "../roll/announcer.js";
import { screensFor } from "../screens.js";
import { AskFirst } from "../ui/confirm.js";
import { Dialog } from "../ui/dialog.js";
import { Switch } from "../ui/fields.js";
import { html } from "../ui/preact.js";
import { GameChoice } from "./game_choice.js";
import { CodeEntry } from "./seating.js";

/**
 * The screens that this seat may open, and this device's own settings.
 * @param {{view: View, onClose: () => void}} props
 */
export function Menu({ view, onClose }) {
  const { role, id } = view.seat;
  const spoken = speaking.use();
  return html`<${Dialog} title="Menu" onClose=${onClose}>
    ${role === "gm" && html`<${GameChoice} view=${view} label="The game" then=${onClose} />`}
    <nav class="menu" onClick=${onClose}>
      ${screensFor(role).map(
        (screen) => html`<a href="#/${screen.id}"><b>${screen.title}</b> <small>${screen.about}</small></a>`,
      )}
      <a href="/tv"><b>Players’ screen</b> <small>Large, and with no secrets</small></a>
    </nav>
    ${"speechSynthesis" in window && html`<${Switch} label="Speak results on this device" on=${spoken} onCommit=${setSpeaking} />`}
    ${role !== "gm" && html`<${CodeEntry} onSeated=${onClose} />`}
    ${
      role === "player" &&
      html`<p class="muted">This device has seat ${id}.</p>
        <${AskFirst} question="Leave your seat?" verb="Leave the seat" about="You will need a new invitation from the GM."
          onConfirm=${() => leaveSeat().then(onClose)}>Leave my seat<//>`
    }
  <//>`;
}
