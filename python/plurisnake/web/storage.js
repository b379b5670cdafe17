// JSON values in localStorage. If storage is blocked or full, nothing is saved and nothing throws.

export function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Null deletes the key. */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The caller still has the value in memory.
  }
}
