import { attempt, tap, useFetched } from "../link/api.js";
import { leaveSeat, showRecovery } from "../link/seat.js";
import { AskFirst } from "../ui/confirm.js";
import { Button, Panel } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Switch } from "../ui/fields.js";
import { html, useEffect, useState } from "../ui/preact.js";
import { moment } from "../ui/words.js";

/** @param {{qr: string, url: string}} props */
const Code = ({ qr, url }) =>
  html`<figure class="qr"><img src=${qr} alt="QR code of the address below" /><figcaption>${url}</figcaption></figure>`;

/** @param {{view: View}} props */
export default function Seats({ view: { campaign, seat, sheets } }) {
  const { data: address } = useFetched("/address");
  const [invitation, show] = useState(
    /** @type {{id: string, to: string, qr: string, url: string, minutes: number} | null} */ (null),
  );
  const taken = seat.others.some((other) => other.invitation === invitation?.id);
  useEffect(() => void (taken && show(null)), [taken]);
  /**
   * @param {string} to
   * @param {object} body
   */
  async function invite(to, body) {
    const made = await attempt("POST", "/invitations", body);
    if (made) show({ ...made, to });
  }
  async function renew() {
    const made = await attempt("POST", "/recovery");
    if (made) showRecovery(made.recovery);
  }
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
      <${Switch} label="Players may give their own dice" on=${campaign.own_dice}
        hint="Typed or photographed on their phone, and marked as such. The tray cannot check them."
        onCommit=${(/** @type {boolean} */ own_dice) => tap({ do: "scene", own_dice })} />
    <//>
    <${Panel} title="Seated">
      <ul class="list">
        ${seat.others.map((other) => html`<${Seated} key=${other.id} other=${other} seat=${seat} />`)}
      </ul>
      <${AskFirst} kind="" question="Make a new recovery code?" about="The one that you wrote down stops working."
        verb="Replace it" onConfirm=${renew}>Make a new recovery code<//>
    <//>
    ${
      invitation &&
      !taken &&
      html`<${Dialog} title="For ${invitation.to}" onClose=${() => show(null)}>
        <${Code} ...${invitation} />
        <p class="muted">Scan it with the device’s camera. It works once, within ${invitation.minutes} minutes.</p>
      <//>`
    }
  </div>`;
}

/** @param {{other: Schema<"Holder">, seat: View["seat"]}} props */
function Seated({ other, seat }) {
  const who = other.role === "gm" ? "GM" : other.characters?.join(", ") || "A player with no character";
  const here = other.id === seat.id;
  const facts = [
    `Seat ${other.id}`,
    here ? "this device" : other.name,
    other.since && `since ${moment(other.since)}`,
  ];
  const leaving =
    seat.others.filter(({ role }) => role === "gm").length === 1
      ? "This is the only GM’s device. Once it leaves, the seat is open: anyone on this Wi-Fi can take it, and see every secret."
      : "To come back, it needs the recovery code or an invitation.";
  const revoking = other.knows_recovery
    ? "The recovery code was shown on that device, so make a new one afterwards."
    : "That device will only watch, until it is invited again.";
  return html`<li class="item">
    <p>${who} <small>${facts.filter(Boolean).join(" · ")}</small></p>
    ${
      here
        ? html`<${AskFirst} question="Leave the GM’s seat?" about=${leaving} verb="Leave the seat" onConfirm=${leaveSeat}>Leave<//>`
        : html`<${AskFirst} question="Revoke seat ${other.id}?" about=${revoking} verb="Revoke the seat"
            onConfirm=${() => attempt("DELETE", `/seats/${other.id}`)}>Revoke<//>`
    }
  </li>`;
}
