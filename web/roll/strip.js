import { game } from "../games/current.js";
import { html } from "../ui/preact.js";
import { classes, percent } from "../ui/words.js";
import { tone } from "./verdict.js";

/**
 * The degree at each DN or, before the throw, the odds. With `onDn`, a tap sets the DN or clears it.
 * @param {{roll: Roll, onDn?: (dn: number | null) => unknown}} props
 */
export function Strip({ roll, onDn }) {
  if (!roll.strip.length) return null;
  const name = game().words.dn;
  return html`<div class="strip" role="group" aria-label="At each ${name}">
    ${roll.strip.map((rung) => {
      const chosen = rung.dn === roll.dn;
      return html`<${onDn ? "button" : "div"} aria-pressed=${onDn && chosen}
        class=${classes("rung", roll.sure && tone(rung), chosen && "chosen")}
        onClick=${onDn && (() => onDn(roll.label.dn === rung.dn ? null : rung.dn))}>
        ${rung.odds !== null && html`<i class="column"><i style=${{ height: `${rung.odds * 100}%` }} /></i>`}
        <b><small>${name}</small> ${rung.dn}</b> <span>${rung.odds === null ? rung.label : percent(rung.odds)}</span>
      <//>`;
    })}
  </div>`;
}
