import { attempt } from "./api.js";
import { store } from "./store.js";
import { reconnect } from "./stream.js";

/** The recovery code, from when it is made until the GM has seen it. */
export const recovery = store("");

/** @param {string} [code] An invitation or a recovery code. With none, claims the GM's seat. */
export async function takeSeat(code) {
  const name = navigator.userAgent.match(/iPad|iPhone|Android|Windows|Mac|Linux/)?.[0];
  const seat = await attempt("POST", "/seat", { code, name });
  if (!seat) return false;
  recovery.set(seat.recovery ?? "");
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
