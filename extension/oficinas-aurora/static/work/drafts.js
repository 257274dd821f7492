// Answers that aren't stored yet. Saving takes time and a phone may close a tab at any moment,
// but localStorage is written at once. It is only a net: without it, the course carries on.

const FORMAT = 1;

export function drafts(name) {
  const key = (path, exercise) => `${name}:draft:${path}:${exercise}`;
  return {
    /** The draft's `source`, and `base`, the stored text that it was changed from; or null. */
    read(path, exercise) {
      const draft = attempt(() => JSON.parse(localStorage.getItem(key(path, exercise))));
      const whole = typeof draft?.source === "string" && typeof draft.base === "string";
      return whole && draft.format === FORMAT ? draft : null;
    },
    write(path, exercise, source, base) {
      const draft = JSON.stringify({ format: FORMAT, source, base });
      attempt(() => localStorage.setItem(key(path, exercise), draft));
    },
    remove: (path, exercise) => attempt(() => localStorage.removeItem(key(path, exercise))),
  };
}

/** Use localStorage, which throws when it is blocked or full. */
export function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
