/**
 * A chance as a percentage. It never rounds up to certain, or down to impossible.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * The time of day, or "" for text that is no time.
 * @param {string} moment
 */
export function clock(moment) {
  const date = new Date(moment);
  return Number.isNaN(+date) ? "" : date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}

/**
 * The date, in this device's own format.
 * @param {string} at
 */
export const day = (at) =>
  new Date(at).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });

/**
 * The date and the time of day.
 * @param {string} at
 */
export const moment = (at) => `${day(at)}, ${clock(at)}`;

/**
 * With a capital first, and the rest as it is.
 * @param {string} text
 */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const SMALL_WORD = /^(OF|THE|AND|FOR|IN|WITH|VON|VAN|DE)$/;
const NUMERAL_OR_INITIALS = /^([IVX]+|[B-DF-HJ-NP-TV-XZ]+)$/;

/**
 * A name that is printed in capitals, as it would be typed: "Bird of Prey". Any other name is left alone.
 * @param {string} name
 */
export function inOrdinaryCase(name) {
  // A sharp s is small even among capitals.
  if (/\p{Ll}/u.test(name.replaceAll("ß", ""))) return name;
  /** @param {string} letters */
  const lowered = (letters) => (NUMERAL_OR_INITIALS.test(letters) ? letters : capital(letters.toLowerCase()));
  const words = name.split(" ").map((word, place) => {
    if (/\d/.test(word)) return word;
    return place && SMALL_WORD.test(word) ? word.toLowerCase() : word.replace(/\p{L}+/gu, lowered);
  });
  return words.join(" ").replace(/(['’])S\b/g, "$1s");
}

/**
 * A key as words.
 * @param {string} key Such as "mortally_wounded".
 */
export const spaced = (key) => capital(key.replaceAll("_", " "));

/**
 * Joins class names.
 * @param {...unknown} names Those that are not text are left out.
 */
export const classes = (...names) => names.filter((name) => name && typeof name === "string").join(" ");

/**
 * Such as "1 roll" or "1,200 rolls".
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString()} ${count === 1 ? one : many}`;
