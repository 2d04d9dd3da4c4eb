import { game } from "../games/current.js";
import { press, tap, useFetched } from "../link/api.js";
import { Chip } from "../ui/controls.js";
import { html } from "../ui/preact.js";

/** @param {{label: string, children: Children}} props */
const Which = ({ label, children }) =>
  html`<div class="stack which" role="group" aria-label=${label}>
    <p>${label}</p>
    <div class="row">${children}</div>
  </div>`;

/**
 * A chip for each game. Each keeps its own campaigns, so nothing is lost by a switch.
 * @param {{view: View, label: string, then?: () => void}} props
 */
export const GameChoice = ({ view, label, then }) =>
  html`<${Which} label=${label}>
    ${view.games.map((each) => {
      const on = each.id === view.campaign.game;
      return html`<${Chip} key=${each.id} on=${on} onClick=${() => on || press(each).then(then)}>${each.label}<//>`;
    })}
  <//>`;

/**
 * What a campaign is asked while it is still empty. Each has an answer already, so play need not wait.
 * @param {{view: View}} props
 */
export function FirstQuestions({ view }) {
  const name = game().firstRule;
  /** @type {Rulebook | null} */
  const book = useFetched("/rulebook", view.log).data;
  const rule = book?.settings.find(({ path }) => path.join() === name);
  return html`<${GameChoice} view=${view} label="Which game does your group play?" />
    ${
      rule &&
      html`<${Which} label=${rule.about}>
        ${rule.choices.map(
          ({ value, label }) =>
            html`<${Chip} on=${value === rule.value} onClick=${() => tap({ do: "scene", rules: { [name]: value } })}>${label}<//>`,
        )}
      <//>`
    }`;
}
