import { press } from "../link/api.js";
import { Button } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { percent } from "../ui/words.js";

/**
 * The action with this id, if the table offers it.
 * @param {Action[]} actions
 * @param {string} id
 */
export const named = (actions, id) => actions.find((action) => action.id === id);

/**
 * A chance beside a label, or nothing if there is none.
 * @param {{odds: number | null}} props
 */
export const Odds = ({ odds }) =>
  typeof odds === "number" && html` <span class="odds">${percent(odds)}</span>`;

/**
 * A button for something that the table offers, if it does.
 * @param {{action?: Action, kind?: string, then?: () => void}} props
 */
export const Act = ({ action, kind, then }) =>
  action &&
  html`<${Button} kind=${kind} onClick=${() => press(action).then(then)}>
    ${action.label}<${Odds} odds=${action.odds} />
  <//>`;

/**
 * A question that the rules ask, with a button for each answer that this seat may give.
 * @param {{choice: Schema<"ChoiceView">}} props
 */
export const Choice = ({ choice }) =>
  html`<div class="choice" role="group" aria-label=${choice.prompt}>
    <p><b>${choice.whose} decides</b> ${choice.prompt}</p>
    <div>
      ${choice.options.map(
        (option) => html`<${Button} key=${option.id} kind="option" onClick=${() => press(option)}>
          <b>${option.label}<${Odds} odds=${option.odds} /></b> ${option.detail && html`<small>${option.detail}</small>`}
        <//>`,
      )}
    </div>
  </div>`;
