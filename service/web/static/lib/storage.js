// What outlasts a reload of this browser tab. Where site data is blocked, it lasts until the reload.

const DAY_MS = 86_400_000;
const inMemory = new Map();

export function recall(name) {
  try {
    return inMemory.get(name) ?? sessionStorage.getItem(name);
  } catch {
    return null;
  }
}

export function keep(name, text) {
  inMemory.set(name, text);
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // Blocked: the copy in memory serves.
  }
}

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

/** Files are too large for session storage. Each is keyed by the time, and is deleted after a day. */
async function withFileStore(use) {
  const opening = indexedDB.open("oddsmith");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  const database = await done(opening);
  const transaction = database.transaction("files", "readwrite");
  const store = transaction.objectStore("files");
  store.delete(IDBKeyRange.upperBound(Date.now() - DAY_MS));
  const request = use(store);
  await done(transaction).finally(() => database.close());
  return request?.result;
}

const succeeds = (use) =>
  withFileStore(use).then(
    () => true,
    () => false,
  );

/** Resolves to whether the value will outlast a reload. A value of null only deletes the old one. */
export async function keepLarge(name, value) {
  const key = Date.now() + Math.random();
  const isKept = await succeeds((store) => value && store.put(value, key));
  // A reload cuts a write short, so the old value stays until the new one is stored.
  const oldKey = Number(recall(name));
  keep(name, value ? String(key) : "");
  await succeeds((store) => store.delete(oldKey));
  return isKept;
}

/** Resolves to the value, or to undefined if there is none any more. */
export const recallLarge = (name) => withFileStore((store) => store.get(Number(recall(name)))).catch(() => undefined);
