// Draws a position, and turns drags, taps and keys into moves.

import { html, svg } from "./dom.js";
import { SQUARES, isWhite, menOf } from "./placement.js";
import { choosePromotion } from "./promotion.js";

/** @typedef {[square: string, style: string, note?: string]} Mark */

/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @type {Record<string, [number, number]>} Right and down, as the board is seen. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} man A FEN's letter. */
export const manInWords = (man) =>
  `${isWhite(man) ? "white" : "black"} ${ROLES[man.toLowerCase()]}`;

/** @param {string} man */
export function picture(man) {
  const [colour, role] = [isWhite(man) ? "white" : "black", man.toLowerCase()];
  const attributes = { class: `man ${colour}`, role: "img", "aria-label": manInWords(man) };
  return svg("svg", attributes, svg("use", { href: `/pieces.svg#${role}` }));
}

/** @type {(uci: string | undefined, mark: string) => Mark[]} */
export const marksOf = (uci, mark) =>
  uci
    ? [
        [uci.slice(0, 2), mark],
        [uci.slice(2, 4), mark],
      ]
    : [];

export class Board {
  isFlipped = false;
  /** @type {(from: string, to: string | undefined) => void} */
  onDrop = () => {};
  /** @type {(square: string) => boolean} Says whether it has dealt with the tap. */
  onTap = () => false;
  /** @type {(square: string, key: string) => boolean} The same for a key. */
  onKey = () => false;
  /** @type {string | undefined} */
  #selected;
  #fen = "8/8/8/8/8/8/8/8";
  /** @type {Mark[]} */
  #marks = [];
  /** @type {Step[] | "any"} */
  #legal = [];
  #element;
  #cells = new Map(SQUARES.map((square) => [square, html("div", { "data-square": square })]));

  /** @param {HTMLElement} element One with an id is played on; the others are pictures. */
  constructor(element) {
    this.#element = element;
    if (!element.id) return;
    Object.assign(element, {
      role: "group",
      ariaLabel: "The board: arrows move, and Enter picks up and puts down",
    });
    this.#cells.forEach((cell, square) =>
      Object.assign(cell, { role: "button", tabIndex: square === "a1" ? 0 : -1 }),
    );
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    // After the mouse, the arrows step through the moves, so it leaves no focus anywhere.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement && !document.querySelector("dialog"))
        document.activeElement.blur();
    });
  }

  /**
   * @param {string} fen
   * @param {Mark[]} marks
   * @param {Step[] | "any"} legal
   */
  show(fen, marks = [], legal = []) {
    [this.#fen, this.#marks, this.#legal, this.#selected] = [fen, marks, legal, undefined];
    const [men, cells] = [menOf(fen), [...this.#cells.values()]];
    for (const [square, cell] of this.#cells) {
      const [man, note] = [
        men.get(square),
        marks.find((mark) => mark[0] === square && mark[2])?.[2],
      ];
      cell.replaceChildren(
        ...(man ? [picture(man)] : []),
        ...(note ? [html("span", {}, note)] : []),
      );
      if (cell.role)
        cell.ariaLabel = [square, man && manInWords(man), note].filter(Boolean).join(", ");
    }
    if (this.isFlipped) cells.reverse();
    // Moving the cells would take the focus from them.
    if (this.#element.firstChild !== cells[0]) this.#element.replaceChildren(...cells);
    this.#paint();
  }

  flip() {
    this.isFlipped = !this.isFlipped;
    this.show(this.#fen, this.#marks, this.#legal);
  }

  /**
   * The legal move between two squares, once the user has said what a pawn becomes.
   * @param {string} from
   * @param {string | undefined} to
   * @returns {Promise<Step | undefined>}
   */
  async stepBetween(from, to) {
    const steps = this.#stepsFrom(from).filter((step) => step.uci.slice(2, 4) === to);
    if (steps.length < 2) return steps[0];
    return choosePromotion(
      steps.map((step) => [step, picture(menOf(step.fen).get(to ?? "") ?? "q")]),
    );
  }

  /**
   * The legal move that is typed in a field, as `Nf3` or `g1f3`. The field is then emptied.
   * @param {HTMLInputElement} field
   */
  takeTyped(field) {
    const bare = (/** @type {string} */ text) =>
      text.replace(/[\sx=+#!?-]/g, "").replaceAll("0", "O");
    const [typed, legal] = [bare(field.value), this.#legal === "any" ? [] : this.#legal];
    const exact = legal.filter((step) => bare(step.san) === typed);
    const loose = legal.filter((step) =>
      [bare(step.san).toLowerCase(), step.uci].includes(typed.toLowerCase()),
    );
    const [step, other] = exact.length ? exact : loose;
    if (!step || other)
      throw new Error(`${field.value || "That"} is no move that can be played now.`);
    field.value = "";
    return step;
  }

  /**
   * Lets a man follow the pointer until it is let go.
   * @param {PointerEvent} start
   * @param {string} man
   * @param {(square: string | undefined) => void} drop
   */
  drag(start, man, drop) {
    const ghost = html("div", { class: "ghost" }, picture(man));
    ghost.style.width = ghost.style.height = `${this.#element.clientWidth / 8}px`;
    const follow = (/** @type {PointerEvent} */ event) => {
      [ghost.style.left, ghost.style.top] = [`${event.clientX}px`, `${event.clientY}px`];
    };
    const listening = new AbortController();
    const finish = (/** @type {PointerEvent} */ event) => {
      listening.abort();
      ghost.remove();
      this.#paint();
      if (event.type === "pointerup") drop(this.#squareAt(event));
    };
    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", finish, listening);
    addEventListener("pointercancel", finish, listening);
    follow(start);
    document.body.append(ghost);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const [square, from] = [this.#squareAt(event), this.#selected];
    if (!square || event.button !== 0 || this.#putDown(square)) return;
    const man = this.#movableAt(square);
    if (!man) return this.#tap(square);
    this.#select(square);
    this.#cells.get(square)?.classList.add("lifted");
    this.drag(event, man, (to) => {
      if (to !== square || from === square || this.onTap(square)) this.#select(undefined);
      if (to !== square) this.onDrop(square, to);
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const square = event.target instanceof HTMLElement ? event.target.dataset["square"] : undefined;
    if (!square || event.ctrlKey || event.altKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) this.#focusBeside(square, arrow);
    else if (event.key === "Escape") this.#select(undefined);
    else if (event.key === "Enter" || event.key === " ") this.#putDown(square) || this.#tap(square);
    else if (!this.onKey(square, event.key)) return;
    event.preventDefault();
  }

  /** @type {(square: string, arrow: [number, number]) => void} */
  #focusBeside(square, [right, down]) {
    const [at, sign] = [SQUARES.indexOf(square), this.isFlipped ? -1 : 1];
    const within = (/** @type {number} */ line) => Math.max(0, Math.min(7, line));
    const next =
      SQUARES[8 * within(Math.floor(at / 8) + sign * down) + within((at % 8) + sign * right)];
    this.#cells.forEach((cell, other) => (cell.tabIndex = other === next ? 0 : -1));
    this.#cells.get(next ?? square)?.focus({ preventScroll: true });
  }

  /** @param {string} square Says whether the man that was picked up can go there. */
  #putDown(square) {
    const from = this.#selected;
    if (!from || from === square || (this.#legal !== "any" && !this.#targets().includes(square)))
      return false;
    this.#select(undefined);
    this.onDrop(from, square);
    return true;
  }

  /** @param {string} square */
  #tap(square) {
    const picksUp = !this.onTap(square) && square !== this.#selected && this.#movableAt(square);
    this.#select(picksUp ? square : undefined);
  }

  /** @param {string} square */
  #movableAt(square) {
    return this.#legal === "any" || this.#stepsFrom(square).length
      ? menOf(this.#fen).get(square)
      : undefined;
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#selected = square;
    this.#paint();
  }

  /** @param {string | undefined} from */
  #stepsFrom(from) {
    return this.#legal === "any" ? [] : this.#legal.filter((step) => step.uci.slice(0, 2) === from);
  }

  #targets() {
    return this.#stepsFrom(this.#selected).map((step) => step.uci.slice(2, 4));
  }

  /** @param {PointerEvent} event */
  #squareAt(event) {
    const cell = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-square]");
    return cell instanceof HTMLElement && this.#element.contains(cell)
      ? cell.dataset["square"]
      : undefined;
  }

  #paint() {
    const targets = this.#targets();
    for (const [square, cell] of this.#cells) {
      cell.className = (square.charCodeAt(0) + square.charCodeAt(1)) % 2 ? "light" : "dark";
      cell.classList.add(
        ...this.#marks.filter(([marked]) => marked === square).map(([, mark]) => mark),
      );
      cell.classList.toggle("selected", square === this.#selected);
      cell.classList.toggle("target", targets.includes(square));
      const [file, rank] = this.isFlipped ? "h8" : "a1";
      cell.dataset["label"] =
        (square[1] === rank ? square.charAt(0) : "") + (square[0] === file ? square.charAt(1) : "");
    }
  }
}
