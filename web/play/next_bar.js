import { Button } from "../ui/controls.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { Act, named } from "./actions.js";
import { showRoll } from "./focus.js";
import { Keypad, PhotoButton } from "./keypad.js";
import { label } from "./labels.js";
import { Prompt } from "./prompt.js";

const SECRECIES = [
  ["dn", "Hide DN"],
  ["all", "Secret"],
];

/**
 * What to throw next, and the other ways to give it.
 * @param {{view: View}} props
 */
export function NextBar({ view }) {
  const [typing, setTyping] = useState(false);
  const { next } = view;
  const gm = view.seat.role === "gm";
  const unthrown = next?.state === "waiting" ? next : null;
  const secrecy = unthrown?.secrecy ?? "open";
  return html`<section class=${classes("next", next && "expecting", next && next.secrecy !== "open" && "secret")} aria-label="Next throw">
    <${next ? "button" : "div"} class="prompt" onClick=${next && (() => showRoll(next.id))}><${Prompt} view=${view} /><//>
    ${
      gm &&
      html`<div class="ways">
        ${unthrown && html`<${Act} kind="quiet" action=${named(unthrown.actions, "discard")} />`}
        ${SECRECIES.map(
          ([
            value,
            name,
          ]) => html`<${Button} kind="secret" icon=${value === "all" ? "secret" : null} aria-pressed=${secrecy === value}
            onClick=${() => label(unthrown, { secrecy: secrecy === value ? "open" : value })}>${name}<//>`,
        )}
        ${next && html`<${Act} action=${named(next.actions, "generate")} />`}
        <${Button} icon="keys" onClick=${() => setTyping(true)}>Type<//>
        ${view.camera.camera !== "ok" && html`<${PhotoButton}>Photo<//>`}
      </div>`
    }
    ${typing && html`<${Keypad} view=${view} onClose=${() => setTyping(false)} />`}
  </section>`;
}
