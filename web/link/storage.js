// localStorage throws where it is blocked or full. What would have been kept then lasts only until a reload.

/**
 * The text that this device has kept under `key`, or null.
 * @param {string} key
 */
export function kept(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Keeps text on this device. Null forgets it.
 * @param {string} key
 * @param {string | null} text
 */
export function keep(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
  } catch {
    // The caller still holds the text.
  }
}
