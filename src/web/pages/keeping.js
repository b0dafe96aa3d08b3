// What outlasts a reload or a visit to another page. A browser may refuse to keep anything, and
// then the page works without.

/** @param {() => Storage} storage */
function shelf(storage) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return JSON.parse(storage().getItem(key) ?? "null") ?? undefined;
      } catch {
        return undefined;
      }
    },
    /** @type {(key: string, value: unknown) => void} */
    set(key, value) {
      try {
        storage().setItem(key, JSON.stringify(value));
      } catch {
        // Full, or forbidden.
      }
    },
  };
}

export const thisTab = shelf(() => sessionStorage);
export const forGood = shelf(() => localStorage);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function done(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransactionMode} mode */
async function uploads(mode) {
  const opening = indexedDB.open("clockmate");
  opening.onupgradeneeded = () => opening.result.createObjectStore("uploads");
  return (await done(opening)).transaction("uploads", mode).objectStore("uploads");
}

/** A file of games is too large for a tab's own storage, so only the last few are kept, by time. */
export const upload = {
  /** @returns {Promise<Upload | undefined>} */
  async get() {
    const key = thisTab.get("upload");
    return (
      key &&
      uploads("readonly")
        .then((store) => done(store.get(key)))
        .catch(() => undefined)
    );
  },
  /** @param {Upload | undefined} upload */
  async set(upload) {
    const key = upload && Date.now();
    thisTab.set("upload", key);
    if (!key) return;
    const keep = async (/** @type {IDBObjectStore} */ store) => {
      await done(store.put(upload, key));
      (await done(store.getAllKeys())).slice(0, -3).forEach((old) => store.delete(old));
    };
    await uploads("readwrite")
      .then(keep)
      .catch(() => undefined);
  },
};
