import { useEffect, useState } from "../ui/preact.js";
import { toast } from "./toasts.js";

export const API = "/api/v1";
const PATIENCE_MS = 6000;
export const DOUBLE_TAP_MS = 400;

// Plain HTTP has no crypto.randomUUID.
const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  const giveUp = new AbortController();
  const timer = request.body instanceof Blob ? 0 : setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    return await fetch(API + path, { ...request, signal: giveUp.signal });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Sends a request to the API, and gives its JSON. It throws an Error whose message is fit to show.
 * @param {string} method
 * @param {string} path
 * @param {object} [body] A Blob goes as it is, and anything else as JSON.
 * @param {string} [key] The tray acts once on all requests with the same key.
 * @returns {Promise<any>}
 */
export async function ask(method, path, body, key = freshKey()) {
  const raw = body instanceof Blob;
  const headers = {
    "Idempotency-Key": key,
    "Content-Type": raw ? "application/octet-stream" : "application/json",
  };
  const request = { method, headers, body: raw ? body : JSON.stringify(body) };
  // A lost reply looks like a lost request. The key makes a command act once either way.
  const reply = await send(path, request)
    .catch((error) => (path === "/commands" ? send(path, request) : Promise.reject(error)))
    .catch(() => {
      throw new Error("The tray did not answer. Check that it is on, and on this Wi-Fi.");
    });
  const answer = await reply.json().catch(() => null);
  if (!reply.ok) throw new Error(answer?.error ?? `The tray refused that (${reply.status}).`);
  return answer;
}

/**
 * Like `ask`, but a failure is shown, and gives undefined.
 * @param {Parameters<typeof ask>} request
 */
export const attempt = (...request) => ask(...request).catch((error) => toast(error.message, true));

let lastTap = Promise.resolve();

/**
 * Posts a command. Quick taps reach the table in the order in which they were made.
 * @param {object} command
 * @param {string} [key]
 * @returns {Promise<any>}
 */
export function tap(command, key) {
  lastTap = lastTap.then(() => attempt("POST", "/commands", command, key));
  return lastTap;
}

let pressed = { id: "", at: -DOUBLE_TAP_MS, command: {}, key: "" };

/**
 * Presses a button that the table offers. A double tap sends the first tap's command and key again,
 * since the button may carry the next step's by then.
 * @param {{id: string, command: object}} action
 */
export function press({ id, command }) {
  const at = performance.now();
  if (id !== pressed.id || at - pressed.at > DOUBLE_TAP_MS) pressed = { id, at, command, key: freshKey() };
  return tap(pressed.command, pressed.key);
}

/**
 * Fetches `path`, unless it is null. `data` is null until it has come, and again when the path changes.
 * @param {string | null} path
 * @param {...unknown} causes It is fetched again when one of these changes.
 * @returns {{data: any, error: string, reload: () => void}}
 */
export function useFetched(path, ...causes) {
  const [got, setGot] = useState({ path, data: null, error: "" });
  const [round, setRound] = useState(0);
  useEffect(() => {
    if (!path) return;
    let wanted = true;
    ask("GET", path).then(
      (data) => wanted && setGot({ path, data, error: "" }),
      (error) => wanted && setGot({ path, data: null, error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path, round, ...causes]);
  const { data, error } = got.path === path ? got : { data: null, error: "" };
  return { data, error, reload: () => setRound((count) => count + 1) };
}
