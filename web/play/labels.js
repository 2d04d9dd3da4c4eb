// Says who, what and against which DN, from the pickers that the table offers for a roll.
import { game } from "../games/current.js";
import { tap } from "../link/api.js";
import { Button, Chip } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Field } from "../ui/fields.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { Odds } from "./actions.js";

const ONE_ROW = 7;

/** @typedef {{roll: Roll, picker: Picker}} Props */

/** @param {Option} option */
const isBrief = (option) => option.detail.length < 16;

/**
 * Sets fields of a roll's label.
 * @param {Roll | null} roll With none, prepares the next roll.
 * @param {object} set
 */
export const label = (roll, set) => tap({ do: "label", roll: roll?.id, set });

/**
 * @param {Props} props
 * @returns {unknown[]}
 */
function chosen({ roll, picker }) {
  const value = roll.label[/** @type {keyof Roll["label"]} */ (picker.field)];
  const zeroIsUnset = ["extra", "bonus"].includes(picker.field);
  return [value ?? []].flat().filter((each) => each || (each === 0 && !zeroIsUnset));
}

/** @param {Props} props */
const inWords = ({ roll, picker }) =>
  chosen({ roll, picker })
    .map((value) => picker.options.find((option) => option.value === value)?.label ?? value)
    .join(", ");

/** @param {Props & {then?: () => void, roomy?: boolean}} props */
function Chips({ roll, picker, then, roomy }) {
  const now = chosen({ roll, picker });
  /** @param {unknown} value */
  function toggle(value) {
    const others = now.filter((each) => each !== value);
    const was = others.length < now.length;
    label(roll, { [picker.field]: picker.many ? (was ? others : [...now, value]) : was ? null : value });
    if (!picker.many) then?.();
  }
  const detailed = !["who", "targets"].includes(picker.field);
  return picker.options.map(
    (option) => html`<${Chip} key=${option.value} on=${now.includes(option.value)}
      onClick=${() => toggle(option.value)}>
      <span class="clip">${option.label}</span>
      ${detailed && option.detail && (roomy || isBrief(option)) && html` <small>${option.detail}</small>`}
      <${Odds} odds=${option.odds} />
    <//>`,
  );
}

/** @param {Picker} picker */
const isToggle = (picker) => picker.options.length === 1 && picker.options[0].value === true;

/** @param {Picker} picker */
const hasOwnControl = (picker) =>
  ["dn", "secrecy"].includes(picker.field) || picker.field in game().controls || isToggle(picker);

/**
 * A row of chips for each main thing that has not been said yet.
 * @param {{roll: Roll, onOpen: (field: string) => void}} props
 */
export function Questions({ roll, onOpen }) {
  const { controls } = game();
  const own = roll.pickers.filter((picker) => roll.state === "waiting" && picker.field in controls);
  const open = roll.pickers.filter(
    (picker) =>
      !picker.minor && !hasOwnControl(picker) && picker.options.length && !chosen({ roll, picker }).length,
  );
  // After the throw the result needs the room, so whatever would only give a DN is not asked once there is one.
  const answered =
    roll.label.dn !== null ? ["weapon", "targets", "topic"] : roll.dn !== null ? ["weapon"] : [];
  const left = open.filter((picker) => ![...answered, "code"].includes(picker.field));
  const who = open.filter((picker) => picker.field === "who");
  const asked = who.length ? who : roll.state === "waiting" ? open : left.slice(0, roll.choice ? 1 : 2);
  const long = asked.filter((picker) => picker.options.length > ONE_ROW);
  const longest = [...long].sort((a, b) => a.options.length - b.options.length).pop();
  return html`${asked.map(
    (
      picker,
    ) => html`<div class=${classes("question", long.includes(picker) && "long", picker === longest && "spread")}
      key="${roll.id} ${picker.field}" role="group" aria-label=${picker.label}>
      <button aria-label="${picker.label}: show all" onClick=${() => onOpen(picker.field)}>${picker.label}</button>
      <div><${Chips} roll=${roll} picker=${picker} /></div>
    </div>`,
  )}
  ${own.map(
    (picker) => html`<${controls[picker.field]} picker=${picker} value=${chosen({ roll, picker })[0]}
      onPick=${(/** @type {unknown} */ value) => label(roll, { [picker.field]: value })} />`,
  )}`;
}

/**
 * What has been said, each a tap from being changed.
 * @param {{roll: Roll, onOpen: (field: string) => void}} props
 */
export const Answers = ({ roll, onOpen }) =>
  roll.pickers.map((picker) => {
    const now = chosen({ roll, picker });
    if (isToggle(picker))
      return (now.length > 0 || !picker.minor) && html`<${Chips} roll=${roll} picker=${picker} />`;
    // Once it is thrown, the roll's heading says these.
    if (roll.state !== "waiting") return null;
    if (picker.field === "dn")
      return html`<${Button} kind="answer" onClick=${() => onOpen("dn")}><small>${picker.label}</small> ${roll.dn ?? "…"}<//>`;
    if (!now.length || hasOwnControl(picker)) return null;
    return html`<${Button} kind="answer" onClick=${() => onOpen(picker.field)}>
      <small>${picker.label}</small> <span class="clip">${inWords({ roll, picker })}</span>
    <//>`;
  });

/** @param {Props & {then?: () => void}} props */
function Whole({ roll, picker, then }) {
  const now = chosen({ roll, picker });
  /** @param {string} text */
  function typed(text) {
    const value = picker.typed === "number" && /^[+-]?\d+$/.test(text) ? +text : text;
    return label(roll, { [picker.field]: text ? (picker.many ? [...now, value] : value) : null });
  }
  const groups = [...new Set(picker.options.map((option) => option.group))];
  if (groups.length > 1) {
    return groups.map((group) => {
      const part = {
        ...picker,
        label: group,
        options: picker.options.filter((each) => each.group === group),
      };
      return html`<h3>${group}</h3><${Whole} roll=${roll} picker=${part} then=${then} />`;
    });
  }
  return html`<div class=${picker.options.every(isBrief) ? "row" : "explained"} role="group" aria-label=${picker.label}>
    <${Chips} roll=${roll} picker=${picker} then=${then} roomy />
    ${picker.typed && html`<${Field} label=${picker.label} value=${picker.many ? "" : now[0]} onCommit=${typed} />`}
  </div>`;
}

/**
 * One picker in full or, with no `field`, all of them.
 * @param {{roll: Roll, field: string, onClose: () => void, children: Children}} props
 */
export function LabelDialog({ roll, field, onClose, children }) {
  const one = roll.pickers.find((picker) => picker.field === field);
  if (one) {
    return html`<${Dialog} title=${one.label} onClose=${onClose}>
      <${Whole} roll=${roll} picker=${one} then=${onClose} />
    <//>`;
  }
  return html`<${Dialog} title="This roll" onClose=${onClose}>
    ${children}
    <div class="list">
      ${roll.pickers
        .filter((picker) => picker.options.length)
        .map(
          (picker) => html`<details key=${picker.field}>
            <summary>${picker.label} <span class="clip">${inWords({ roll, picker })}</span></summary>
            <${Whole} roll=${roll} picker=${picker} />
          </details>`,
        )}
    </div>
    <div class="grid">
      ${roll.pickers.map((picker) => !picker.options.length && picker.typed && html`<${Whole} key=${picker.field} roll=${roll} picker=${picker} />`)}
    </div>
  <//>`;
}
