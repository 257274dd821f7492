// Small notes that a page keeps for itself. Where storage is blocked or full, they last one visit.
import { attempt } from "./drafts.js";

/**
 * @param {string} name What every key of this course begins with.
 * @param {() => Storage} storage
 */
export function memo(name, storage) {
  /** @type {Map<string, unknown>} */
  const unstored = new Map();
  return {
    /** @param {string} key */
    read: (key) => unstored.get(key) ?? attempt(() => JSON.parse(storage().getItem(`${name}:${key}`) ?? "null")),
    /**
     * @param {string} key
     * @param {unknown} value
     */
    write(key, value) {
      unstored.set(key, value);
      attempt(() => {
        storage().setItem(`${name}:${key}`, JSON.stringify(value));
        unstored.delete(key);
      });
    },
  };
}
