import { html } from "./preact.js";

export const Brand = () =>
  html`<span class="brand"><img src="/icon.svg" alt="" /><span>Wild Tray</span></span>`;

/** @param {{inTouch: boolean}} props */
export const Connecting = ({ inTouch }) =>
  html`<main class="door">
    <h1><${Brand} /></h1>
    <p role="status">${inTouch ? "" : "Out of touch with the tray. Trying again…"}</p>
  </main>`;
