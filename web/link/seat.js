import { attempt } from "./api.js";
import { keep, kept } from "./storage.js";
import { store } from "./store.js";
import { reconnect } from "./stream.js";

const KEY = "tray_recovery";

/** The recovery code, from when it is made until the GM has written it down. */
export const recovery = store(kept(KEY) ?? "");
recovery.watch((code) => keep(KEY, code || null));

// A new code may come a moment before the view that vouches for it.
let awaitingView = false;

/**
 * Shows a recovery code that the tray has just made.
 * @param {string} code
 */
export function showRecovery(code) {
  awaitingView = true;
  recovery.set(code);
}

/**
 * Forgets the kept code once it is no longer the tray's.
 * @param {boolean} current Whether the view says that this seat was shown the present code.
 */
export function vouchForRecovery(current) {
  if (current) awaitingView = false;
  else if (!awaitingView) recovery.set("");
}

const DEVICES = [/iPad|iPhone|Android/, /Windows|Mac|CrOS|Linux/];

/**
 * Asks for a seat, and says whether it was given.
 * @param {string} [code] An invitation or a recovery code. With none, claims the GM's seat.
 */
export async function takeSeat(code) {
  const found = DEVICES.map((names) => navigator.userAgent.match(names)?.[0]).find(Boolean);
  // An iPad calls itself a Mac.
  const name = found === "Mac" && navigator.maxTouchPoints ? "iPad" : found;
  const seat = await attempt("POST", "/seat", { code, name });
  if (!seat) return false;
  showRecovery(seat.recovery ?? "");
  reconnect();
  return true;
}

/** Gives up this device's seat, and goes on watching as anyone may. */
export async function leaveSeat() {
  await attempt("DELETE", "/seat");
  reconnect();
}

/** Takes the seat that the address's "#invite=" offers, if it has one. */
export async function acceptInvitation() {
  const code = location.hash.match(/^#invite=(.+)/)?.[1];
  if (!code) return;
  // It works once, so a reload must not offer it again.
  history.replaceState(null, "", "/");
  await takeSeat(code);
}

/** Sends this device's time and zone to the tray, since a Pi forgets the time when it is unplugged. */
export function tellTime() {
  const east = -new Date().getTimezoneOffset();
  const local = new Date(Date.now() + east * 60_000).toISOString().slice(0, 19);
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return attempt("POST", "/clock", { now: `${local}${east < 0 ? "-" : "+"}${offset}` });
}
