// Small things that the browser remembers. Where it will not, the page works without them.

const PREFIX = "sokotool.";

/** @param {string} key */
export function remembered(key) {
  try {
    return sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * A reload gets this tab's own value, and a new tab the latest of any.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, value);
    localStorage.setItem(PREFIX + key, value);
  } catch {
    // Nothing of the user's work is kept here.
  }
}
