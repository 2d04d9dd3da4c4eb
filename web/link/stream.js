// Keeps the view current. Each connection begins with the whole view, so nothing is missed or doubled.
import { isLoaded, loadGame, recoverGame } from "../games/current.js";
import { API } from "./api.js";
import { store } from "./store.js";

const SILENCE_MS = 5000; // A heartbeat comes every two seconds.
const RETRY_MS = 1000;
const GRACE_MS = 1500; // The server ends each stream now and then, and that is no fault.

/** The view, and whether the tray is in touch. `visit` counts connections. */
export const link = store({ view: /** @type {View | null} */ (null), inTouch: true, visit: 0 });

/** @type {EventSource | null} */
let source = null;
let query = "";
let reconnectAt = 0;
let graceTimer = 0;
let latest = link.get();

/** @param {Partial<ReturnType<typeof link.get>>} change */
const update = (change) => link.set({ ...link.get(), ...change });

/** @param {Pick<typeof latest, "view"> & {visit?: number}} news */
async function show(news) {
  latest = { ...latest, ...news };
  while (latest.view && !isLoaded(latest.view.campaign.game)) await loadGame(latest.view.campaign.game);
  update({ view: latest.view, visit: latest.visit, inTouch: true });
}

function heard() {
  reconnectAt = Date.now() + SILENCE_MS;
  clearTimeout(graceTimer);
  graceTimer = 0;
}

function hangUp() {
  source?.close();
  reconnectAt = Date.now() + RETRY_MS;
  if (!document.hidden) graceTimer ||= setTimeout(() => update({ inTouch: false }), GRACE_MS);
}

/** Drops the stream and opens a new one, unless the page is hidden. */
export function reconnect() {
  hangUp();
  // A browser has six connections to the tray for all of its tabs, so hidden ones give theirs up.
  if (document.hidden) return;
  reconnectAt = Date.now() + SILENCE_MS;
  source = new EventSource(`${API}/events${query}`);
  source.addEventListener("view", (event) => {
    heard();
    recoverGame();
    show({ view: JSON.parse(event.data), visit: latest.visit + 1 });
  });
  source.addEventListener("change", (event) => {
    heard();
    show({ view: { ...latest.view, ...JSON.parse(event.data) } });
  });
  source.addEventListener("heartbeat", heard);
  source.addEventListener("error", hangUp);
}

/** Starts following the tray. With `asPublic`, a seat that this browser holds is ignored. */
export function listen(asPublic = false) {
  query = asPublic ? "?as=public" : "";
  // A sleeping tablet can lose its stream with no error.
  document.addEventListener("visibilitychange", reconnect);
  addEventListener("online", reconnect);
  addEventListener("pageshow", (event) => event.persisted && reconnect());
  setInterval(() => Date.now() > reconnectAt && reconnect(), 250);
  reconnect();
}

/**
 * A photo's address, through the same gate as the view.
 * @param {string} path
 */
export const photoAddress = (path) => path + query.replace("?", "&");
