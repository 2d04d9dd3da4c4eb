import { fightersIn } from "../fight/turns.js";
import { Glance } from "../play/party.js";
import { Points } from "../play/standing.js";
import { html, useState } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { ownTurn } from "./character.js";

/**
 * Whose seat this is, with their turn and their wounds. It never scrolls away, and a tap opens their kit.
 * @param {{view: View, sheet: Sheet}} props
 */
export function Seated({ view, sheet }) {
  const [open, setOpen] = useState(false);
  const acting = fightersIn(view).some((each) => each.id === sheet.id && each.acting);
  const state = [ownTurn(view), ...sheet.summary.conditions].filter(Boolean).join(" · ");
  return html`<button class=${classes("seated", acting && "acting")} onClick=${() => setOpen(true)}>
      <span>
        <b class="clip"><span class="unseen">You play </span>${sheet.name}</b>
        ${state && html` <small class="clip">${state}</small>`}
      </span>
      <${Points} sheet=${sheet} />
    </button>
    ${open && html`<${Glance} view=${view} sheet=${sheet} onClose=${() => setOpen(false)} />`}`;
}
