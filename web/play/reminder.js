import { wildEvent } from "../roll/verdict.js";
import { Icon } from "../ui/icons.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { Act } from "./actions.js";

/**
 * The oldest choice on initiative that is still open, unless one of the rolls `shown` asks it already.
 * @param {{view: View, shown?: Roll}} props
 */
export function Reminder({ view: { reminders }, shown }) {
  const [roll, ...later] = reminders.filter(({ id }) => id !== shown?.id && !shown?.versus.includes(id));
  if (!roll?.choice) return null;
  const { whose, prompt, options } = roll.choice;
  const event = wildEvent(roll);
  return html`<section class=${classes("reminder", event ?? "info")} aria-label="Still to choose">
    <p>
      ${event && html`<${Icon} name=${event} />`}
      <span><b>${whose} decides</b> <small>${roll.title} · ${prompt}${later.length > 0 && ` · ${later.length} more`}</small></span>
    </p>
    <div>${options.map((option) => html`<${Act} key=${option.id} action=${option} />`)}</div>
  </section>`;
}
