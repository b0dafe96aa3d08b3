// Draws a position, and turns drags and taps into moves.

import { html, svg } from "./dom.js";
import { SQUARES, isWhite, menOf } from "./placement.js";

/** @type {Record<string, string>} */
const ROLES = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {string} man A FEN's letter. */
export function picture(man) {
  const [colour, role] = [isWhite(man) ? "white" : "black", man.toLowerCase()];
  const attributes = {
    class: `man ${colour}`,
    role: "img",
    "aria-label": `${colour} ${ROLES[role]}`,
  };
  return svg("svg", attributes, svg("use", { href: `/pieces.svg#${role}` }));
}

/** @type {(uci: string | undefined, mark: string) => [string, string][]} */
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
  /** @type {(square: string) => boolean} Says whether it has dealt with the press. */
  onPress = () => false;
  /** @type {string | undefined} */
  #selected;
  #fen = "8/8/8/8/8/8/8/8";
  /** @type {[string, string][]} */
  #marks = [];
  /** @type {Step[] | "any"} */
  #legal = [];
  #element;
  #cells = new Map(SQUARES.map((square) => [square, html("div", { "data-square": square })]));

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.addEventListener("pointerdown", (event) => this.#press(event));
  }

  /**
   * @param {string} fen
   * @param {[string, string][]} marks Squares, each with a class.
   * @param {Step[] | "any"} legal
   */
  show(fen, marks = [], legal = []) {
    [this.#fen, this.#marks, this.#legal, this.#selected] = [fen, marks, legal, undefined];
    const [men, cells] = [menOf(fen), [...this.#cells]];
    for (const [square, cell] of cells) {
      const man = men.get(square);
      cell.replaceChildren(...(man ? [picture(man)] : []));
    }
    this.#element.replaceChildren(
      ...(this.isFlipped ? cells.reverse() : cells).map(([, cell]) => cell),
    );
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
    return new Promise((resolve) => {
      const choice = (/** @type {Step} */ step) => {
        const man = menOf(step.fen).get(to ?? "") ?? "q";
        return html("button", { click: () => resolve(step) }, picture(man));
      };
      const choices = html("form", { method: "dialog", class: "palette" }, ...steps.map(choice));
      const dialog = html("dialog", { "aria-label": "Promote to" }, choices);
      dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
      dialog.addEventListener("close", () => {
        dialog.remove();
        resolve(undefined);
      });
      document.body.append(dialog);
      dialog.showModal();
    });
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
    if (!square || event.button !== 0 || this.onPress(square)) return;
    if (from && from !== square && (this.#legal === "any" || this.#targets().includes(square))) {
      this.#select(undefined);
      return this.onDrop(from, square);
    }
    const man = menOf(this.#fen).get(square);
    if (!man || (this.#legal !== "any" && this.#stepsFrom(square).length === 0))
      return this.#select(undefined);
    this.#select(square);
    this.#cells.get(square)?.classList.add("lifted");
    this.drag(event, man, (to) => {
      if (to !== square || from === square) this.#select(undefined);
      if (to !== square) this.onDrop(square, to);
    });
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
