// The players' screen: the public view, large, with nothing to tap.
import { useFetched } from "../link/api.js";
import { link, listen } from "../link/stream.js";
import { Banners } from "../play/banners.js";
import { Prompt } from "../play/prompt.js";
import { Reminder } from "../play/reminder.js";
import { Counters, Points, Standing, TurnOrder } from "../play/standing.js";
import { Announcer } from "../roll/announcer.js";
import { latestShown, Showing } from "../roll/card.js";
import { RollLine } from "../roll/line.js";
import { Strip } from "../roll/strip.js";
import { wildEvent } from "../roll/verdict.js";
import { Brand, Connecting } from "../ui/brand.js";
import { html, render } from "../ui/preact.js";
import { classes } from "../ui/words.js";

const ROLLS_LISTED = 8;

function Invitation() {
  const { data: address } = useFetched("/address");
  return html`<div class="door">
    <h2 class="headline">No rolls yet</h2>
    ${address && html`<img src=${address.qr} alt="QR code of this screen" /><p class="muted">${address.url}</p>`}
  </div>`;
}

function Television() {
  const { view, inTouch } = link.use();
  if (!view) return html`<${Connecting} inTouch=${inTouch} />`;
  const { campaign, rolls, sheets, next } = view;
  const roll = latestShown(view);
  const earlier = rolls.filter((each) => each.id !== roll?.id).slice(0, ROLLS_LISTED);
  return html`<main class="tv">
    <${Banners} view=${view} inTouch=${inTouch} />
    <section class=${classes("show", roll && wildEvent(roll))} aria-label="The roll">
      ${roll ? html`<${Showing} view=${view} roll=${roll} />` : html`<${Invitation} />`}
      ${view.revealed && html`<p class="revealed">Just revealed</p>`}
      ${roll?.choice && html`<p class="asking"><b>${roll.choice.whose} decides</b> ${roll.choice.prompt}</p>`}
      ${roll && html`<${Strip} roll=${roll} />`}
      <${Reminder} view=${view} shown=${roll} />
      <div class=${classes(next && "expecting")}><p class="prompt"><${Prompt} view=${view} /></p></div>
    </section>
    <div class="side">
      <h1><${Brand} /></h1>
      <div><div class="counters"><${Counters} campaign=${campaign} /></div><${TurnOrder} order=${campaign.order} /></div>
      <ul>
        ${sheets.map(
          (sheet) =>
            sheet.sheet?.away === false &&
            html`<li class=${classes("member", sheet.kind, sheet.summary.down && "down")}>
              <div class="who"><${Standing} sheet=${sheet} /></div><${Points} sheet=${sheet} />
            </li>`,
        )}
      </ul>
      <div class="list">${earlier.map((each) => html`<${RollLine} key=${each.id} roll=${each} />`)}</div>
    </div>
    <${Announcer} view=${view} />
  </main>`;
}

render(html`<${Television} />`, document.body);
listen(true);
