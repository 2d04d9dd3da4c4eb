import { API } from "../link/api.js";
import { html, useEffect, useState } from "../ui/preact.js";

const REFRESH_MS = 400;

/**
 * What the camera sees, with the floor that set-up found. A picture is asked for once the last has come.
 * @param {{floor: number[][]}} props
 */
export function LivePicture({ floor }) {
  const [asked, setAsked] = useState(Date.now());
  const [came, setCame] = useState(0);
  useEffect(() => {
    if (came !== asked) return;
    const timer = setTimeout(() => setAsked(asked + 1), REFRESH_MS);
    return () => clearTimeout(timer);
  }, [came]);
  const done = () => setCame(asked);
  return html`<figure class="live">
    <img src="${API}/camera/picture?n=${asked}" alt="What the camera sees now" onLoad=${done} onError=${done} />
    <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><polygon points=${floor.join(" ")} /></svg>
  </figure>`;
}
