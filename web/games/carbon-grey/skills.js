import { binder } from "../../sheets/parts.js";
import { Button, Panel } from "../../ui/controls.js";
import { Entry, Field, Select } from "../../ui/fields.js";
import { html, useState } from "../../ui/preact.js";
import { spaced } from "../../ui/words.js";

/**
 * The tab of codes: each attribute above its skills, and skills of the table's own.
 * @param {Form} props
 */
export function Skills({ fields, lists, set }) {
  const [under, setUnder] = useState(lists.attributes[0].value);
  const bind = binder(fields.codes ?? {}, (codes) => set({ codes }));
  const added = Object.entries(fields.extra_skills ?? {}).map(([value, detail]) => ({
    value,
    label: spaced(value),
    detail,
  }));
  /** @param {unknown} attribute */
  const skills = (attribute) =>
    [...lists.skills, ...added]
      .filter((skill) => skill.detail === attribute)
      .map(
        (skill) =>
          html`<${Field} key=${skill.value} label=${skill.label} placeholder="–" ...${bind(`${skill.value}`)} />`,
      );

  return html`<p class="muted">Write codes such as 3D+1. A skill’s code is what it adds to its attribute.</p>
    <div class="codes">
      ${lists.attributes.map(
        ({ value, label }) => html`<div class="panel">
          <div class="attribute"><${Field} label=${label} placeholder="–" ...${bind(`${value}`)} /></div>
          ${skills(value)}
        </div>`,
      )}
      <div class="panel"><h3>Flux</h3>${skills("")}</div>
      <${Panel} title="Another skill">
        <${Select} label="Under" value=${under} options=${lists.attributes} onCommit=${setUnder} />
        <${Entry} label="Its name" onEnter=${(/** @type {string} */ name) => set({ extra_skills: { [name]: under } })} />
        <div class="row">
          ${added.map(({ value, label }) => html`<${Button} icon="close" label="Remove ${label}" onClick=${() => set({ extra_skills: { [value]: null } })}>${label}<//>`)}
        </div>
      <//>
    </div>`;
}
