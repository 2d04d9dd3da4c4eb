// A group is edited as one sheet. Only its members' conditions differ.
import { tap } from "../link/api.js";
import { go } from "../link/route.js";
import { Chip } from "../ui/controls.js";
import { Stepper } from "../ui/fields.js";
import { html } from "../ui/preact.js";

const MOST_IN_A_GROUP = 50;

/**
 * Each group's first member stands for all of it.
 * @param {Sheet[]} sheets
 */
export const onceEach = (sheets) => sheets.filter(({ id, sheet }) => !sheet?.group || sheet.group === id);

/**
 * @param {Sheet} one
 * @param {Sheet[]} sheets
 */
const membersOf = (one, sheets) =>
  one.sheet?.group ? sheets.filter(({ sheet }) => sheet?.group === one.sheet?.group) : [one];

/**
 * A sheet's name or, for a group, such as "Guards ×6".
 * @param {Sheet} sheet
 */
export const castName = ({ name, sheet }) => (sheet?.group ? `${sheet.group_name} ×${sheet.count}` : name);

/**
 * A whole group, in the shape of one sheet's card.
 * @param {Sheet} one
 * @param {Sheet[]} sheets
 * @returns {Sheet}
 */
export function asOne(one, sheets) {
  if (!one.sheet?.group) return one;
  const members = membersOf(one, sheets);
  const down = members.filter(({ summary }) => summary.down).length;
  const conditions = down ? [`${down} down`] : [];
  return {
    ...one,
    name: castName(one),
    sheet: { ...one.sheet, away: members.every(({ sheet }) => sheet?.away) },
    summary: { ...one.summary, conditions, down: down === members.length },
  };
}

/**
 * The count, and the member whose condition the editor shows.
 * @param {{view: View, sheet: Sheet, tab: string}} props
 */
export function Members({ view, sheet, tab }) {
  const members = membersOf(sheet, view.sheets);
  /** @param {Sheet} member */
  const open = (member) => go(`cast/${member.id}/${tab}`);
  /** @param {number} count */
  async function setCount(count) {
    const done = await tap({ do: "edit", sheet: members[0].id, set: { count } });
    if (done && members.indexOf(sheet) >= count) open(members[0]);
    return done;
  }
  return html`<div class="row headcount">
    <${Stepper} label="How many" least=${1} most=${MOST_IN_A_GROUP} value=${members.length} onCommit=${setCount} />
    ${
      members.length > 1 &&
      html`<div class="field" role="group" aria-label="Members">
        <span>A change holds for them all. Wounds and the like are ${sheet.name}’s alone.</span>
        <div class="row">
          ${members.map((member, index) => html`<${Chip} key=${member.id} aria-label=${member.name} on=${member === sheet} onClick=${() => open(member)}>${index + 1}<//>`)}
        </div>
      </div>`
    }
  </div>`;
}
