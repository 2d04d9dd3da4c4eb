import { html } from "./preact.js";

/** The tray's icon and name. */
export const Brand = () =>
  html`<span class="brand"><img src="/icon.svg" alt="" /><span>Wild Tray</span></span>`;

/**
 * The whole page until the first view has come.
 * @param {{inTouch: boolean}} props
 */
export const Connecting = ({ inTouch }) =>
  html`<main class="door">
    <h1><${Brand} /></h1>
    <p role="status">${inTouch ? "" : "Out of touch with the tray. Trying again…"}</p>
  </main>`;
