// "Conferir" on a closed exercise, from what the scorer said of each option when the site was built.
// See autograder/editions/site/verdicts.py.

/** @typedef {{marks: [string, Record<string, {met: boolean}>][], reference: unknown}} Verdicts */

/**
 * The kernel's reply, or null for an answer that only the kernel can judge.
 * @param {Verdicts} verdicts
 * @param {any} answer
 */
export function recordedReply({ marks: recorded, reference }, answer) {
  const ordering = Array.isArray(answer);
  const held = (/** @type {string} */ part) => {
    if (ordering) return answer.indexOf(part);
    return part.split(".").reduce((value, key) => value?.[key], answer) ?? "";
  };
  const parts = ordering ? [...recorded].sort(([one], [other]) => held(one) - held(other)) : recorded;
  if (typeof answer !== "object" || !parts.every(([part, marks]) => Object.hasOwn(marks, held(part)))) return null;
  const marks = parts.map(([part, each]) => each[held(part)]);
  const fraction = marks.filter((mark) => mark.met).length / marks.length;
  return { fraction, review: false, note: "", copied: false, marks, reference };
}
