import { photoAddress } from "../link/stream.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";

/** @param {{die: DieView, onClick?: () => void}} props */
function Outline({ die, onClick }) {
  const half = die.size * 0.72;
  return html`<g class=${classes("outline", !die.counts && "out", die.wild && "wild", die.doubt && "doubt")}
    transform="translate(${die.x} ${die.y})" onClick=${onClick}>
    <rect x=${-half} y=${-half} width=${2 * half} height=${2 * half} rx=${half / 4} transform="rotate(${die.angle})" />
    ${die.doubt && html`<text y=${-half * 1.3} font-size=${half * 1.6}>?</text>`}
  </g>`;
}

/**
 * The picture of a roll's throws, the last first. `closeUp` is the index of one die to show alone.
 * @param {{roll: Roll, closeUp?: number, onDie?: (index: number) => void}} props
 */
export function Photo({ roll, closeUp, onDie }) {
  const [picked, pick] = useState({ of: "", index: 0 });
  const [lost, lose] = useState("");
  const pictured = roll.throws.flatMap((each, index) => (each.photo ? [index] : []));
  const subject = closeUp === undefined ? null : roll.dice[closeUp];
  const stamp = `${roll.id} ${roll.throws.length}`;
  const shown = subject?.throw ?? (picked.of === stamp ? picked.index : pictured[pictured.length - 1]);
  const { photo, width, height } = roll.throws[shown] ?? {};
  if (!photo || photo === lost || (subject && subject.x === null)) return null;

  const reach = (subject?.size ?? 0) * 1.6;
  const frame = subject
    ? [(subject.x ?? 0) - reach, (subject.y ?? 0) - reach, 2 * reach, 2 * reach]
    : [0, 0, width, height];
  return html`<figure class=${classes("photo", subject && "close-up")}>
    <svg viewBox=${frame.join(" ")} role="img" aria-label="The tray, with each die outlined">
      <image key="${stamp} ${shown}" href=${photoAddress(photo)} width=${width} height=${height} onError=${() => lose(photo)} />
      ${roll.dice.map(
        (die, index) =>
          die.throw === shown &&
          die.x !== null &&
          (!subject || die === subject) &&
          html`<${Outline} die=${die} onClick=${onDie && (() => onDie(index))} />`,
      )}
    </svg>
    ${
      !subject &&
      pictured.length > 1 &&
      html`<figcaption>${pictured.map(
        (index) => html`<button aria-label="Photo of throw ${index + 1}" aria-pressed=${index === shown}
          onClick=${() => pick({ of: stamp, index })}>${index + 1}</button>`,
      )}</figcaption>`
    }
  </figure>`;
}
