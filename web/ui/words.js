/**
 * Never rounds a chance up to certain, or down to impossible.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/** @param {string} moment */
export function clock(moment) {
  const date = new Date(moment);
  return Number.isNaN(+date) ? "" : date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}

/** @param {string} at */
export const day = (at) =>
  new Date(at).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });

/** @param {string} at */
export const moment = (at) => `${day(at)}, ${clock(at)}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} key Such as "mortally_wounded". */
export const spaced = (key) => capital(key.replaceAll("_", " "));

/** @param {...unknown} names Those that are not text are left out. */
export const classes = (...names) => names.filter((name) => name && typeof name === "string").join(" ");
