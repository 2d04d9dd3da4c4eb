import { binder, Several } from "../../sheets/parts.js";
import { Panel } from "../../ui/controls.js";
import { Field, Select, Stepper, Switch } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";

const STATS = /** @type {const} */ (["spd", "mvr", "frm", "arm"]);

/** @param {Form} props */
export function Vehicle({ view, fields, lists, set }) {
  if (!fields.vehicle) return null;
  const bind = binder(fields.vehicle, (vehicle) => set({ vehicle }));
  const crew = view.sheets.flatMap(({ id, name, kind }) =>
    kind === "vehicle" ? [] : { value: id, label: name },
  );
  return html`<div class="panels">
    <${Panel} title="As built">
      <div class="grid">
        ${STATS.map((stat) => html`<${Field} label=${stat.toUpperCase()} ...${bind(stat)} />`)}
        <${Select} label="Scale" options=${lists.scales} ...${bind("scale")} />
        <${Select} label="Operator" options=${[{ value: null, label: "Nobody" }, ...crew]} ...${binder(fields, set)("operator")} />
      </div>
    <//>
    <${Panel} title="Damage">
      <div class="grid">
        ${STATS.map((stat) => html`<${Stepper} label="${stat.toUpperCase()} dice lost" least=${0} ...${bind(`${stat}_lost`)} />`)}
        <${Stepper} label="Weapons out" least=${0} ...${bind("weapons_out")} />
      </div>
      <${Several} label="Faults" options=${lists.faults} ...${bind("faults")} />
      <${Switch} label="Destroyed" ...${bind("destroyed")} />
    <//>
  </div>`;
}
