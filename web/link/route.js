import { store } from "./store.js";

const path = () => location.hash.match(/^#\/(.*)/)?.[1] ?? "";

/** What follows "#/" in the address. */
export const route = store(path());
addEventListener("hashchange", () => route.set(path()));

/** @param {string} to */
export function go(to) {
  location.hash = `/${to}`;
}
