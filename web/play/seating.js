import { recovery, takeSeat, vouchForRecovery } from "../link/seat.js";
import { Die } from "../roll/dice.js";
import { Brand } from "../ui/brand.js";
import { Button, Note } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { Entry } from "../ui/fields.js";
import { html, useEffect, useState } from "../ui/preact.js";

/** The first screen of a tray that has no GM and no rolls. */
export const Welcome = () =>
  html`<main class="door">
    <div class="scatter"><${Die} face=${3} /><${Die} face=${5} /><${Die} face=${6} wild /></div>
    <h1><${Brand} /></h1>
    <p>Throw real dice. The tray reads them, and does the rest.</p>
    <${Button} kind="primary" onClick=${() => takeSeat()}>Take the GM’s seat<//>
    <p class="muted">The first device to take it runs the game and sees its secrets.<br />
      Only watching? Open the <a href="/tv">players’ screen</a>.</p>
  </main>`;

/**
 * Shown only while it is this seat's code, and has not been replaced.
 * @param {{seat: View["seat"]}} props
 */
function Recovery({ seat }) {
  const code = recovery.use();
  const current = seat.others.some((each) => each.id === seat.id && each.knows_recovery);
  useEffect(() => vouchForRecovery(current), [current, code]);
  return (
    current &&
    code &&
    html`<${Note}>
      <p>Write down <b class="code">${code}</b>. It gets you the GM’s seat back, and is not shown again.</p>
      <${Button} onClick=${() => recovery.set("")}>I have it<//>
    <//>`
  );
}

/**
 * A field that takes a seat with a recovery code or an invitation's.
 * @param {{onSeated: () => void}} props
 */
export function CodeEntry({ onSeated }) {
  /** @param {string} code */
  async function enter(code) {
    const seated = await takeSeat(code);
    if (seated) onSeated();
    return seated;
  }
  return html`<${Entry} label="Recovery or invitation code" verb="Take the seat" autocapitalize="off" onEnter=${enter} />`;
}

/** @param {{children: Children}} props */
function Unseated({ children }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return html`<${Note}><p>${children}</p><${Button} onClick=${() => setAsking(true)}>Enter a code<//><//>
    ${
      asking &&
      html`<${Dialog} title="Take a seat" onClose=${close}>
        <${CodeEntry} onSeated=${close} />
        <p class="muted">A player gets an invitation from the GM. A GM who has lost the recovery code holds the
          tray’s button for five seconds.</p>
      <//>`
    }`;
}

/**
 * What this device should know about its seat.
 * @param {{view: View}} props
 */
export function SeatNotes({ view: { seat, campaign, demo } }) {
  const watching = seat.role === "public";
  return html`${watching && (seat.open ? html`<${Vacancy} demo=${demo} />` : html`<${Unseated}>This device is only watching.<//>`)}
    ${seat.role === "player" && seat.sheet === null && html`<${Unseated}>You have no character in ${campaign.name}. Ask the GM for an invitation.<//>`}
    ${!demo && html`<${Recovery} seat=${seat} />`}`;
}

/** @param {{demo: boolean}} props */
const Vacancy = ({ demo }) =>
  html`<${Note}>
    <p>${demo && html`<b>Demo.</b> A recording of rendered dice is being read. `}This is what players see.</p>
    <${Button} kind="primary" onClick=${() => takeSeat()}>Take the GM’s seat<//>
  <//>`;
