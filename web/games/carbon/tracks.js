import { Odds } from "../../play/actions.js";
import { html } from "../../ui/preact.js";

/**
 * Carbon's two tracks. Each way to split the points is one column, and so one tap.
 * @param {Control} props
 */
export const Tracks = ({ picker, value, onPick }) =>
  html`<div class="question tracks" role="group" aria-label=${picker.label}>
    <p aria-hidden="true"><span>Success</span><span>Degree</span></p>
    <div>
      ${picker.options.map((option) => {
        const placed = option.label.match(/\d+/g) ?? [];
        const changes = option.detail.match(/[+−-]?\d+/g) ?? [];
        return html`<button class="button" aria-pressed=${option.value === value} onClick=${() => onPick(option.value)}>
          <span class="unseen">${option.label}: ${option.detail}</span>
          ${placed.map((count, track) => html`<span class="track" aria-hidden="true"><i>${"●".repeat(+count)}</i>${changes[track]}</span>`)}
          <${Odds} odds=${option.odds} />
        </button>`;
      })}
    </div>
  </div>`;
