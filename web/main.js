import { route } from "./link/route.js";
import { acceptInvitation, tellTime } from "./link/seat.js";
import { link, listen } from "./link/stream.js";
import { Toasts } from "./link/toasts.js";
import { Banners } from "./play/banners.js";
import { Frame } from "./play/frame.js";
import { Play } from "./play/play.js";
import { SeatNotes, Welcome } from "./play/seating.js";
import { TopBar } from "./play/top_bar.js";
import { Announcer } from "./roll/announcer.js";
import { screensFor } from "./screens.js";
import { BetweenSessions } from "./sheets/between_sessions.js";
import { Connecting } from "./ui/brand.js";
import { html, render, useEffect } from "./ui/preact.js";
import { dropStrayTap } from "./ui/stray_taps.js";

function App() {
  const { view, inTouch, visit } = link.use();
  const [id, rest = ""] = route.use().split(/\/(.*)/);
  const gm = view?.seat.role === "gm";
  useEffect(() => {
    if (gm) tellTime();
  }, [gm, visit]);

  if (!view) return html`<${Connecting} inTouch=${inTouch} />`;
  const vacant = view.seat.open && view.seat.role === "public";
  if (vacant && !view.demo && !view.rolls.length) return html`<${Welcome} />`;
  const screen = screensFor(view.seat.role).find((each) => each.id === id);
  return html`<div class="app">
    <${TopBar} view=${view} />
    <${Banners} view=${view} inTouch=${inTouch} here=${screen?.id}>
      <${SeatNotes} view=${view} />
      ${!screen && html`<${BetweenSessions} view=${view} />`}
    <//>
    ${screen ? html`<${Frame} key=${id} screen=${screen} view=${view} rest=${rest} />` : html`<${Play} view=${view} />`}
    <${Announcer} view=${view} />
  </div>`;
}

render(html`<${App} /><${Toasts} />`, document.body);
addEventListener("click", dropStrayTap, true);
addEventListener("hashchange", acceptInvitation);
acceptInvitation().then(() => listen());
