// Safari 15 has no dialog element.
import { Button } from "./controls.js";
import { html, render, useLayoutEffect, useRef, useState } from "./preact.js";
import { classes } from "./words.js";

const FOCUSABLE = "a[href], summary, :is(button, input, select, textarea):not(:disabled)";

/** @typedef {{title: string, kind?: string, onClose: () => void, onKey?: (key: string) => unknown, children: Children}} Props */

/**
 * Drawn at the end of the body, where no scrolling box can clip it.
 * @param {Props} props
 */
export function Dialog(props) {
  const [host] = useState(() => document.createElement("div"));
  useLayoutEffect(() => {
    document.body.append(host);
    return () => {
      render(null, host);
      host.remove();
    };
  }, []);
  useLayoutEffect(() => render(html`<${Box} ...${props} />`, host));
  return null;
}

/** @param {Props} props */
function Box({ title, kind, onClose, onKey, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    box.current?.focus();
    return () => opener?.focus({ preventScroll: true });
  }, []);

  // On the document, since the focus falls out of the box when the button that held it goes away.
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function keydown(event) {
      if (event.key === "Escape") return onClose();
      if (event.key === "Tab") return keepInside(event, /** @type {HTMLElement} */ (box.current));
      const target = /** @type {HTMLElement} */ (event.target);
      if (!target.matches(event.key === "Enter" ? FOCUSABLE : "input")) onKey?.(event.key);
    }
    document.addEventListener("keydown", keydown);
    return () => document.removeEventListener("keydown", keydown);
  });

  return html`<div class="veil" onClick=${(/** @type {Event} */ event) => event.target === event.currentTarget && onClose()}>
    <div class=${classes("dialog", kind)} role="dialog" aria-modal="true" aria-label=${title} tabindex="-1" ref=${box}>
      <div class="dialog-head">
        <h2>${title}</h2><${Button} kind="quiet" icon="close" label="Close" onClick=${onClose} />
      </div>
      ${children}
    </div>
  </div>`;
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLElement} box
 */
function keepInside(event, box) {
  const stops = /** @type {HTMLElement[]} */ ([...box.querySelectorAll(FOCUSABLE)]);
  if (event.shiftKey) stops.reverse();
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  if (at >= 0 && at < stops.length - 1) return;
  event.preventDefault();
  stops[0].focus();
}
