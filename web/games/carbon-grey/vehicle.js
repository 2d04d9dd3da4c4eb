import { binder, Several } from "../../sheets/parts.js";
import { Panel } from "../../ui/controls.js";
import { Field, Select, Stepper, Switch } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";

const PARTY = "Party";
const STATS = /** @type {const} */ (["spd", "mvr", "frm", "arm"]);

/**
 * The tab for a vehicle's figures, its crew and its damage.
 * @param {Form} props
 */
export function Vehicle({ view, fields, lists, set }) {
  if (!fields.vehicle) return null;
  const bind = binder(fields.vehicle, (vehicle) => set({ vehicle }));
  const people = view.sheets.flatMap(({ id, name, kind }) =>
    kind === "vehicle" ? [] : { value: id, label: name },
  );
  /** @param {string} label What it means that nobody is picked. */
  const orElse = (label) => [{ value: null, label }, ...people];
  /** @param {boolean} ours */
  const setOurs = (ours) => set(ours ? { side: PARTY, seen: true } : { side: null });
  return html`<div class="panels">
    <${Panel} title="As built">
      <div class="grid">
        ${STATS.map((stat) => html`<${Field} label=${stat.toUpperCase()} ...${bind(stat)} />`)}
        <${Select} label="Scale" options=${lists.scales} ...${bind("scale")} />
        <${Select} label="Type" options=${[{ value: null, label: "Either skill" }, ...lists.vehicle_types]} ...${bind("type")} />
      </div>
      <${Switch} label="Explosive Envelope" hint="Fire may set it off." ...${binder(fields, set)("explosive_envelope")} />
    <//>
    <${Panel} title="Crew" about="The operator rolls Pilot in an aircraft, and otherwise Drive. Each gun fires with its gunner’s skill.">
      <div class="grid">
        <${Select} label="Operator" options=${orElse("Nobody")} ...${binder(fields, set)("operator")} />
        ${fields.weapons.map(
          ({
            name,
          }) => html`<${Select} key=${name} label="Gunner of ${name}" options=${orElse("The operator")}
            value=${fields.gunners[name] ?? null} onCommit=${(/** @type {number | null} */ who) => set({ gunners: { [name]: who } })} />`,
        )}
      </div>
      <h3>Passengers</h3>
      <${Several} label="Passengers" options=${people} ...${binder(fields, set)("passengers")} />
      <${Switch} label="The party’s vehicle" hint="It fights on their side, and the players see its sheet."
        on=${fields.side === PARTY && fields.seen} onCommit=${setOurs} />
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
