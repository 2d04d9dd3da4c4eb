import { game } from "../games/current.js";
import { attempt, tap } from "../link/api.js";
import { toast } from "../link/toasts.js";
import { Die, Faces } from "../roll/dice.js";
import { Button, FileButton } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";
import { capital } from "../ui/words.js";

/** @param {{kind?: string, then?: () => void, children: Children}} props */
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
  const [dice, setDice] = useState(/** @type {{face: number, wild: boolean}[]} */ ([]));
  const [wildNext, setWildNext] = useState(false);
  const { words, pools } = game();
  /** @param {object} command */
  const send = async (command) => (await tap(command)) && onClose();
  /** @param {boolean} wild */
  const faces = (wild) => dice.filter((die) => die.wild === wild).map((die) => die.face);
  // The title names the roll, so dice that fit it are meant for it.
  const asked = () => (view.next?.need?.dice === dice.length ? view.next.id : null);
  const count = () =>
    dice.length > 0 &&
    send({ do: "throw", faces: faces(false), wild: faces(true).length ? faces(true) : null, roll: asked() });
  /** @param {boolean} wild */
  const add = (wild) => (/** @type {number} */ face) => {
    setDice((now) => [...now, { face, wild }]);
    setWildNext(false);
  };
  /** @param {string} key */
  function onKey(key) {
    if (/^[1-6]$/.test(key)) add(wildNext)(+key);
    if (key.toLowerCase() === "w") setWildNext(true);
    if (key === "Backspace") setDice((now) => now.slice(0, -1));
    if (key === "Enter") count();
  }

  return html`<${Dialog} title=${view.next?.need?.prompt || "Type the dice"} onClose=${onClose} onKey=${onKey}>
    <div class="typed">
      ${dice.map(
        (die, at) => html`<button aria-label="Take back the ${die.face}"
          onClick=${() => setDice(dice.filter((_, index) => index !== at))}><${Die} ...${die} /></button>`,
      )}
      ${!dice.length && html`<p class="muted">Tap each face. On a keyboard: 1 to 6, W before the ${words.wildDie}, then Enter.</p>`}
    </div>
    ${words.plainDie && html`<h3>${words.plainDie}</h3>`}<${Faces} onFace=${add(false)} />
    <h3>${capital(words.wildDie)}</h3><${Faces} wild onFace=${add(true)} />
    <${Button} kind="primary large" disabled=${!dice.length} onClick=${count}>Count them<//>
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
