import { Sides } from "../fight/screen.js";
import { Character, ownSheet } from "../player/character.js";
import { RollLine } from "../roll/line.js";
import { html } from "../ui/preact.js";
import { classes } from "../ui/words.js";
import { FirstThrow } from "./first_throw.js";
import { showRoll, useFocus } from "./focus.js";
import { Held } from "./held.js";
import { mayBeSecret, NextBar } from "./next_bar.js";
import { Party } from "./party.js";
import { Reminder } from "./reminder.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";

/** @param {{title: string, rolls: Roll[], shown?: Roll}} props */
const Rolls = ({ title, rolls, shown }) =>
  rolls.length > 0 &&
  html`<section aria-label=${title}>
    <h2>${title}</h2>
    <ol class="list">
      ${rolls.map(
        (roll) => html`<li key=${roll.id}>
          <${RollLine} roll=${roll} current=${roll.id === shown?.id} onClick=${() => showRoll(roll.id)} />
        </li>`,
      )}
    </ol>
  </section>`;

/**
 * The screen that is up during play. Each seat gets the taps that its view offers.
 * @param {{view: View}} props
 */
export function Play({ view }) {
  const roll = useFocus(view);
  const listed = new Set([roll?.id, view.next?.id, ...view.rolls.slice(0, 3).map((each) => each.id)]);
  const waiting = [...view.open, ...view.secrets].filter(
    (each) => !listed.has(each.id) && listed.add(each.id),
  );
  const rolls = html`<div class="rolls">
    ${
      waiting.length > 0 &&
      html`<details>
        <summary>Still open <b>${waiting.length}</b></summary>
        <${Rolls} title="Open rolls" rolls=${waiting} shown=${roll} />
      </details>`
    }
    <${Rolls} title="Recent rolls" rolls=${view.rolls} shown=${roll} />
  </div>`;
  const { fight } = view;
  return html`<main class=${classes("play", fight && "fight", ownSheet(view) && "playing", mayBeSecret(view) && "hushed")}>
    <h1 class="unseen">The table</h1>
    ${roll ? html`<${Stage} view=${view} roll=${roll} />` : html`<${FirstThrow} view=${view} />`}
    <div class="foot"><${Reminder} view=${view} shown=${roll} /><${Held} view=${view} /><${NextBar} view=${view} /></div>
    ${
      fight
        ? html`<${Sides} view=${view} fight=${fight}><${Character} view=${view} />${rolls}<//>`
        : html`<div class="rail"><div><${Character} view=${view} /><${Scene} view=${view} /><${Party} view=${view} /></div>${rolls}</div>`
    }
  </main>`;
}
