import { link, photoAddress } from "../link/stream.js";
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
 * A part of the picture that holds `dice`, and is `shape` times as wide as it is high.
 * @param {DieView[]} dice
 * @param {number} shape
 * @param {number} width
 * @param {number} height
 */
function around(dice, shape, width, height) {
  const [xs, ys] = [dice.map((die) => die.x ?? 0), dice.map((die) => die.y ?? 0)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const margin = 3.2 * Math.max(...dice.map((die) => die.size));
  const needed = Math.max(bottom - top + margin, (right - left + margin) / shape);
  const [wide, high] = [Math.min(needed * shape, width), Math.min(needed, height)];
  const x = Math.max(0, Math.min((left + right - wide) / 2, width - wide));
  const y = Math.max(0, Math.min((top + bottom - high) / 2, height - high));
  return [x, y, wide, high];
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

  const lying = roll.dice.filter((die) => die.throw === shown && die.x !== null);
  // The GM looks for dice that were missed. Everyone else's picture is blank but for the dice.
  const whole = link.get().view?.seat.role === "gm" || !lying.length;
  const frame = subject
    ? around([subject], 1, width, height)
    : whole
      ? [0, 0, width, height]
      : around(lying, 1.6, width, height);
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
