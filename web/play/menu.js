import { leaveSeat, takeSeat } from "../link/seat.js";
import { setSpeaking, speaking } from "../roll/announcer.js";
import { SCREENS } from "../screens.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Entry, Switch } from "../ui/fields.js";
import { html } from "../ui/preact.js";

/** @param {{view: View, onClose: () => void}} props */
export function Menu({ view, onClose }) {
  const { role } = view.seat;
  const spoken = speaking.use();
  return html`<${Dialog} title="Menu" onClose=${onClose}>
    <nav class="menu" onClick=${onClose}>
      ${SCREENS.filter((screen) => role === "gm" || !screen.gm).map(
        (screen) => html`<a href="#/${screen.id}"><b>${screen.title}</b> <small>${screen.about}</small></a>`,
      )}
      <a href="/tv"><b>Players’ screen</b> <small>Large, and with no secrets</small></a>
    </nav>
    ${"speechSynthesis" in window && html`<${Switch} label="Speak results on this device" on=${spoken} onCommit=${setSpeaking} />`}
    ${
      role !== "gm" &&
      html`<${Entry} label="Recovery or invitation code" verb="Take the seat" autocapitalize="off"
        onEnter=${async (/** @type {string} */ code) => (await takeSeat(code)) && (onClose() ?? true)} />`
    }
    ${role === "player" && html`<${Button} kind="danger" onClick=${() => leaveSeat().then(onClose)}>Leave my seat<//>`}
  <//>`;
}
