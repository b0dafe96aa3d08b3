// A step plot that fits its container.

import { svg } from "./dom.js";

const [HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [150, 32, 10, 10, 22];

export class Plot {
  #width;
  #columns;
  #range;
  #picture;

  /**
   * @param {HTMLElement} container
   * @param {string} label
   * @param {number} columns Each is one value of x, from 0.
   * @param {number[]} values Those that must fit.
   * @param {(column: number) => void} pick
   */
  constructor(container, label, columns, values, pick) {
    this.#width = Math.max(container.clientWidth, 200);
    this.#columns = columns;
    const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
    const step = [1, 2, 5, 10, 20, 25, 50].find((step) => most - least <= 5 * step) ?? 100;
    const low = Math.max(0, (Math.ceil(least / step) - 1) * step);
    this.#range = { low, high: Math.max(Math.ceil(most / step) * step, low + step) };
    this.#picture = svg("svg", {
      class: "plot",
      viewBox: `0 0 ${this.#width} ${HEIGHT}`,
      role: "img",
      "aria-label": label,
    });
    this.#picture.addEventListener("click", (event) => {
      const box = this.#picture.getBoundingClientRect();
      const x = ((event.clientX - box.left) * this.#width) / box.width;
      const column = Math.floor(((x - LEFT) * columns) / (this.#width - LEFT - RIGHT));
      pick(Math.max(0, Math.min(columns - 1, column)));
    });
    for (let value = low; values.length && value <= this.#range.high; value += step) {
      this.steps([{ from: 0, to: columns - 1, value }], "grid");
      this.#text(LEFT - 6, this.#y(value) + 4, "end", String(value));
    }
    container.replaceChildren(this.#picture);
  }

  /**
   * @param {{from: number, to: number, value: number}[]} runs Those that touch are joined.
   * @param {string} kind
   */
  steps(runs, kind) {
    const part = runs.map(({ from, to, value }, at) => {
      const start = runs[at - 1]?.to === from - 1 ? "L" : "M";
      return `${start}${this.#x(from)} ${this.#y(value)}H${this.#x(to + 1)}`;
    });
    this.#picture.append(svg("path", { class: kind, d: part.join("") }));
  }

  /** @type {(from: number, to: number, label: string) => void} */
  band(from, to, label) {
    const width = this.#x(to + 1) - this.#x(from);
    this.#picture.prepend(
      svg("rect", {
        class: "band",
        x: this.#x(from),
        y: TOP,
        width,
        height: HEIGHT - TOP - BOTTOM,
      }),
    );
    if (width > 8 * label.length)
      this.#text(this.#x(from) + width / 2, HEIGHT / 2, "middle", label);
  }

  /** @type {(column: number, value: number, kind: string) => void} */
  dot(column, value, kind) {
    this.#picture.append(
      svg("circle", { class: kind, cx: this.#x(column + 0.5), cy: this.#y(value), r: 4 }),
    );
  }

  /** @param {number} column */
  cursor(column) {
    this.#picture.append(
      svg("path", { class: "cursor", d: `M${this.#x(column + 0.5)} ${TOP}V${HEIGHT - BOTTOM}` }),
    );
  }

  /** @type {(column: number, label: string) => void} */
  tick(column, label) {
    this.#text(this.#x(column + 0.5), HEIGHT - 6, "middle", label);
  }

  /** @type {(x: number, y: number, anchor: string, text: string) => void} */
  #text(x, y, anchor, text) {
    this.#picture.append(svg("text", { x, y, "text-anchor": anchor }, text));
  }

  /** @param {number} column */
  #x(column) {
    return LEFT + (column * (this.#width - LEFT - RIGHT)) / this.#columns;
  }

  /** @param {number} value */
  #y(value) {
    const { low, high } = this.#range;
    return HEIGHT - BOTTOM - ((value - low) * (HEIGHT - TOP - BOTTOM)) / (high - low);
  }
}
