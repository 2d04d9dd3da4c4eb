import { Adder, binder, Items, Several } from "../../sheets/parts.js";
import { Button, Panel } from "../../ui/controls.js";
import { Entry, Field, Select, Stepper, Switch } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";
import { spaced } from "../../ui/words.js";

/** @typedef {(fields: object) => unknown} Change */

/** @param {string} text Such as "10, 30, 60" or "10/30/60". */
const listed = (text) => text.split(/\s*[,;/]\s*/).filter(Boolean);

/** @param {Form} props */
export function Weapons({ fields, lists, set }) {
  /**
   * @param {Schema<"Weapon">} weapon
   * @param {Change} change
   */
  function form(weapon, change) {
    const bind = binder(weapon, change);
    const rounds = binder(fields.ammunition ?? {}, (ammunition) => set({ ammunition }));
    return html`<div class="grid">
        <${Field} label="Name" ...${bind("name")} />
        <${Field} label="Damage" ...${bind("damage")} />
        <${Select} label="Skill" options=${lists.skills} ...${bind("skill")} />
        <${Field} label="Ranges in metres" placeholder="short/medium/long" value=${weapon.ranges_m?.join("/")}
          onCommit=${(/** @type {string} */ text) => change({ ranges_m: text ? text.split(/[\s,;/]+/) : null })} />
        <${Select} label="Scale" options=${lists.scales} ...${bind("scale")} />
        <${Field} label="Ammunition" inputmode="numeric" placeholder="not counted" ...${rounds(weapon.name)} />
        <${Field} label="Blast in metres" inputmode="numeric" placeholder="–" ...${bind("radius_m")} />
        <${Field} label="Damage each round" placeholder="–" ...${bind("continuous")} />
      </div>
      <${Switch} label="Adds STR to its damage" ...${bind("adds_str")} />
      <${Several} label="Properties" options=${lists.weapon_properties} ...${bind("properties")} />`;
  }
  return html`<${Panel} title="Weapons" about="An attack uses the first unless you pick another. Open one to make it your own.">
    <${Items} form=${form} brief=${(/** @type {Schema<"Weapon">} */ weapon) => weapon.damage} ...${binder(fields, set)("weapons")} />
    <${Adder} label="Add a weapon" options=${lists.weapons}
      onPick=${(/** @type {string} */ name) => set({ weapons: [...fields.weapons, name] })} />
  <//>`;
}

/**
 * @param {Schema<"Modifier">} modifier
 * @param {Change} change
 */
function modifierForm(modifier, change) {
  const bind = binder(modifier, change);
  return html`<div class="grid">
    <${Field} label="Name" ...${bind("name")} />
    <${Stepper} label=${spaced(modifier.effect)} ...${bind("amount")} />
    <${Field} label="Applies to" value=${modifier.on.join(", ")}
      onCommit=${(/** @type {string} */ text) => change({ on: listed(text.toLowerCase()).map((tag) => tag.replaceAll(" ", "_")) })} />
  </div>`;
}

/** @param {Form & {field: "armour" | "exempt_armour" | "powers", options: Option[]}} props */
const Worn = ({ fields, set, field, options }) =>
  fields[field].map((value, at) => {
    const name = options.find((option) => option.value === value)?.label ?? value;
    return html`<${Button} icon="close" label="Remove ${name}"
      onClick=${() => set({ [field]: fields[field].filter((_, index) => index !== at) })}>${name}<//>`;
  });

/** @param {Form} form */
export function Gear(form) {
  const { fields, lists, set } = form;
  /** @param {"armour" | "exempt_armour" | "powers" | "modifiers"} field */
  const add = (field) => (/** @type {unknown} */ item) => set({ [field]: [...fields[field], item] });
  return html`<div class="panels">
    <${Weapons} ...${form} />
    <${Panel} title="Armour">
      <div class="row">
        <${Worn} ...${form} field="armour" options=${lists.armour} />
        <${Worn} ...${form} field="exempt_armour" options=${lists.armour} />
      </div>
      <${Adder} label="Add a piece" options=${lists.armour} onPick=${add("armour")} />
      <${Entry} label="Or its code, such as 1D+1" onEnter=${add("armour")} />
      <${Entry} label="A code that never hinders" onEnter=${add("exempt_armour")} />
    <//>
    <${Panel} title="Abilities and gear">
      <${Items} form=${modifierForm} brief=${(/** @type {Schema<"Modifier">} */ each) => each.on.map(spaced).join(", ")}
        ...${binder(fields, set)("modifiers")} />
      <${Adder} label="Add an ability or gear" options=${lists.modifiers} onPick=${add("modifiers")} />
      <${Entry} label="Or name a bonus of your own"
        onEnter=${(/** @type {string} */ name) => add("modifiers")({ name, effect: "dice", amount: 1 })} />
      <h3>Flux powers kept up</h3>
      <div class="row"><${Worn} ...${form} field="powers" options=${lists.powers} /></div>
      <${Adder} label="Add a power" options=${lists.powers} onPick=${add("powers")} />
    <//>
  </div>`;
}
