import { API, attempt } from "../link/api.js";
import { Faces } from "../roll/dice.js";
import { Button, Note } from "../ui/controls.js";
import { html } from "../ui/preact.js";

/**
 * What rolled in with no die that the tray could read. The GM is asked what it shows.
 * @param {{view: View}} props
 */
export function Unreadable({ view: { camera, seat } }) {
  if (!camera.unreadable) return null;
  const title = html`<b>Something unreadable landed.</b>`;
  if (seat.role !== "gm") return html`<${Note} tone="warn"><p>${title} The GM can say what it shows.</p><//>`;
  const { number, left } = camera.unreadable;
  /** @param {number | null} face */
  const answer = (face) => attempt("POST", "/camera", { do: "name_face", number, face });
  return html`<${Note} tone="warn unreadable">
    <img src="${API}/camera/unreadable?number=${number}" alt="The thing that landed" />
    <p>${title} What is this face? ${left > 1 && `${left} to go.`}</p>
    <${Faces} onFace=${answer} />
    <${Button} kind="quiet" onClick=${() => answer(null)}>Not a die<//>
  <//>`;
}
