import { attempt, useFetched } from "../link/api.js";
import { leaveSeat, recovery } from "../link/seat.js";
import { Button, Panel } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { html, useEffect, useState } from "../ui/preact.js";

/** @param {{qr: string, url: string}} props */
const Code = ({ qr, url }) =>
  html`<figure class="qr"><img src=${qr} alt="QR code of the address below" /><figcaption>${url}</figcaption></figure>`;

/** @param {{view: View}} props */
export default function Seats({ view: { seat, sheets } }) {
  const { data: address } = useFetched("/address");
  const [invitation, show] = useState(
    /** @type {{to: string, qr: string, url: string, minutes: number} | null} */ (null),
  );
  useEffect(() => show(null), [seat.others.length]);
  /**
   * @param {string} to
   * @param {object} body
   */
  async function invite(to, body) {
    const made = await attempt("POST", "/invitations", body);
    if (made) show({ ...made, to });
  }
  const renew = async () => recovery.set((await attempt("POST", "/recovery"))?.recovery ?? "");
  const overlay = address && new URL("/overlay", address.url).href;

  return html`<div class="panels">
    <${Panel} title="Players’ screen" about="For a TV, or anyone on this Wi-Fi. It shows no secrets and takes no taps.">
      ${address && html`<${Code} ...${address} />`}
      <h3>Stream overlay</h3>
      <p class="muted">A browser source with a clear background: <a href="/overlay">${overlay}</a></p>
    <//>
    <${Panel} title="Invite" about="On their own phone, a player sees their sheet, labels their rolls and makes their own choices.">
      <div class="roster">
        ${sheets.map(
          ({ id, name, kind }) =>
            kind === "character" &&
            html`<${Button} onClick=${() => invite(name, { role: "player", sheet: id })}><span class="clip">Invite ${name}</span><//>`,
        )}
        <${Button} kind="quiet" onClick=${() => invite("another GM device", { role: "gm" })}>Add another GM device<//>
      </div>
    <//>
    <${Panel} title="Seated">
      <ul class="list">
        ${seat.others.map((other) => {
          const who =
            other.role === "gm" ? "GM" : (sheets.find(({ id }) => id === other.sheet)?.name ?? "A player");
          const here = other.id === seat.id;
          return html`<li class="item" key=${other.id}>
            <p>${who} <small>${here ? "This device" : other.name}</small></p>
            <${Button} kind="danger" onClick=${here ? leaveSeat : () => attempt("DELETE", `/seats/${other.id}`)}>
              ${here ? "Leave" : "Revoke"}
            <//>
          </li>`;
        })}
      </ul>
      <${Button} onClick=${renew}>Make a new recovery code<//>
    <//>
    ${
      invitation &&
      html`<${Dialog} title="For ${invitation.to}" onClose=${() => show(null)}>
        <${Code} ...${invitation} />
        <p class="muted">Scan it with the device’s camera. It works once, within ${invitation.minutes} minutes.</p>
      <//>`
    }
  </div>`;
}
