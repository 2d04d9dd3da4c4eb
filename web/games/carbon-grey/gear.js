import { Notes } from "../../sheets/notes.js";
import { Adder, binder, Items, Removable, Several } from "../../sheets/parts.js";
import { Panel } from "../../ui/controls.js";
import { Entry, Field, Select } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";
import { damage } from "../carbon-grey.js";

/**
 * A panel of weapons, which is also a vehicle's second tab.
 * @param {Form} props
 */
export function Weapons({ fields, lists, list, set, may }) {
  /**
   * @param {Schema<"Weapon">} weapon
   * @param {(fields: object) => unknown} change
   */
  function form(weapon, change) {
    const bind = binder(weapon, change);
    const rounds = binder(fields.ammunition ?? {}, (ammunition) => set({ ammunition }));
    return html`<div class="grid">
        <${Field} label="Name" ...${bind("name")} />
        <${Field} label="Damage" hint="Such as 5D or STR+1D" value=${damage(weapon)}
          onCommit=${(/** @type {string} */ text) => change({ damage: text, adds_str: false })} />
        <${Select} label="Skill" options=${lists.skills} ...${bind("skill")} />
        <${Field} label="Ranges in metres" placeholder="short/medium/long" value=${weapon.ranges_m?.join("/")}
          onCommit=${(/** @type {string} */ text) => change({ ranges_m: text ? text.split(/[\s,;/]+/) : null })} />
        <${Select} label="Scale" options=${lists.scales} ...${bind("scale")} />
        <${Field} label="Rounds that it holds" inputmode="numeric" placeholder="–" ...${bind("capacity")} />
        <${Select} label="Loaded by" options=${lists.feeds} ...${bind("feed")} />
        ${may("ammunition") && html`<${Field} label="Rounds left" inputmode="numeric" placeholder=${weapon.capacity ?? "not counted"} ...${rounds(weapon.name)} />`}
        <${Field} label="Blast in metres" inputmode="numeric" placeholder="–" ...${bind("radius_m")} />
        <${Field} label="Damage each round" placeholder="–" ...${bind("continuous")} />
      </div>
      <${Several} label="Properties" options=${lists.weapon_properties} ...${bind("properties")} />`;
  }
  return html`<${Panel} title="Weapons" about="An attack uses the first unless you pick another. Open one to make it your own.">
    <${Items} form=${form} brief=${damage} list=${list("weapons")} />
    <${Adder} label="Add a weapon" options=${lists.weapons} onPick=${list("weapons").add} />
  <//>`;
}

/**
 * The tab for weapons, armour and whatever else is carried.
 * @param {Form} form
 */
export function Gear(form) {
  const { lists, list } = form;
  return html`<div class="panels">
    <${Weapons} ...${form} />
    <${Panel} title="Armour">
      <div class="row">
        <${Removable} list=${list("armour")} options=${lists.armour} />
        <${Removable} list=${list("exempt_armour")} options=${lists.armour} />
      </div>
      <${Adder} label="Add a piece" options=${lists.armour} onPick=${list("armour").add} />
      <${Entry} label="Or its code, such as 1D+1" onEnter=${list("armour").add} />
      <${Entry} label="A code that never hinders" onEnter=${list("exempt_armour").add} />
    <//>
    <${Panel} title="Other gear" about="Gear that changes a roll goes under Abilities.">
      <${Notes} ...${form} label="Carried" field="gear" lines=${5} />
    <//>
  </div>`;
}
