import { binder } from "../../sheets/parts.js";
import { Panel } from "../../ui/controls.js";
import { Field, Select, Stepper, Switch } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";
import { capital } from "../../ui/words.js";

/**
 * The GM's tab for harm, standing in a fight, and points.
 * @param {Form} props
 */
export function Condition({ fields, lists, set }) {
  const bind = binder(fields, set);
  const printed = binder(fields.printed_defences ?? {}, (printed_defences) => set({ printed_defences }));
  /** @param {[keyof Fields, string][]} counters */
  const steppers = (counters) =>
    counters.map(([key, label]) => html`<${Stepper} label=${label} least=${0} ...${bind(key)} />`);
  return html`<div class="panels">
    <${Panel} title="Harm">
      <div class="grid">
        <${Select} label="Injury" options=${lists.injuries} ...${bind("injury")} />
        <${Select} label="Trauma" options=${lists.traumas} ...${bind("trauma")} />
        ${steppers([
          ["fatigue", "Fatigue"],
          ["stun_rounds", "Rounds stunned"],
          ["death_checks", "Death checks passed"],
        ])}
        <${Field} label="Trauma lasts" ...${bind("trauma_lasts")} />
        <${Field} label="Damage each round" placeholder="–" ...${bind("continuous")} />
        ${steppers([["continuous_rounds", "For rounds"]])}
      </div>
      <${Switch} label="Treated today" ...${bind("healed_today")} />
    <//>
    <${Panel} title="In a fight">
      <div class="grid">${steppers([["actions", "Actions this round"]])}</div>
      <${Switch} label="Prone" ...${bind("prone")} />
      <${Switch} label="Full Defence" ...${bind("full_defence")} />
      ${fields.kind === "npc" && html`<${Switch} label="Cannon Fodder" ...${bind("cannon_fodder")} />`}
      <h3>Defences, if printed</h3>
      <div class="grid narrow">
        ${["ready", "surprised", "psyche"].map(
          (key) =>
            html`<${Field} label=${capital(key)} inputmode="numeric" placeholder="–" ...${printed(key)} />`,
        )}
      </div>
    <//>
    <${Panel} title="Points">
      <div class="grid">
        ${steppers([
          ["hero_points", "Hero Points"],
          ["skill_points", "Skill Points"],
          ["corruption", "Corruption"],
        ])}
      </div>
    <//>
  </div>`;
}
