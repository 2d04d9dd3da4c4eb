import { tap, useFetched } from "../link/api.js";
import { Button, Note, Panel } from "../ui/controls.js";
import { Field, Select, Stepper, Switch } from "../ui/fields.js";
import { html } from "../ui/preact.js";
import { spaced } from "../ui/words.js";

/** @param {{setting: Schema<"Setting">}} props */
function Rule({ setting }) {
  const { path, about, value, type, choices, least, most } = setting;
  /** @param {unknown} next */
  const set = (next) =>
    tap({
      do: "scene",
      rules: path.reduceRight((inner, key) => ({ [key]: inner }), next === "" ? null : next),
    });
  const shared = { label: about, value, onCommit: set };
  const control = {
    switch: html`<${Switch} ...${shared} />`,
    choice: html`<${Select} ...${shared} options=${choices} />`,
    number: html`<${Stepper} ...${shared} least=${least} most=${most} />`,
    number_or_null: html`<${Field} ...${shared} inputmode="numeric" placeholder="No limit" />`,
  }[type];
  const changed = value !== setting.default;
  return html`<li class="rule ${changed && "changed"}">
    ${control}
    <${Button} kind="quiet" icon="undo" label="Restore the default: ${about}" disabled=${!changed} onClick=${() => set(null)} />
  </li>`;
}

/** @param {{view: View}} props */
export default function Rules({ view }) {
  /** @type {{data: Rulebook | null, error: string}} */
  const { data: book, error } = useFetched("/rulebook", view.log);
  if (!book) return error && html`<${Note} tone="bad">${error}<//>`;
  const groupOf = (/** @type {Schema<"Setting">} */ { path }) =>
    path.length > 1 ? spaced(path[0]) : book.title;
  return html`<p class="muted">These hold for this campaign, from the next roll on.</p>
    ${[...new Set(book.settings.map(groupOf))].map(
      (group) => html`<${Panel} title=${group}>
        <ul class="list">
          ${book.settings.map((setting) => groupOf(setting) === group && html`<${Rule} key=${setting.path.join()} setting=${setting} />`)}
        </ul>
      <//>`,
    )}`;
}
