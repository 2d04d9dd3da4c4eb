import { game } from "../games/current.js";
import { Die, Faces } from "../roll/dice.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useState } from "../ui/preact.js";
import { capital } from "../ui/words.js";

/**
 * A dialog in which faces are tapped or typed. `wanted` is the number of dice asked for, if it is known.
 * @param {{title: string, wanted?: number | null, above?: Children, children?: Children, onClose: () => void,
 *   onDice: (dice: {faces: number[], wild: number[] | null}, count: number) => unknown}} props
 */
export function DiceEntry({ title, wanted, above, children, onDice, onClose }) {
  const [dice, setDice] = useState(/** @type {{face: number, wild: boolean}[]} */ ([]));
  const [wildNext, setWildNext] = useState(false);
  const { words } = game();
  /** @param {boolean} wild */
  const faces = (wild) => dice.filter((die) => die.wild === wild).map((die) => die.face);
  const count = () =>
    dice.length > 0 &&
    onDice({ faces: faces(false), wild: faces(true).length ? faces(true) : null }, dice.length);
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
  const cautions = [
    wanted && dice.length > 0 && dice.length !== wanted && `${dice.length} of ${wanted}`,
    dice.length > 1 && !faces(true).length && `no ${words.wildDie}`,
  ].filter(Boolean);

  return html`<${Dialog} title=${title} onClose=${onClose} onKey=${onKey}>
    ${above}
    <div class="typed">
      ${dice.map(
        (die, at) => html`<button aria-label="Take back the ${die.face}"
          onClick=${() => setDice(dice.filter((_, index) => index !== at))}><${Die} ...${die} /></button>`,
      )}
      ${!dice.length && html`<p class="muted">Tap each face. On a keyboard: 1 to 6, W before the ${words.wildDie}, then Enter.</p>`}
    </div>
    ${words.plainDie && html`<h3>${words.plainDie}</h3>`}<${Faces} onFace=${add(false)} />
    <h3>${capital(words.wildDie)}</h3><${Faces} wild onFace=${add(true)} />
    <${Button} kind=${cautions.length ? "large" : "primary large"} disabled=${!dice.length} onClick=${count}>
      Count them${cautions.length > 0 && html` <small>${cautions.join(", ")}</small>`}
    <//>
    ${children}
  <//>`;
}
