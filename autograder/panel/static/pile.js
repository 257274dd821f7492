// The answers under review and the teacher's way through them. Nothing here touches the page.

/**
 * One text before one criterion. `pieces` are the text before, in and after the deciding sentence.
 * @typedef {object} Case
 * @property {string} id
 * @property {string} criterion
 * @property {string} text
 * @property {[string, string, string]} pieces
 * @property {boolean} automatic
 * @property {string} warning
 * @property {boolean | null} met
 * @property {boolean | null} seen the teacher's own verdict, even if it waits to be given again
 * @property {boolean} settled
 * @typedef {{id: string, met: boolean | null, seen: boolean | null}} Decision
 */

export class Pile {
  /** @type {Case[]} */
  cases = [];
  /** @type {Case | undefined} */
  current;

  /**
   * Take the server's cases, staying on the current one unless it was decided elsewhere.
   * @param {Case[]} cases
   */
  replace(cases) {
    const was = this.current;
    this.cases = cases;
    const same = this.find(was?.id);
    this.current = same?.met === was?.met && same ? same : this.waiting(was?.criterion)[0] ?? this.waiting()[0];
  }

  /** @param {string | null | undefined} id */
  find(id) {
    return this.cases.find((found) => found.id === id);
  }

  /** @param {string | null} [criterion] */
  waiting(criterion) {
    return this.cases.filter((found) => found.met === null && (!criterion || found.criterion === criterion));
  }

  /**
   * Decide the current case, and go to the next that waits.
   * @param {boolean} met
   * @returns {Decision | undefined}
   */
  decide(met) {
    const { current } = this;
    if (!current) return undefined;
    const decision = { id: current.id, met, seen: current.seen };
    Object.assign(current, { met, seen: met, settled: false });
    const ahead = this.cases.slice(this.cases.indexOf(current));
    this.current = ahead.find((found) => found.met === null) ?? this.waiting()[0];
    return decision;
  }

  /** @param {number} step */
  move(step) {
    const here = this.current ? this.cases.indexOf(this.current) : this.cases.length;
    this.current = this.cases[here + step] ?? this.current;
  }

  /**
   * Put the cases that wait after the current one in this order. The one on screen stays.
   * @param {string[]} ids
   */
  reorder(ids) {
    const ranks = new Map(ids.map((id, rank) => [id, rank]));
    const here = this.current ? this.cases.indexOf(this.current) : -1;
    const places = this.cases.flatMap((found, n) => (n > here && found.met === null && ranks.has(found.id) ? [n] : []));
    const moved = places.map((n) => /** @type {Case} */ (this.cases[n]));
    moved.sort((a, b) => Number(ranks.get(a.id)) - Number(ranks.get(b.id)));
    moved.forEach((found, n) => (this.cases[Number(places[n])] = found));
  }
}
