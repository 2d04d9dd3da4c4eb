import { html } from "./preact.js";

/** @type {Record<string, string>} */
const PATHS = {
  advantage: "M4 13l8-8 8 8M4 20l8-8 8 8",
  complication: "M14 2L5 14h6l-1 8 9-12h-6z",
  success: "M4 13l5 5L20 6",
  failure: "M6 6l12 12M18 6L6 18",
  partial: "M4 14c3-8 6-2 8-2s5 6 8-2",
  status: "M12 8a4 4 0 100 8 4 4 0 000-8z",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 4L4 9l5 5M4 9h10a6 6 0 010 12h-3",
  redo: "M15 4l5 5-5 5M20 9H10a6 6 0 000 12h3",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11v2M12 11v2M19 11v2",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l13 8-13 8z",
  secret: "M3 9c4 7 14 7 18 0M12 15v4M6 13l-2 3M18 13l2 3",
  keys: "M3 6h18v12H3zM7 10h0M12 10h0M17 10h0M8 14h8",
  die: "M4 4h16v16H4zM8 8h.5M12 12h0M15.5 16h.5",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zM12 9.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z",
  star: "M12 3l2.6 6.2 6.4.5-4.9 4.3 1.5 6.5-5.6-3.5-5.6 3.5 1.5-6.5L3 9.7l6.4-.5z",
  heart: "M12 20l-7.5-8A4.5 4.5 0 0112 7a4.5 4.5 0 017.5 5z",
  phone: "M7 2h10v20H7zM11 18h2",
  flag: "M5 22V3h14l-3 5 3 5H5",
  aim: "M12 5a7 7 0 100 14 7 7 0 000-14zM12 2v6M12 16v6M2 12h6M16 12h6",
  sheet: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
};

/**
 * A line drawing that screen readers skip, so its button needs a label.
 * @param {{name: string}} props
 */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
