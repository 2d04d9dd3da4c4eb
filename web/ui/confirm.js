import { Button } from "./controls.js";
import { Dialog } from "./dialog.js";
import { html, useState } from "./preact.js";

/**
 * A button that asks before it does what cannot be undone. `verb` is on the button that answers yes.
 * @param {{question: string, about: string, verb: string, kind?: string, onConfirm: () => unknown, children: Children}} props
 */
export function AskFirst({ question, about, verb, kind = "danger", onConfirm, children, ...rest }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  async function confirm() {
    await onConfirm();
    close();
  }
  return html`<${Button} kind=${kind} onClick=${() => setAsking(true)} ...${rest}>${children}<//>
    ${
      asking &&
      html`<${Dialog} title=${question} onClose=${close}>
        <p>${about}</p>
        <div class="row">
          <${Button} kind="danger" onClick=${confirm}>${verb}<//>
          <${Button} onClick=${close}>Cancel<//>
        </div>
      <//>`
    }`;
}
