import { DOUBLE_TAP_MS } from "../link/api.js";

const FINGER_PX = 24;
let last = { at: -DOUBLE_TAP_MS, x: 0, y: 0, control: /** @type {Element | null} */ (null) };

/**
 * Drops the second half of a double tap if the first half has put something else under the finger,
 * as happens when a dialog opens or closes, a notice goes, or a fight begins.
 * @param {MouseEvent} event
 */
export function dropStrayTap(event) {
  // A click from the keyboard or from a script has no place on the screen.
  if (!event.detail) return;
  const [at, x, y] = [performance.now(), event.clientX, event.clientY];
  const control = /** @type {Element} */ (event.target).closest("button, a, label, summary");
  const doubled = at - last.at <= DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < FINGER_PX;
  if (doubled && last.control && control !== last.control) {
    event.preventDefault();
    event.stopPropagation();
  } else last = { at, x, y, control };
}
