import { Button } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { store } from "./store.js";

const latest = store({ text: "", bad: false });
const dismiss = () => latest.set({ text: "", bad: false });
let timer = 0;

/**
 * Shows a passing message in place of the last. A `bad` one stays longer, and "" clears it.
 * @param {string} text
 */
export function toast(text, bad = false) {
  latest.set({ text, bad });
  clearTimeout(timer);
  timer = setTimeout(dismiss, bad ? 10_000 : 4000);
}

/** Where `toast` shows its message. */
export function Toasts() {
  const { text, bad } = latest.use();
  return html`<div class="toasts" role="alert">
    ${
      text &&
      html`<div class="toast ${bad ? "bad" : "good"}">
        <p>${text}</p><${Button} kind="quiet" icon="close" label="Dismiss" onClick=${dismiss} />
      </div>`
    }
  </div>`;
}
