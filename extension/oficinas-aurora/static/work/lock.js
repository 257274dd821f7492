// One read-and-write task at a time, among all the tabs of a browser.
import { openDatabase } from "./database.js";

/**
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export async function exclusively(name, task) {
  if (navigator.locks) return navigator.locks.request(name, task);
  const release = await holdTransaction(name).catch(() => null);
  try {
    return await task();
  } finally {
    release?.();
  }
}

/**
 * Plain HTTP has no Web Locks, but its tabs do queue for a table. Asking on keeps the turn.
 * @param {string} name
 * @returns {Promise<() => void>}
 */
async function holdTransaction(name) {
  const database = await openDatabase(`${name} lock`, "turn");
  const transaction = database.transaction("turn", "readwrite");
  database.close();
  return new Promise((resolve, reject) => {
    let held = true;
    const askOn = () => {
      transaction.objectStore("turn").count().onsuccess = () => {
        resolve(() => (held = false));
        if (held) askOn();
      };
    };
    transaction.onabort = () => reject(transaction.error);
    askOn();
  });
}
