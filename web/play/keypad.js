import { game } from "../games/current.js";
import { attempt, tap } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { Button, FileButton } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { DiceEntry } from "./dice_entry.js";

/**
 * The GM's button that has the tray read a photo as a throw.
 * @param {{kind?: string, then?: () => void, children: Children}} props
 */
export function PhotoButton({ kind, then, children }) {
  /** @param {File} file */
  async function read(file) {
    toast("Reading the photo…");
    if (!(await attempt("POST", "/photos", file))) return;
    toast("");
    then?.();
  }
  return html`<${FileButton} accept="image/*" icon="camera" kind=${kind} onFile=${read}>${children}<//>`;
}

/**
 * Dice that did not land in the tray: typed, or rolled by the tray.
 * @param {{view: View, onClose: () => void}} props
 */
export function Keypad({ view, onClose }) {
  const { next } = view;
  const { pools } = game();
  /** @param {object} command */
  const send = async (command) => (await tap(command)) && onClose();
  /**
   * The title names the roll, so dice that fit it are meant for it.
   * @param {object} dice
   * @param {number} count
   */
  const onDice = (dice, count) =>
    send({ do: "throw", ...dice, roll: next?.need?.dice === count ? next.id : null });

  return html`<${DiceEntry} title=${next?.need?.prompt || "Type the dice"} wanted=${next?.need?.dice} onDice=${onDice} onClose=${onClose}>
    <h3>Or let the tray roll</h3>
    <div class="pools">
      ${pools.map(
        (pool) =>
          html`<${Button} label="Roll ${pool}D" onClick=${() => send({ do: "generate", dice: pool })}>${pool}D<//>`,
      )}
    </div>
    <div class="row">
      <${PhotoButton} kind="quiet" then=${onClose}>Read a photo<//>
      ${
        view.camera.camera === "ok" &&
        html`<${Button} kind="quiet" icon="die" onClick=${() => attempt("POST", "/camera", { do: "count" }).then(onClose)}>Count what lies in the tray<//>`
      }
    </div>
  <//>`;
}
