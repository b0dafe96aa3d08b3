// The moves made so far, and the place among them.

/** @typedef {{fen: string, uci?: string}} Stop */

export class Trail {
  /** @type {Stop[]} */
  #stops;
  #at = 0;

  /** @param {string} fen */
  constructor(fen) {
    this.#stops = [{ fen }];
  }

  get here() {
    return /** @type {Stop} */ (this.#stops[this.#at]);
  }

  get isAtStart() {
    return this.#at === 0;
  }

  get isAtEnd() {
    return this.#at === this.#stops.length - 1;
  }

  /** The stops up to here. */
  get behind() {
    return this.#stops.slice(0, this.#at + 1);
  }

  /** Whether this position has stood for the third time. */
  get isRepetition() {
    const key = (/** @type {Stop} */ stop) => stop.fen.split(" ", 4).join(" ");
    return this.behind.filter((stop) => key(stop) === key(this.here)).length >= 3;
  }

  /** @param {Stop[]} stops They replace whatever came after here. */
  add(...stops) {
    this.#stops = [...this.behind, ...stops];
    this.#at = this.#stops.length - 1;
  }

  /** @param {string} fen It replaces this stop's, and whatever came after is dropped. */
  amend(fen) {
    this.#stops = [...this.behind.slice(0, -1), { ...this.here, fen }];
  }

  /** @param {number} plies */
  go(plies) {
    this.#at = Math.max(0, Math.min(this.#stops.length - 1, this.#at + plies));
  }
}
