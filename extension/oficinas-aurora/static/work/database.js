// The table in IndexedDB where the site keeps work.

const TABLE = "work";
const FULL = "O espaço deste navegador acabou. Libere espaço no aparelho, sem fechar esta página.";
const BLOCKED =
  "Este navegador não deixa o curso guardar dados. Permita os dados deste site nas " +
  "configurações, ou use outro navegador.";

/**
 * @param {string} name
 * @param {string} table
 * @returns {Promise<IDBDatabase>}
 */
export function openDatabase(name, table) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(table);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/**
 * Run one transaction, and give its last request's result. Resolves once it is committed to disk,
 * since a full disk fails only then. Rejects with a message for the student.
 * @param {string} name
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => IDBRequest} action
 * @returns {Promise<any>}
 */
export async function transact(name, mode, action) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const running = (database = await openDatabase(name, TABLE)).transaction(TABLE, mode, { durability: "strict" });
    const request = action(running.objectStore(TABLE));
    return await new Promise((resolve, reject) => {
      running.oncomplete = () => resolve(request.result);
      running.onabort = () => reject(running.error);
    });
  } catch (error) {
    throw new Error(/** @type {Error} */ (error)?.name === "QuotaExceededError" ? FULL : BLOCKED, { cause: error });
  } finally {
    database?.close();
  }
}
