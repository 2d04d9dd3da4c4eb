import { SheetEditor } from "../sheets/editor.js";
import { Empty } from "../ui/controls.js";
import { html } from "../ui/preact.js";
import { capital } from "../ui/words.js";

/** @param {{view: View, rest: string}} props */
export default function OwnSheet({ view, rest }) {
  const sheet = view.sheets.find((each) => each.id === view.seat.sheet && each.sheet);
  if (!sheet)
    return html`<${Empty}>Your character is not in this campaign. Ask the GM for an invitation.<//>`;
  return html`<${SheetEditor} key=${rest} view=${view} sheet=${sheet} first=${capital(rest)} />`;
}
