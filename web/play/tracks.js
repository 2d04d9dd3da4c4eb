import { html } from "../ui/preact.js";
import { Odds } from "./actions.js";

/**
 * Carbon's two tracks. Each way to split the points is one column, and so one tap.
 * @param {{picker: Picker, points: number | null, onPoints: (points: any) => unknown}} props
 */
export const Tracks = ({ picker, points, onPoints }) =>
  html`<div class="question tracks" role="group" aria-label=${picker.label}>
    <p aria-hidden="true"><span>Success</span><span>Degree</span></p>
    <div>
      ${picker.options.map((option) => {
        const placed = option.label.match(/\d+/g) ?? [];
        const changes = option.detail.match(/[+−-]?\d+/g) ?? [];
        return html`<button class="button" aria-pressed=${option.value === points} onClick=${() => onPoints(option.value)}>
          <span class="unseen">${option.label}: ${option.detail}</span>
          ${placed.map((count, track) => html`<span class="track" aria-hidden="true"><i>${"●".repeat(+count)}</i>${changes[track]}</span>`)}
          <${Odds} odds=${option.odds} />
        </button>`;
      })}
    </div>
  </div>`;
