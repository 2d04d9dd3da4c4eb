import { Adder, binder, Chooser, Items, Removable, Several } from "../../sheets/parts.js";
import { Panel } from "../../ui/controls.js";
import { Entry, Field, Select, Stepper, Switch } from "../../ui/fields.js";
import { html } from "../../ui/preact.js";
import { spaced } from "../../ui/words.js";

/** @param {[unknown, string][]} pairs */
const options = (pairs) =>
  pairs.map(([value, label]) => ({ value, label, detail: "", odds: null, group: "" }));

const SWITCHES = options([
  [null, "Always"],
  ["off", "When switched on"],
  ["on", "Unless switched off"],
]);
const PERIODS = options([
  [null, "Any number of times"],
  ["round", "Once a round"],
  ["fight", "Once a fight"],
  ["session", "Once a session"],
]);
const REACHES = options([
  ["self", "Its owner"],
  ["allies", "Allies in the scene"],
]);

/**
 * The field that says what an effect draws on, for those that have one.
 * @param {{effect: string, lists: Form["lists"]}} props
 */
function Source({ effect, lists, ...bound }) {
  const none = options([["", "Pick one"]]);
  if (effect === "add_code")
    return html`<${Select} label="The code of" options=${[...none, ...lists.attributes, ...lists.skills]} ...${bound} />`;
  if (effect === "rescue")
    return html`<${Select} label="At least as bad as" options=${[...none, ...lists.failures]} ...${bound} />`;
  if (effect === "trigger")
    return html`<${Select} label="Set off by" options=${[
      ...none,
      ...lists.failures,
      ...options([
        ["complication", "Complication"],
        ["advantage", "Advantage"],
      ]),
    ]} ...${bound} />`;
  return ["note", "threshold"].includes(effect) && html`<${Field} label="What happens" ...${bound} />`;
}

/** @param {Form} props */
function Modifiers({ sheet, fields, lists, list, set, may }) {
  const modifiers = list("modifiers");
  const targets = [
    ...lists.applies_to,
    ...options(Object.keys(fields.extra_skills ?? {}).map((key) => [key, spaced(key)])),
  ];
  /** @type {(tags: string[], among: Option[]) => Option[]} */
  const named = (tags, among) =>
    options(tags.map((tag) => [tag, among.find((each) => each.value === tag)?.label ?? spaced(tag)]));
  /**
   * @param {Schema<"Modifier">} modifier
   * @param {(fields: object) => unknown} change
   */
  function form(modifier, change) {
    const bind = binder(modifier, change);
    const spent = binder(fields.spent ?? {}, (spent) => set({ spent }))(modifier.name);
    // Whoever picks a skill no longer means every roll.
    const applyTo = (/** @type {string} */ tag) =>
      change({ on: [...modifier.on.filter((each) => each !== "all"), tag] });
    const conditions = [...new Set([...lists.conditions.map((each) => `${each.value}`), ...modifier.when])];
    return html`<div class="grid">
        <${Field} label="Name" ...${bind("name")} />
        <${Select} label="What it does" options=${lists.effects} ...${bind("effect")} />
        <${Stepper} label="Amount" ...${bind("amount")} />
        <${Source} effect=${modifier.effect} lists=${lists} ...${bind("source")} />
      </div>
      <h3>Applies to</h3>
      <${Several} label="Applies to" options=${named(modifier.on, targets)} ...${bind("on")} />
      <${Adder} label="Add a skill or a roll" options=${targets} onPick=${applyTo} />
      <h3>Only</h3>
      <${Several} label="Only" options=${named(conditions, lists.conditions)} ...${bind("when")} />
      <div class="grid">
        <${Select} label="Counts" options=${SWITCHES} ...${bind("switch")} />
        <${Select} label="How often" options=${PERIODS} ...${bind("once_per")} />
        <${Select} label="Helps" options=${REACHES} ...${bind("reach")} />
        <${Field} label="Uses" inputmode="numeric" placeholder="no limit" ...${bind("uses")} />
        ${modifier.uses !== null && may("spent") && html`<${Stepper} label="Uses spent" least=${0} ...${spent} value=${spent.value ?? 0} />`}
      </div>
      <${Switch} label="Counts for each ally close by" ...${bind("per_ally")} />`;
  }
  const npc = sheet.kind === "npc";
  return html`<${Panel} title="Abilities, and gear that changes a roll">
    <${Items} form=${form} list=${modifiers} brief=${(/** @type {unknown} */ _, /** @type {number} */ at) => sheet.summary.abilities[at]?.[1]} />
    <div class="row">
      <${Chooser} label="Add an ability" options=${[...(npc ? lists.defining_abilities : []), ...lists.remarkable_abilities]} onPick=${modifiers.add} />
      <${Chooser} label="Add gear" options=${lists.gear} onPick=${modifiers.add} />
    </div>
    <${Entry} label="Or name one of your own" onEnter=${(/** @type {string} */ name) => modifiers.add({ name, effect: "dice", amount: 1 })} />
  <//>`;
}

/** @param {Form} props */
function Persona({ fields, lists, list, set }) {
  const own =
    lists.quirks.some((each) => each.value === fields.quirk) || !fields.quirk
      ? []
      : options([[fields.quirk, fields.quirk]]);
  const quirks = lists.quirks.map(({ value, label, detail }) => ({ value, label: `${detail} ${label}` }));
  return html`<${Panel} title="Persona" about="Pick a Quirk, or throw a D66 for one. It brings one Remarkable Ability.">
    <${Select} label="Quirk" options=${[...options([["", "None"]]), ...own, ...quirks]} ...${binder(fields, set)("quirk")} />
    <div class="row"><${Removable} list=${list("obligations")} options=${[]} /></div>
    <${Adder} label="Add an Obligation" options=${lists.obligations} onPick=${list("obligations").add} />
  <//>`;
}

/**
 * The tab for abilities, a character's persona, and Flux powers that are kept up.
 * @param {Form} form
 */
export function Abilities(form) {
  const { sheet, lists, list, may } = form;
  const kept = lists.powers.filter((power) => list("powers").items.includes(power.value));
  return html`<div class="panels">
    <${Modifiers} ...${form} />
    ${sheet.kind === "character" && html`<${Persona} ...${form} />`}
    ${
      may("powers") &&
      html`<${Panel} title="Flux powers kept up">
        <div class="row"><${Removable} list=${list("powers")} options=${lists.powers} /></div>
        <dl class="abilities">${kept.map(({ label, detail }) => html`<dt>${label} </dt><dd>${detail}</dd>`)}</dl>
        <div class="row"><${Chooser} label="Add a power" options=${lists.powers} onPick=${list("powers").add} /></div>
      <//>`
    }
  </div>`;
}
