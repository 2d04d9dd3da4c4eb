import { store } from "./store.js";

const path = () => location.hash.match(/^#\/(.*)/)?.[1] ?? "";

/** What follows "#/" in the address. */
export const route = store(path());
addEventListener("hashchange", () => route.set(path()));

/**
 * Opens a screen, as a step that Back undoes. "" is the table.
 * @param {string} to
 */
export function go(to) {
  location.hash = `/${to}`;
}

/**
 * Puts a screen's state in its address, where a reload and Back find it, without a step for Back to undo.
 * @param {string} to
 */
export function stayAt(to) {
  history.replaceState(null, "", `#/${to}`);
  route.set(to);
}
