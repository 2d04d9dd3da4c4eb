import { attempt } from "./api.js";
import { store } from "./store.js";
import { reconnect } from "./stream.js";

const KEY = "tray_recovery";

/**
 * A browser that blocks storage throws. The code then lasts only until a reload.
 * @param {(storage: Storage) => string | null | void} use
 */
function stored(use) {
  try {
    return use(localStorage) ?? "";
  } catch {
    return "";
  }
}

/** The recovery code, from when it is made until the GM has written it down. */
export const recovery = store(stored((storage) => storage.getItem(KEY)));
recovery.watch((code) => stored((storage) => (code ? storage.setItem(KEY, code) : storage.removeItem(KEY))));

// A new code may come a moment before the view that vouches for it.
let awaitingView = false;

/** @param {string} code */
export function showRecovery(code) {
  awaitingView = true;
  recovery.set(code);
}

/** @param {boolean} current Whether the view says that this seat was shown the present code. */
export function vouchForRecovery(current) {
  if (current) awaitingView = false;
  else if (!awaitingView) recovery.set("");
}

const DEVICES = [/iPad|iPhone|Android/, /Windows|Mac|CrOS|Linux/];

/** @param {string} [code] An invitation or a recovery code. With none, claims the GM's seat. */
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

export async function leaveSeat() {
  await attempt("DELETE", "/seat");
  reconnect();
}

export async function acceptInvitation() {
  const code = location.hash.match(/^#invite=(.+)/)?.[1];
  if (!code) return;
  // It works once, so a reload must not offer it again.
  history.replaceState(null, "", "/");
  await takeSeat(code);
}

/** A Pi forgets the time when it is unplugged. */
export function tellTime() {
  const east = -new Date().getTimezoneOffset();
  const local = new Date(Date.now() + east * 60_000).toISOString().slice(0, 19);
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return attempt("POST", "/clock", { now: `${local}${east < 0 ? "-" : "+"}${offset}` });
}
