import { game } from "../games/current.js";
import { tap } from "../link/api.js";
import { Faces } from "../roll/dice.js";
import { Photo } from "../roll/photo.js";
import { Button } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html } from "../ui/preact.js";
import { capital } from "../ui/words.js";

const SOURCES = {
  camera: "Read by the camera.",
  corrected: "Corrected.",
  typed: "Typed.",
  generated: "Rolled by the tray.",
};

/**
 * Corrects the die at `index` or, with null, adds one that was missed.
 * @param {{roll: Roll, index: number | null, onClose: () => void}} props
 */
export function Fix({ roll, index, onClose }) {
  const die = index === null ? null : roll.dice[index];
  /** @param {object} change */
  function fix(change) {
    onClose();
    tap(
      index === null
        ? { do: "add_die", roll: roll.id, ...change }
        : { do: "correct", roll: roll.id, die: index, ...change },
    );
  }
  /** @param {number} face */
  const setFace = (face) => fix(die?.out ? { face, counted: true } : { face });
  const onKey = (/** @type {string} */ key) => /^[1-6]$/.test(key) && setFace(+key);
  const wildName = game().words.wildDie;

  if (!die) {
    return html`<${Dialog} title="Add a die" onClose=${onClose} onKey=${onKey}>
      <${Faces} onFace=${setFace} />
      ${
        !roll.dice.some((each) => each.wild) &&
        html`<h3>Or the ${wildName}</h3>
          <${Faces} wild onFace=${(/** @type {number} */ face) => fix({ face, wild: true })} />`
      }
    <//>`;
  }
  const advice = roll.doubts.find((doubt) => doubt.die === index)?.advice;
  return html`<${Dialog} title="What does it show?" onClose=${onClose} onKey=${onKey}>
    <div class="fixing">
      <${Photo} roll=${roll} closeUp=${index} />
      <div class="stack">
        <p class="muted">${advice ? `${capital(advice)}.` : SOURCES[die.source]}</p>
        <div class="row">
          ${die.counts && html`<${Button} onClick=${() => fix({ wild: !die.wild })}>${die.wild ? "Not" : "This is"} the ${wildName}<//>`}
          ${(die.counts || die.doubt) && html`<${Button} onClick=${() => fix({ counted: false })}>Leave it out<//>`}
          ${!die.counts && die.face > 0 && html`<${Button} kind="primary" onClick=${() => fix({ counted: true })}>Count it<//>`}
        </div>
      </div>
    </div>
    <${Faces} tint=${die.tint} now=${die.doubt ? 0 : die.face} onFace=${setFace} />
  <//>`;
}
