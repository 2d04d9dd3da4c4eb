import { recovery, takeSeat } from "../link/seat.js";
import { Die } from "../roll/dice.js";
import { Brand } from "../ui/brand.js";
import { Button, Note } from "../ui/controls.js";
import { html } from "../ui/preact.js";

export const Welcome = () =>
  html`<main class="door">
    <div class="scatter"><${Die} face=${3} /><${Die} face=${5} /><${Die} face=${6} wild /></div>
    <h1><${Brand} /></h1>
    <p>Throw real dice. The tray reads them, and does the rest.</p>
    <${Button} kind="primary" onClick=${() => takeSeat()}>Take the GM’s seat<//>
    <p class="muted">The first device to take it runs the game and sees its secrets.<br />
      Only watching? Open the <a href="/tv">players’ screen</a>.</p>
  </main>`;

export function Recovery() {
  const code = recovery.use();
  return (
    code &&
    html`<${Note}>
      <p>Write down <b class="code">${code}</b>. It gets you the GM’s seat back, and is shown only now.</p>
      <${Button} onClick=${() => recovery.set("")}>I have it<//>
    <//>`
  );
}

/** @param {{demo: boolean}} props */
export const Vacancy = ({ demo }) =>
  html`<${Note}>
    <p>${demo && html`<b>Demo.</b> A recording of rendered dice is being read. `}This is what players see.</p>
    <${Button} kind="primary" onClick=${() => takeSeat()}>Take the GM’s seat<//>
  <//>`;
